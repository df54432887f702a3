"""Zip files: Rigs of Rods mods, and League's `.fantome`."""

import io
import zlib
from collections.abc import Mapping
from copy import copy
from functools import partial
from zipfile import ZIP_DEFLATED, ZIP_STORED, BadZipFile, ZipFile, ZipInfo, is_zipfile

from rigform.converters.archives import Member, Visit, check_size, package_kind, visit_package
from rigform.converters.forms.recognition import HEAD_BYTES, is_ours
from rigform.schemas.findings import Finding, data_error

_DAMAGED = (BadZipFile, zlib.error, EOFError, ValueError, NotImplementedError, OverflowError, RuntimeError)


def base_name(member_name: str) -> str:
    return member_name.replace("\\", "/").rpartition("/")[2]


def rewrite(raw: bytes, visit: Visit, inside: str) -> bytes:
    try:
        package = ZipFile(io.BytesIO(raw))
    except _DAMAGED as error:
        cause = str(error) if is_zipfile(io.BytesIO(raw)) else "its list of members is missing, so it was cut short"
        raise data_error("bad-package", f"not a valid zip: {cause}", file=visit.file) from None
    members = package.infolist()
    check_size(sum(info.file_size for info in members), len(raw), visit.file)
    neighbours = frozenset(base_name(info.filename).lower() for info in members)
    changed: dict[int, bytes] = {}
    for index, info in enumerate(members):
        name, head = info.filename, _read(package, info, visit, HEAD_BYTES)
        if package_kind(head) == "wad":
            old = _read(package, info, visit)
            new: bytes | None = visit_package(old, visit, name)
        elif not name.startswith("__MACOSX/") and is_ours(
            name, head, partial(_read, package, info, visit), visit.reading
        ):
            visit.admit(info.file_size, name)
            old = _read(package, info, visit)
            new = visit.on_member(Member(name, old, neighbours))
        else:
            continue
        if zlib.crc32(old) != info.CRC:
            visit.on_finding(
                Finding(
                    "bad-checksum", "warning", "its checksum is wrong, so it may be damaged", file=visit.label(name)
                )
            )
        if new is not None and new != old:
            changed[index] = new
    return _repack(package, changed, visit) if changed else raw


def _read(package: ZipFile, info: ZipInfo, visit: Visit, most: int | None = None) -> bytes:
    label = visit.label(info.filename)
    if info.flag_bits & 1:
        raise data_error("bad-package", "the member is encrypted; pack it again without a password", file=label)
    if info.compress_type not in (ZIP_STORED, ZIP_DEFLATED):
        message = f"the member is compressed by method {info.compress_type}; pack it again with Deflate"
        raise data_error("bad-package", message, file=label)
    unchecked = copy(info)
    del unchecked.CRC  # Many real mods have wrong ones, which zipfile would refuse.
    try:
        with package.open(unchecked) as stream:
            content = stream.read(info.file_size if most is None else most)
    except _DAMAGED as error:
        raise data_error("bad-package", f"the member is damaged: {error}", file=label) from None
    if most is None and len(content) != info.file_size:
        raise data_error("bad-package", f"the member has {len(content)} of its {info.file_size} bytes", file=label)
    return content


def _repack(package: ZipFile, changed: Mapping[int, bytes], visit: Visit) -> bytes:
    buffer = io.BytesIO()
    with ZipFile(buffer, "w") as result:
        result.comment = package.comment
        for index, info in enumerate(package.infolist()):
            result.NameToInfo.pop(info.filename, None)  # A name that stood twice does so again, without a warning.
            result.writestr(copy(info), changed[index] if index in changed else _read(package, info, visit))
    return buffer.getvalue()


def build_zip(members: Mapping[str, bytes]) -> bytes:
    """The same bytes for the same members, whenever they are packed."""
    buffer = io.BytesIO()
    with ZipFile(buffer, "w") as result:
        for name in sorted(members):
            info = ZipInfo(name)
            info.create_system, info.external_attr = 3, 0o100644 << 16
            result.writestr(info, members[name], ZIP_DEFLATED)
    return buffer.getvalue()
