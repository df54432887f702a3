"""Show what a migration would change."""

from difflib import unified_diff

from rigform.converters.comparison import diff
from rigform.converters.forms import ReadOptions, detect_form, read_document
from rigform.converters.forms.text import split_byte_order_mark


def describe_change(label: str, old: bytes, new: bytes, options: ReadOptions) -> str:
    """A unified diff for a text form, and the changed values for a binary one."""
    if detect_form(old, ReadOptions(label, options.kind, options.form)).is_binary:
        differences = diff(*(read_document(content, options) for content in (old, new)))
        return "".join(f"{line}\n" for line in (f"--- {label}", f"+++ {label}", *differences))
    return "".join(f"{line}\n" for line in unified_diff(_lines(old), _lines(new), label, label, lineterm=""))


def _lines(raw: bytes) -> list[str]:
    encoding, _, content = split_byte_order_mark(raw)
    return content.decode(encoding, errors="backslashreplace").replace("\r\n", "\n").removesuffix("\n").split("\n")
