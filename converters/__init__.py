"""How data changes: reading, writing, editing, migrating and comparing documents."""

from rigform.converters.api import batch, diff, dumps, fix, load, loads, migrate, save, select
from rigform.converters.core.registry import Registry
from rigform.converters.workspace import Workspace

__all__ = ["Registry", "Workspace", "batch", "diff", "dumps", "fix", "load", "loads", "migrate", "save", "select"]
