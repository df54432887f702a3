"""A project's defaults: `rigform.toml`, or `[tool.rigform]` in `pyproject.toml`, in the current folder or above it."""

import os
from pathlib import Path
from typing import Any

from typer import Context

from rigform.converters.forms.text import split_byte_order_mark
from rigform.schemas.findings import did_you_mean, quote, usage_error
from rigform.schemas.kinds import NO_DATA

# Each key is the name of a flag. Its parameter in the commands, its type, and whether it is a path.
_KEYS: dict[str, tuple[str, type, bool]] = {
    "ignore": ("all_ignore", list, False),
    "exclude": ("all_exclude", list, False),
    "jobs": ("jobs", int, False),
    "cache": ("cache", str, True),
    "for-version": ("version", str, False),
    "to-version": ("to_version", str, False),
    "strict": ("strict", bool, False),
    "report": ("report", str, False),
    "schema": ("all_schema", list, True),
    "hashes": ("all_hashes", list, True),
    "meta-db": ("meta_db", str, True),
    "rules": ("all_rules", list, True),
}
_TYPE_NAMES = {list: "a list of text", bool: "true or false", str: "text", int: "a whole number"}


def listed(context: Context, key: str, from_flags: list[str] | None) -> tuple[str, ...]:
    """A list's items from the settings, and those that flags add."""
    items = [*context.obj.get(f"all_{key}", ()), *(from_flags or ())]
    return tuple(part.strip() for item in items for part in (item.split(",") if key == "ignore" else [item]))


def load_settings() -> dict[str, Any]:
    """By parameter name. Paths start from the file's folder."""
    try:
        here = Path.cwd()
    except FileNotFoundError:
        raise usage_error("cannot-read", "the current folder no longer exists") from None
    for folder in (here, *here.parents):
        for path in (folder / "rigform.toml", folder / "pyproject.toml"):
            if os.path.isfile(path) and (table := _read_table(path)) is not None:  # noqa: PTH113
                return dict(_setting(path, key, value) for key, value in table.items())
    return {}


def _read_table(path: Path) -> dict[str, Any] | None:
    try:
        encoding, _, raw = split_byte_order_mark(path.read_bytes())
        text = raw.decode(encoding)
        if path.name == "pyproject.toml" and "tool.rigform" not in text:
            return None
        import tomllib

        content = tomllib.loads(text)
    except (OSError, ValueError) as error:
        raise usage_error("bad-settings", f"cannot read the settings: {error}", file=str(path)) from None
    tools = content.get("tool")
    table = tools.get("rigform") if isinstance(tools, dict) else None
    table = content if table is None and path.name == "rigform.toml" else table
    if not isinstance(table, dict | None):
        raise usage_error("bad-settings", "tool.rigform must be a table", file=str(path))
    return table


def _setting(path: Path, key: str, value: Any) -> tuple[str, Any]:
    name = key.replace("_", "-")
    if name not in _KEYS:
        hint = did_you_mean(name, _KEYS) or f"; the settings are {', '.join(_KEYS)}"
        raise usage_error("bad-settings", f"there is no setting {quote(key)}{hint}", file=str(path))
    parameter, wanted, is_path = _KEYS[name]
    value = [value] if wanted is list and is_path and isinstance(value, str) else value
    if type(value) is not wanted or (isinstance(value, list) and not all(isinstance(item, str) for item in value)):
        raise usage_error("bad-settings", f"{key} must be {_TYPE_NAMES[wanted]}, not {quote(value)}", file=str(path))
    if is_path:
        value = [_beside(path, item) for item in value] if isinstance(value, list) else _beside(path, str(value))
    return parameter, value


def _beside(settings: Path, path: str) -> str:
    return path if path == NO_DATA else str(settings.parent / path)
