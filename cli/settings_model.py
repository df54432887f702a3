"""What a settings file may hold. Each key is the name of a flag."""

from functools import partial
from pathlib import Path
from typing import Annotated, Any

from pydantic import AfterValidator, BeforeValidator, ConfigDict, Field, ValidationError, create_model

from rigform.cli.options import LeastSeverity, ReportStyle
from rigform.converters.core.options import Option
from rigform.converters.core.registry import Registry
from rigform.converters.core.system.globs import anchored
from rigform.schemas.core.codes import BAD_SETTINGS
from rigform.schemas.core.findings import did_you_mean, quote, usage_error

_TYPE_NAMES: dict[object, str] = {
    list[str]: "a list of text",
    bool: "true or false",
    str: "text",
    int: "a whole number from 1",
    **{choices: f"one of {', '.join(choices)}" for choices in (ReportStyle, LeastSeverity)},
}

_CONFIG = ConfigDict(strict=True, extra="forbid", alias_generator=lambda name: name.rstrip("_").replace("_", "-"))


def _path_type(file: Path, is_repeated: bool = False, special_values: tuple[str, ...] = ()) -> Any:
    def beside_file(value: str) -> str:
        if "\0" in value:
            raise ValueError("a path")
        return value if value in special_values else str(file.parent / value)

    if not is_repeated:
        return Annotated[str, AfterValidator(beside_file)]
    listed = BeforeValidator(lambda value: [value] if isinstance(value, str) else value)
    return Annotated[list[str], listed, AfterValidator(lambda paths: list(map(beside_file, paths)))]


def _glob_table(folder: Path, table: Any) -> list[tuple[str, str]]:
    if not (isinstance(table, dict) and all(isinstance(path, str) and "\0" not in path for path in table.values())):
        raise ValueError('a table from glob to file, such as {"*.ldtk" = "ldtk.schema.json"}')
    return [(anchored(glob, folder), str(folder / path)) for glob, path in table.items()]


def _type_of(option: Option, file: Path) -> Any:
    if option.is_glob_table:
        return Annotated[Any, AfterValidator(partial(_glob_table, file.parent))]
    if option.is_path:
        return _path_type(file, option.is_repeated, option.special_values)
    return bool if option.metavar is None else list[str] if option.is_repeated else str


def check_settings(table: dict[str, Any], file: Path, registry: Registry) -> dict[str, tuple[str, Any]]:
    """Give the key and the value of each setting that is set, by parameter name. Raises UsageError."""
    fields: dict[str, Any] = {
        "ignore": (list[str], None),
        "exclude": (list[str], None),
        "jobs": (int, Field(None, ge=1)),
        "cache": (_path_type(file), None),
        "version": (str, Field(None, alias="for-version")),
        "to_version": (str, None),
        "strict": (bool, None),
        "report": (ReportStyle, Field(None, strict=False)),
        "min_severity": (LeastSeverity, Field(None, strict=False)),
        "baseline": (_path_type(file), None),
        # With the underscore, no name is that of a pydantic method, as `schema` is.
        **{f"{name}_": (_type_of(one, file), None) for name, one in registry.options.items() if one.is_setting},
    }
    model = create_model("Settings", __config__=_CONFIG, **fields)
    given = {key.replace("_", "-"): value for key, value in table.items()}
    try:
        values = model.model_validate(given).model_dump(mode="json", exclude_unset=True)
        return {name.removesuffix("_"): (str(model.model_fields[name].alias), value) for name, value in values.items()}
    except ValidationError as error:
        fault = error.errors()[0]
    key = str(fault["loc"][0])
    types: dict[str, Any] = {str(field.alias): field.annotation for field in model.model_fields.values()}
    if key in types:
        wanted = fault["ctx"]["error"] if fault["type"] == "value_error" else _TYPE_NAMES[types[key]]
        raise usage_error(BAD_SETTINGS, f"{key} must be {wanted}, not {quote(given[key])}", file=str(file))
    hint = did_you_mean(key, types) or f"; the settings are {', '.join(types)}"
    raise usage_error(BAD_SETTINGS, f"there is no setting {quote(key)}{hint}", file=str(file))
