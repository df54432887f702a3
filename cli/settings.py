"""A project's defaults: `rigform.toml`, or `[tool.rigform]` in `pyproject.toml`, in the current folder or above it."""

import os
import re
from collections.abc import Sequence
from dataclasses import replace
from pathlib import Path
from typing import Any, NamedTuple

from rigform.converters.core.options import Option
from rigform.converters.core.recognition import SETTINGS_FILE, SETTINGS_FILES
from rigform.converters.core.registry import Registry
from rigform.converters.core.system.text import split_byte_order_mark
from rigform.schemas.core.codes import BAD_CALL, BAD_SETTINGS, CANNOT_READ, CANNOT_WRITE, UNKNOWN_CODE, UNKNOWN_VERSION
from rigform.schemas.core.findings import Finding, quote, usage_error
from rigform.schemas.core.lazy import lazy

_parse_toml = lazy("tomllib:loads")
_check_settings = lazy("rigform.cli.settings_model:check_settings")


class Setting(NamedTuple):
    file: Path
    key: str
    value: Any

    def is_cause_of(self, finding: Finding) -> bool:
        """Tell whether a finding is about this value. Only a run can judge a version, a code or a path."""
        values = self.value if isinstance(self.value, list) else [self.value]
        fault = finding.message.partition(";")[0]
        if finding.code in (CANNOT_READ.code, CANNOT_WRITE.code):
            return finding.file in values
        if finding.code == UNKNOWN_CODE.code:
            return self.key == "ignore" and any(quote(code) in fault for code in values)
        if not self.key.endswith("-version") or finding.path:
            return False
        words = re.split(r"[\s',:]+", fault)
        return any(
            (finding.code == UNKNOWN_VERSION.code and version.strip() in words)
            or (finding.code == BAD_CALL.code and quote(family.strip()) in fault)
            for family, _, version in (part.rpartition("=") for part in self.value.split(","))
        )


def with_its_setting(finding: Finding, settings: Sequence[Setting]) -> Finding:
    """Name the file and the key in a finding that a setting has caused."""
    cause = next((setting for setting in settings if setting.is_cause_of(finding)), None)
    return replace(finding, message=f"{finding.message} (from {cause.key} in {cause.file})") if cause else finding


def apply_settings(settings: dict[str, Setting], given: dict[str, Any], options: Sequence[Option]) -> list[Setting]:
    """Merge settings into a command's arguments, and list those in force. Flags add to a list, and replace any other."""
    in_force, by_name, flags = [], {option.name: option for option in options}, dict(given)
    is_in_place = given.get("in_place") or (not given.get("output") and (given.get("check") or given.get("show_diff")))
    for name, setting in settings.items():
        if name in given and isinstance(setting.value, list):
            given[name] = [*setting.value, *(given[name] or ())]
        elif (option := by_name.get(name)) and not (option.opposite and (is_in_place or flags[option.opposite])):
            given[name] = given[name] or setting.value
        if name in given and (isinstance(setting.value, list) or str(given[name]) == str(setting.value)):
            in_force.append(setting)
    return in_force


def load_settings(registry: Registry) -> dict[str, Setting]:
    """Read the nearest settings, by parameter name. Paths start from the file's folder."""
    try:
        here = Path.cwd()
    except FileNotFoundError:
        raise usage_error(CANNOT_READ, "the current folder no longer exists") from None
    for folder in (here, *here.parents):
        for path in (folder / name for name in SETTINGS_FILES):
            if os.path.isfile(path) and (table := _read_table(path)) is not None:  # noqa: PTH113
                return {name: Setting(path, *entry) for name, entry in _check_settings(table, path, registry).items()}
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
    table = content if table is None and path.name == SETTINGS_FILE else table
    if not isinstance(table, dict | None):
        raise usage_error(BAD_SETTINGS, "tool.rigform must be a table", file=str(path))
    return table
