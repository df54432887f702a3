"""Tell rigform's files from the others in a folder or a package."""

import re
from collections.abc import Callable
from pathlib import Path

from rigform.converters.forms import FORMS, ReadOptions, form_for_path, form_named
from rigform.converters.forms.foreign_json import TYPED_JSON_START
from rigform.converters.forms.text import sniffable_text, split_byte_order_mark

HEAD_BYTES = 4096
_ENVELOPE_KEY = re.compile(r"""(?m)(?:^|[{,]\s*)["']?rigform["']?\s*:\s*["']?\d+["']?\s*(?:[,}#]|$)""")
_PACKED_ENVELOPE_KEY = re.compile(rb"\xa7rigform[\x01-\x7f]")
_SHARED_EXTENSIONS = (".py", ".txt", ".bin")
"""Other programs use these too, so only the content can vouch for such a file."""


def is_ours(name: str, head: bytes, read_all: Callable[[], bytes], options: ReadOptions) -> bool:
    form = form_for_path(Path(name))
    if options.form and form is form_named(options.form):
        return True
    if re.match(FORMS["bin"].signature, head[:16].decode("latin-1")) or re.match(
        FORMS["ritobin"].signature, sniffable_text(head)
    ):
        return True
    if form is None or form.is_native:
        return form is not None and Path(name).suffix.lower() not in _SHARED_EXTENSIONS
    if options.kind or re.match(TYPED_JSON_START, sniffable_text(head)):
        return True
    if form.is_binary:
        return _PACKED_ENVELOPE_KEY.search(read_all()) is not None
    encoding, _, content = split_byte_order_mark(read_all())
    return _ENVELOPE_KEY.search(content.decode(encoding, errors="replace")) is not None
