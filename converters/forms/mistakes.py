"""Name the cause, where a file is not what its name says."""

import re
from pathlib import Path

from rigform.converters.forms.text import BYTE_ORDER_MARKS, sniffable_text
from rigform.schemas.findings import data_error
from rigform.schemas.truck.extensions import EXTENSIONS

ALL_ZEROS = "the file holds only zero bytes, as a crash or a failed copy leaves it"
_COMPANIONS = (
    ".addonpart .tuneup .skin .assetpack .dashboard .gadget .material .soundscript .odef .tobj .terrn .terrn2".split()
)
_LFS_POINTER = rb"version https://\S+\r?\noid sha256:"
_NOT_READ = {
    _LFS_POINTER: "this is a Git LFS pointer, and not the file itself; run `git lfs pull`",
    rb"(?i)\s*<(?:!doctype html|html[\s>])": "this is a web page, perhaps from a failed download",
    rb"RW[\x01\x02\x04-\x08]": "this WAD is not of version 3, which is the one that rigform reads",
    rb"PK\x03\x04|RW\x03": "this is a package and not one document; `convert` takes its members out",
    rb"Rar!\x1a|7z\xbc\xaf|\x1f\x8b\x08": "this is a RAR, 7z or gzip archive; unpack it first",
    rb"\xff\xfe\0\0|\0\0\xfe\xff": "this is UTF-32; save the file as UTF-8",
}


def is_lfs_pointer(head: bytes) -> bool:
    return re.match(_LFS_POINTER, head[:200]) is not None


def is_all_zeros(raw: bytes) -> bool:
    return raw.startswith(b"\0") and not raw.strip(b"\0")


def mistaken_for(head: bytes) -> str | None:
    return next((cause for start, cause in _NOT_READ.items() if re.match(start, head[:200])), None)


def refuse_mistaken_file(raw: bytes) -> None:
    if not raw or raw.isspace() or raw in BYTE_ORDER_MARKS.values():
        raise data_error("empty-file", "the file is empty")
    if is_all_zeros(raw):
        raise data_error("empty-file", ALL_ZEROS)
    if cause := mistaken_for(raw):
        raise data_error("unknown-form", cause)


def refuse_truck_companion(raw: bytes, name: str) -> None:
    """These share keywords with a truck, and any text reads as one."""
    extension = Path(name).suffix.lower()
    if extension not in EXTENSIONS and re.search(r"(?m)^[ \t]*addonpart_[a-z]", sniffable_text(raw)):
        extension = ".addonpart"
    if extension in _COMPANIONS:
        raise data_error("unknown-form", f"this is not a truck but the game's {extension}, which rigform does not read")
