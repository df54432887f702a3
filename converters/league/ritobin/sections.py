"""The sections of a whole ritobin file, which its text and its JSON share."""

from collections.abc import Iterator, Mapping, Sequence
from typing import Any, NamedTuple

from rigform.schemas.core.document import Document, Origin
from rigform.schemas.core.findings import DataError, data_error, did_you_mean, quote
from rigform.schemas.league import codes
from rigform.schemas.league.document.slots import Slots
from rigform.schemas.league.document.walk import Object, Property, Walker
from rigform.schemas.league.wire.notation import BIN_KIND, HEADER_KEYS, misplaced_sections
from rigform.schemas.league.wire.types import WireType

OBJECTS_BY_NAME = WireType("embed", "map", "hash")
_SECTION_TYPES = {
    "type": "string",
    "version": "u32",
    "linked": "list[string]",
    "deleted": "list[hash]",
    "entries": "map[hash,embed]",
    "patches": "map[hash,embed]",
}


class Section(NamedTuple):
    """A property at the top of a file."""

    key: str
    type: WireType
    value: Any
    place: Mapping[str, Any] = {}
    """The fields of a finding that say where it is. Entries without a header have none."""
    pair_places: Sequence[Mapping[str, Any]] = ()


def is_whole_file(properties: Sequence[Section | Property]) -> bool:
    return any(
        (found.key == "type" and found.value in ("PROP", "PTCH") and found.type and not found.type.container)
        or (found.key in ("entries", "patches") and found.type == OBJECTS_BY_NAME)
        for found in properties
    )


def bin_data(
    properties: list[Section], types: dict[str, dict[str, str]], file: str | None
) -> tuple[dict[str, Any], Origin]:
    """Make a bin's data from its sections. The entries' names and the deletions are as they were typed."""
    sections = _by_key(properties)
    patches = list(_records(sections["patches"], types)) if "patches" in sections else []
    header, origin = _header(sections, patches, file)
    pairs = sections["entries"].value if "entries" in sections else ()
    entries = [{"$name": pair["key"], **pair["value"]} for pair in pairs]
    return header | {"entries": entries} | ({"patches": patches} if patches else {}) | {"types": types}, origin


def _by_key(properties: list[Section]) -> dict[str, Section]:
    sections: dict[str, Section] = {}
    for section in properties:
        key = section.key
        if key not in _SECTION_TYPES:
            raise _fault(section.place, f"there is no section {quote(key)}{did_you_mean(key, _SECTION_TYPES)}")
        if key in sections:
            raise _fault(section.place, f"the section {key} stands twice")
        if str(section.type) != _SECTION_TYPES[key]:
            raise _fault(section.place, f"the section {key} has the type {_SECTION_TYPES[key]}, not {section.type}")
        sections[key] = section
    return sections


def view_of(values: dict[str, Any], slots: Slots) -> Object:
    return Object(slots, values, values.get("$class"), None, None)


def slots_of(types: dict[str, dict[str, str]]) -> Slots:
    return Walker(Document(BIN_KIND, None, {"types": types})).slots


def _records(section: Section, types: dict[str, dict[str, str]]) -> Iterator[dict[str, Any]]:
    slots = slots_of(types)
    for pair, place in zip(section.value, section.pair_places, strict=True):
        record = view_of(pair["value"], slots)
        path, change = record.find("path"), record.find("value")
        if path is None or change is None or str(path.type) != "string" or len(record.properties()) != 2:
            raise _fault(place, "a patch has exactly two properties: `path: string` and `value`")
        yield {"entry": pair["key"], "path": path.value, "type": str(change.type), "value": change.value}


def _header(sections: dict[str, Section], patches: list[Any], file: str | None) -> tuple[dict[str, Any], Origin]:
    header = {key: section.value for key, section in sections.items() if key in HEADER_KEYS}
    assumed = {"type": "PTCH" if patches or header.get("deleted") else "PROP", "version": 3}
    assumptions, warnings = [], []
    for key in [key for key in assumed if key not in header]:
        header[key] = assumed[key]
        message = f"the file has no `{key}` section, so {assumed[key]} is assumed"
        assumptions.append(codes.HEADER_ASSUMED.finding(message, f"/data/{key}", file=file))
    if sections and not sections.keys() & {"entries", "patches"}:
        message = "the file has no `entries` section, so it may have been cut short"
        warnings.append(codes.CUT_SHORT.finding(message, file=file))
    if header["type"] not in ("PROP", "PTCH"):
        raise _fault(sections["type"].place, f"the type is {quote(header['type'])}, and must be PROP or PTCH")
    if header["version"] not in (1, 2, 3):
        raise _fault(sections["version"].place, f"the version is {header['version']}, and only 1 to 3 are known")
    for key, reason in misplaced_sections(header | {"patches": patches}):
        raise _fault(sections[key].place, reason)
    kept = {key: value for key, value in header.items() if value} | (
        {"linked": header.get("linked", [])} if header["version"] >= 2 else {}
    )
    origin = Origin(file, dropped_on_read=tuple(assumptions), read_warnings=tuple(warnings))
    return {key: kept[key] for key in HEADER_KEYS if key in kept}, origin


def _fault(place: Mapping[str, Any], reason: str) -> DataError:
    return data_error(codes.BAD_HEADER, f"not a valid ritobin file: {reason}", **place)
