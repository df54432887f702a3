"""A string is text, or `{$bytes: base64}` where its bytes are not valid UTF-8."""

from base64 import b64decode, b64encode

MAX_STRING_BYTES = 2**16 - 1


def string_value(raw: bytes) -> str | dict[str, str]:
    try:
        return raw.decode()
    except UnicodeDecodeError:
        return bytes_value(raw)


def bytes_value(raw: bytes) -> dict[str, str]:
    return {"$bytes": b64encode(raw).decode()}


def string_bytes(value: str | dict[str, str]) -> bytes:
    return value.encode() if isinstance(value, str) else b64decode(value["$bytes"], validate=True)
