"""What a member's name may do to a file system."""

import re

from rigform.schemas.core.codes import BAD_MEMBER_NAME
from rigform.schemas.core.findings import data_error, quote

_NOT_ON_WINDOWS = re.compile(
    r'[<>:"|?*\x00-\x1f]|[. ](/|\Z)|(^|/)(con|prn|aux|nul|conin\$|conout\$|(com|lpt)[0-9¹²³]) *([./]|\Z)', re.IGNORECASE
)


def name_key(name: str) -> str:
    """Members whose keys are equal are taken for one."""
    return name.replace("\\", "/").lower()


def path_parts(name: str, label: str) -> list[str]:
    """Split a member's name. Raises DataError if it could lead out of a folder, on any system."""
    parts = [part for part in re.split(r"[\\/]", name) if part not in ("", ".")]
    is_faulty = any(not part.strip(". ") or re.search(r"[:\x00]", part) for part in parts)
    if is_faulty or not parts or name.startswith(("/", "\\")):
        raise data_error(BAD_MEMBER_NAME, f"the name {quote(name)} would lead out of the output folder", file=label)
    return parts


def is_portable(path: str) -> bool:
    """Whether Windows too keeps each name in a path: it refuses some, shortens some, and takes some for devices."""
    return not _NOT_ON_WINDOWS.search(path)


def refuse_unportable(path: str, label: str) -> None:
    if not is_portable(path):
        raise data_error(BAD_MEMBER_NAME, f"no file can have the name {quote(path)} on Windows", file=label)
