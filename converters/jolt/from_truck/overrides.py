"""A user's values, merged over an export."""

from pathlib import Path
from typing import Any

from rigform.converters.jolt.from_truck import codes
from rigform.converters.kinds.side_files import read_side_file
from rigform.schemas.core.findings import quote, usage_error
from rigform.schemas.jolt.data import tidied

_WHEELS = "wheelsSettings"


def apply_override(data: dict[str, Any], file: str) -> dict[str, Any]:
    tree = read_side_file(Path(file), codes.BAD_OVERRIDE)
    override = tree.get("data") if isinstance(tree, dict) and "rigform" in tree else tree
    if not isinstance(override, dict) or override.keys() - {"type", "vehicle", "body"}:
        raise usage_error(codes.BAD_OVERRIDE, "an override is an object with `vehicle`, `body` or both", file=file)
    try:
        return tidied(_merge(data, override))
    except ValueError as error:
        raise usage_error(codes.BAD_OVERRIDE, str(error), file=file) from None


def _merge(base: Any, override: Any, key: str = "") -> Any:
    if key == _WHEELS and isinstance(override, list | dict):
        return _merge_wheels(base, override)
    if not (isinstance(base, dict) and isinstance(override, dict)):
        return override
    merged = base | {name: _merge(base.get(name), value, name) for name, value in override.items()}
    return {name: value for name, value in merged.items() if value is not None}


def _merge_wheels(wheels: list[Any], override: list[Any] | dict[str, Any]) -> list[Any]:
    """Merge wheels by position in a list, or by index in an object, where `all` is every wheel."""
    changes = (
        dict(override) if isinstance(override, dict) else {str(index): change for index, change in enumerate(override)}
    )
    for_all = changes.pop("all", {})
    for index in changes.keys() - set(map(str, range(len(wheels)))):
        raise ValueError(f"there is no wheel {quote(index)}; the export has {len(wheels)}, counted from 0")
    return [_merge(_merge(wheel, for_all), changes.get(str(index)) or {}) for index, wheel in enumerate(wheels)]
