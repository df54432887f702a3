"""How data changes: reading, writing, migrating and comparing documents."""

from rigform.converters.comparison import diff
from rigform.converters.files import dumps, load, loads, save
from rigform.converters.migrations import migrate
from rigform.converters.pipeline.library import batch

__all__ = ["batch", "diff", "dumps", "load", "loads", "migrate", "save"]
