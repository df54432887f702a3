"""The names and flags that a release's manual shows. surface.txt may gain lines, but not change or lose one."""

import dataclasses
import inspect
from importlib import import_module
from pathlib import Path
from typing import is_typeddict

from pydantic import BaseModel
from typer.main import get_command

from rigform.cli.app import build_app
from rigform.converters import Registry, batch, diff, load, migrate
from rigform.schemas import truck
from rigform.schemas.truck.keywords import KEYWORDS
from tests.support import ROOT, SAMPLES

PACKAGES = ("converters", "converters.truck.editing", "schemas", "schemas.truck", "schemas.league", "schemas.jolt")
PINNED = set(Path(__file__).with_name("surface.txt").read_text().splitlines())


def parameters(function):
    for position, parameter in enumerate(inspect.signature(function).parameters.values()):
        place = "keyword" if parameter.kind is parameter.KEYWORD_ONLY else position
        yield f"({place}: {parameter.name}{'' if parameter.default is parameter.empty else f' = {parameter.default!r}'})"


def members(value):
    if is_typeddict(value):
        return []
    if value is Registry:
        return [
            f".{name}{one}"
            for name in ("add_rule", "add_tree_form", "describe_kind", "add_step")
            for one in parameters(getattr(value, name))
        ]
    if not inspect.isclass(value):
        return list(parameters(value))
    if issubclass(value, BaseModel):
        methods = [name for name in ("from_document", "to_document") if hasattr(value, name)]
        return [f".{name}" for name in (*value.model_fields, *methods)]
    fields = dataclasses.fields(value) if dataclasses.is_dataclass(value) else ()
    return [f".{field.name}" for field in fields if not field.name.startswith("_")]


def flags(command, words):
    yield words
    for position, parameter in enumerate(command.params):
        is_option = parameter.param_type_name == "option"
        yield from (f"{words} {flag}" for flag in (parameter.opts if is_option else [f"<argument {position}>"]))
    for name, subcommand in getattr(command, "commands", {}).items():
        yield from flags(subcommand, f"{words} {name}")


def returned_values():
    old = load(SAMPLES / "tipper.trailer")
    migration = migrate(old, "latest")
    return {
        "migrate": migration,
        "diff": diff(old, migration.document)[0],
        "batch": batch("validate", SAMPLES / "tipper.trailer")[0],
    }


def surface():
    yield from flags(get_command(build_app()), "rigform")
    for call, returned in returned_values().items():
        names = (
            returned._fields
            if isinstance(returned, tuple)
            else [f.name for f in dataclasses.fields(returned) if f.repr]
        )
        yield from (f"converters.{call} returns .{name}" for name in names)
        yield from (
            f"converters.{call} returns [{index}] = .{name}"
            for index, name in enumerate(getattr(returned, "_fields", ()))
        )
    for package in PACKAGES:
        module = import_module(f"rigform.{package}")
        for name in module.__all__:
            yield from (f"{package}.{name}{member}" for member in ["", *members(getattr(module, name))])


def test_nothing_public_has_gone():
    assert sorted(PINNED - set(surface())) == []


def test_each_truck_keyword_with_arguments_has_a_row_type_of_its_fields():
    with_arguments = [keyword for keyword in KEYWORDS.values() if keyword.row_type]
    assert {keyword.row_type for keyword in with_arguments} == set(truck.__all__) - {"rows"}
    document = load(ROOT / "tests/converters/truck/every_keyword.truck")
    for keyword in with_arguments:
        row_type = getattr(truck, keyword.row_type)
        fields = {field for row in truck.rows(document, row_type) for field in row}
        assert row_type.__required_keys__ <= fields <= row_type.__annotations__.keys(), keyword.row_type
