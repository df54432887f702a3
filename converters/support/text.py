"""Decoding text files as people save them."""

import codecs

from rigform.schemas.core.codes import BAD_ENCODING
from rigform.schemas.core.findings import data_error

BYTE_ORDER_MARKS = {"utf-8": codecs.BOM_UTF8, "utf-16-le": codecs.BOM_UTF16_LE, "utf-16-be": codecs.BOM_UTF16_BE}
_SNIFFED_BYTES = 2**16


def split_byte_order_mark(raw: bytes) -> tuple[str, bool, bytes]:
    """The encoding, whether a mark announced it, and the bytes after the mark."""
    for encoding, mark in BYTE_ORDER_MARKS.items():
        if raw.startswith(mark):
            return encoding, True, raw[len(mark) :]
    # UTF-16 without a mark shows as a NUL beside each of the first few ASCII characters.
    evens, odds = raw[0:8:2], raw[1:8:2]
    if odds == b"\0\0\0\0" and 0 not in evens:
        return "utf-16-le", False, raw
    if evens == b"\0\0\0\0" and 0 not in odds:
        return "utf-16-be", False, raw
    return "utf-8", False, raw


def sniffable_text(raw: bytes) -> str:
    encoding, _, content = split_byte_order_mark(raw[:_SNIFFED_BYTES])
    return content.decode(encoding, errors="replace")


def line_at(text: str, position: int) -> int:
    return text.count("\n", 0, position) + 1


def decode_unicode(raw: bytes) -> str:
    encoding, _, content = split_byte_order_mark(raw)
    try:
        return content.decode(encoding)
    except UnicodeDecodeError as error:
        line = content[: error.start].decode(encoding).count("\n") + 1
        message = f"byte 0x{content[error.start]:02x} is not valid {encoding.upper()}; save the file as UTF-8"
        raise data_error(BAD_ENCODING, message, line=line) from None
