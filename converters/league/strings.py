"""The strings of a bin, found without reading it. A find that is no string is harmless: it is only tried as a name."""

import re

from rigform.converters.league.signatures import BIN_START

_TAGGED = re.compile(rb"(?s)\x10(.\0[ -~]+)")
_PRINTABLE = re.compile(rb"[ -~]{4,}")
_IN_TEXT = re.compile(rb"""(?<=")[ !#-~]+(?=")|[\w./-]{4,}""")


def entry_name_candidates(raw: bytes) -> set[bytes]:
    """The string properties that are no file names. Hashing the others too would slow every load."""
    if not re.match(BIN_START, raw):
        return {text for text in all_strings(raw) if b"." not in text}
    return {text for found in set(_TAGGED.findall(raw)) if b"." not in (text := found[2 : 2 + found[0]])}


def all_strings(raw: bytes) -> set[bytes]:
    """List the strings of a bin, or of a text form."""
    if not re.match(BIN_START, raw):
        return set(_IN_TEXT.findall(raw))
    runs = _PRINTABLE.finditer(raw)
    return {run[0][: int.from_bytes(raw[run.start() - 2 : run.start()], "little")] for run in runs}
