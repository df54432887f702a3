"""How data changes: reading, writing, migrating and comparing documents."""

from rigform.converters.comparison import diff
from rigform.converters.files import dumps, load, loads, save
from rigform.converters.migrations import migrate

__all__ = ["diff", "dumps", "load", "loads", "migrate", "save"]
