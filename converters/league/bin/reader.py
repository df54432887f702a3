"""Read a bin straight into a document.

This reader trusts the bytes and checks only that every size comes out right. When one does not, the survey says why.
"""

from collections.abc import Collection, Mapping
from functools import partial
from typing import Any

from rigform.converters.core.scope import Context, Scope
from rigform.converters.league.bin.header import Header, Malformed, read_header
from rigform.converters.league.bin.objects import MISREAD, Objects
from rigform.converters.league.bin.offsets import BinSource
from rigform.converters.league.bin.survey import Survey
from rigform.converters.league.bin.tags import NUMBERINGS, U32, Numbering
from rigform.converters.league.data.hash_lists import names_for, with_model_names
from rigform.converters.league.data.locations import hash_list_files
from rigform.schemas.core.codes import WRONG_KIND
from rigform.schemas.core.document import Document, Origin
from rigform.schemas.core.findings import DataError, data_error
from rigform.schemas.core.unread import Deferred, Unread
from rigform.schemas.league import codes
from rigform.schemas.league.catalogue.names import Names, Role
from rigform.schemas.league.wire.notation import BIN_KIND, string_value
from rigform.schemas.league.wire.types import WireType


def read(raw: bytes, context: Context) -> Document:
    if context.kind and context.kind.lower() != BIN_KIND:
        raise data_error(WRONG_KIND, f"this is a {BIN_KIND}, not a {context.kind}")
    names = with_model_names(names_for(context.scope, context.contents, raw), context, lambda: raw)
    try:
        data, numbering, wide = _read_data(raw, read_header(raw), names)
    except Malformed as fault:
        raise _explain(fault, names) from None
    source = BinSource(raw, numbering, wide, partial(names_for, context.scope))
    hint = _hint((data.summary if isinstance(data, Unread) else data)["types"], context.scope)
    origin = Origin(context.file, source=source, hint=hint)
    return Document(BIN_KIND, None, Deferred(data) if isinstance(data, Unread) else data, _origin=origin)


def _hint(classes: Collection[str], scope: Scope) -> str | None:
    if scope.option("no_names") or 2 * sum(name.startswith("0x") for name in classes) <= len(classes):
        return None
    if hash_list_files(scope.option("hashes")):
        return None
    return "Names are shown as hex. `rigform data update --hashes` downloads the lists that have them."


def _read_data(
    raw: bytes, header: Header, names: Names
) -> tuple[dict[str, Any] | Unread, Numbering, Mapping[int, WireType]]:
    for numbering in NUMBERINGS.values():
        try:
            return _file(raw, header, numbering, names, None), numbering, {}
        except MISREAD:
            continue
    faults = []
    for numbering in NUMBERINGS.values():
        try:
            wide = Survey(raw, header, numbering).wide_types
            return _file(raw, header, numbering, names, wide), numbering, wide
        except Malformed as fault:
            faults.append(fault)
    # An old numbering is the file's own only if it gets clearly further than today's.
    raise max(faults, key=lambda fault: fault.offset + (16 if fault is faults[0] else 0))


def _explain(fault: Malformed, names: Names) -> DataError:
    places = [
        f"{what} {names.spell(Role.PROPERTY if what == 'property' else Role.ENTRY, number)}"
        for what, number in fault.places
    ]
    where = f", in {' of '.join(places)}" if places else ""
    return data_error(codes.BAD_BIN, f"not a valid bin: {fault.reason}{where}", offset=fault.offset)


def _file(
    raw: bytes, header: Header, numbering: Numbering, names: Names, wide: Mapping[int, WireType] | None
) -> dict[str, Any] | Unread:
    objects = Objects(raw, numbering, names, wide)
    data: dict[str, Any] = {"type": header.type, "version": header.version}
    if numbering.name:
        data["tags"] = numbering.name
    if header.version >= 2:
        data["linked"] = list(map(string_value, header.linked))
    if header.deleted:
        data["deleted"] = [names.spell(Role.ENTRY, number) for number in header.deleted]
    skimmed = objects.skim(header.classes, header.end) if names.sources and not header.has_records else None
    if skimmed and skimmed[1] == len(raw):
        summary = data | {"entries": skimmed[0], "types": objects.types}
        return Unread(summary, "entries", partial(objects.entries, header.classes, header.end))
    data["entries"], position = [], header.end
    for class_hash in header.classes:
        entry, position = objects.entry(class_hash, position)
        data["entries"].append(entry)
    if header.has_records:
        count, position, data["patches"] = U32.unpack_from(raw, position)[0], position + 4, []
        for _ in range(count):
            record, position = objects.record(position)
            data["patches"].append(record)
    if position != len(raw):
        raise ValueError
    return data | {"types": objects.types}
