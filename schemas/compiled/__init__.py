"""The optional C extension. Python's codecs are the reference, and do all that it declines."""

import os
from contextlib import suppress
from importlib import import_module
from typing import Any

codecs: Any = None
"""The extension, unless it was not built or RIGFORM_PURE is set. module.c lists its functions."""
if os.environ.get("RIGFORM_PURE", "0") in ("", "0"):
    with suppress(ImportError):
        codecs = import_module(f"{__name__}.extension")
