"""Tell rigform's files from the others in a folder or a package."""

import re
from collections.abc import Callable
from pathlib import Path

from rigform.converters.archives import PACKAGE_EXTENSIONS
from rigform.converters.forms import FORMS, ReadOptions, form_for_path, form_named
from rigform.converters.forms.foreign_json import TYPED_JSON_START
from rigform.converters.forms.mistakes import ALL_ZEROS, is_all_zeros, is_lfs_pointer, mistaken_for
from rigform.converters.forms.text import sniffable_text, split_byte_order_mark

HEAD_BYTES = 4096
_ENVELOPE_KEY = re.compile(r"""(?m)(?:^|[{,]\s*)["']?rigform["']?\s*:\s*["']?\d+["']?\s*(?:[,}#]|$)""")
_NEAR_ENVELOPE = re.compile(
    r"""(?imx) (?:^|[{,]\s*) ["']? (?:
        rigform ["']? \s*[:=]\s* ["']? \d+ (?:\.0)? ["']? \s* (?:[,}\#]|$)
      | kind ["']? \s*:\s* ["']? (?:truck|resolved-truck|jolt-vehicle|league-\w+|Dynamics\w+Data) ["']? \s* (?:[,}\#]|$)
    )"""
)
_PACKED_ENVELOPE_KEY = re.compile(rb"\xa7rigform[\x01-\x7f]")
SHARED_EXTENSIONS = (".py", ".txt")
"""Other programs use these too, so only the content can vouch for such a file."""


def is_ours(name: str, head: bytes, read_all: Callable[[], bytes], options: ReadOptions) -> bool:
    form = form_for_path(Path(name))
    if options.form and form is form_named(options.form):
        return True
    start = sniffable_text(head)
    if re.match(FORMS["bin"].signature, head[:16].decode("latin-1")) or re.match(FORMS["ritobin"].signature, start):
        return True
    if form is FORMS["bin"]:
        return "\0" not in start and _is_our_text(sniffable_text(read_all()))
    if form is None or form.is_native:
        return form is not None and Path(name).suffix.lower() not in SHARED_EXTENSIONS
    if options.kind or re.match(TYPED_JSON_START, start):
        return True
    if form.is_binary:
        return _PACKED_ENVELOPE_KEY.search(read_all()) is not None
    encoding, _, content = split_byte_order_mark(read_all())
    return _ENVELOPE_KEY.search(content.decode(encoding, errors="replace")) is not None


def _is_our_text(text: str) -> bool:
    return any(re.search(pattern, text) for pattern in (_ENVELOPE_KEY, TYPED_JSON_START, FORMS["truck"].signature))


def may_have_been_ours(name: str, head: bytes) -> bool:
    """Its content is gone, so only its name can tell, and passing it over would let a broken checkout pass as clean."""
    path, form = Path(name), form_for_path(Path(name))
    if path.suffix.lower() in SHARED_EXTENSIONS or (form is None and path.suffix.lower() not in PACKAGE_EXTENSIONS):
        return False
    may_be_empty = form is FORMS["yaml"] and form_for_path(Path(path.stem)) is None
    return is_lfs_pointer(head) or not (head or may_be_empty)


def why_suspect(name: str, read_head: Callable[[], bytes], read_all: Callable[[], bytes]) -> str | None:
    """For a file that is not rigform's by its content: why it may have been meant to be."""
    path = Path(name)
    form, suffix = form_for_path(path), path.suffix.lower()
    if suffix == ".modpkg":
        return "rigform does not read .modpkg packages"
    if suffix in SHARED_EXTENSIONS or (form is None and suffix not in PACKAGE_EXTENSIONS):
        return None
    head = read_head()
    if is_all_zeros(head) and is_all_zeros(read_all()):
        return ALL_ZEROS
    if cause := mistaken_for(head):
        return cause
    if form is None:  # Other games have their own `.wad` and `.client`.
        is_named_as_ours = suffix not in (".wad", ".client") or name.lower().endswith(".wad.client")
        return "it is named like a package, and is neither a zip nor a WAD" if is_named_as_ours else None
    if form.is_native:
        return "it starts like a bin, and its header is damaged" if head.startswith((b"PROP", b"PTCH")) else None
    inner = form_for_path(Path(path.stem))
    is_named_as_ours = inner is not None and inner.is_native and Path(path.stem).suffix.lower() not in SHARED_EXTENSIONS
    if is_named_as_ours or (not form.is_binary and _NEAR_ENVELOPE.search(sniffable_text(head))):
        return "it looks like a rigform document, but lacks the key `rigform: 1`, in lower case"
    return None
