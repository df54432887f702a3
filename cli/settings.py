"""A project's defaults: `rigform.toml`, or `[tool.rigform]` in `pyproject.toml`, in the current folder or above it."""

import os
from pathlib import Path
from typing import Any

from rigform.converters.core.registry import Registry
from rigform.converters.support.text import split_byte_order_mark
from rigform.schemas.core.codes import BAD_SETTINGS, CANNOT_READ
from rigform.schemas.core.findings import usage_error
from rigform.schemas.core.lazy import lazy

_parse_toml = lazy("tomllib:loads")
_check_settings = lazy("rigform.cli.settings_model:check_settings")


def load_settings(registry: Registry) -> dict[str, Any]:
    """By parameter name. Paths start from the file's folder."""
    try:
        here = Path.cwd()
    except FileNotFoundError:
        raise usage_error(CANNOT_READ, "the current folder no longer exists") from None
    for folder in (here, *here.parents):
        for path in (folder / "rigform.toml", folder / "pyproject.toml"):
            if os.path.isfile(path) and (table := _read_table(path)) is not None:  # noqa: PTH113
                return dict(_check_settings(table, path, registry))
    return {}


def _read_table(path: Path) -> dict[str, Any] | None:
    try:
        encoding, _, raw = split_byte_order_mark(path.read_bytes())
        text = raw.decode(encoding)
        if path.name == "pyproject.toml" and "tool.rigform" not in text:
            return None
        content = _parse_toml(text)
    except (OSError, ValueError) as error:
        raise usage_error(BAD_SETTINGS, f"cannot read the settings: {error}", file=str(path)) from None
    tools = content.get("tool")
    table = tools.get("rigform") if isinstance(tools, dict) else None
    table = content if table is None and path.name == "rigform.toml" else table
    if not isinstance(table, dict | None):
        raise usage_error(BAD_SETTINGS, "tool.rigform must be a table", file=str(path))
    return table
