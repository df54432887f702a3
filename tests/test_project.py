"""The layout of the project, and the files that are generated."""

import ast
import tomllib

import pytest

from tests.support import ROOT
from tools.generate import PUBLISHED, generated_files

LAYERS = ["schemas", "converters", "cli"]
FAMILIES = {"truck", "league", "jolt"}
SOURCES = sorted(path.relative_to(ROOT) for layer in LAYERS for path in (ROOT / layer).rglob("*.py"))


def imported_modules(tree):
    for node in ast.walk(tree):
        if isinstance(node, ast.Import):
            yield from (alias.name for alias in node.names)
        elif isinstance(node, ast.ImportFrom):
            yield from (f"{node.module}.{alias.name}" for alias in node.names)


@pytest.mark.parametrize("layer", LAYERS)
def test_imports_run_one_way_and_only_the_command_line_prints_or_exits(layer):
    for path in (path for path in SOURCES if path.parts[0] == layer):
        text = (ROOT / path).read_text(encoding="utf-8")
        for module in imported_modules(ast.parse(text)):
            parts = module.split(".")
            if parts[0] == "rigform":
                assert LAYERS.index(parts[1]) <= LAYERS.index(layer), path
                own = FAMILIES & set(path.parts)
                assert not own or "exports" in path.parts or FAMILIES & set(parts) <= own, path
            assert layer == "cli" or parts[0] not in ("typer", "rich"), path
        assert layer == "cli" or not any(call in text for call in ("sys.exit", "sys.stdout", "sys.stderr")), path


def test_every_package_is_installed():
    listed = tomllib.loads((ROOT / "pyproject.toml").read_text())["tool"]["setuptools"]["packages"]
    assert set(listed) == {".".join(("rigform", *path.parent.parts)) for path in SOURCES}


def test_generated_files_are_fresh():
    generated = generated_files()
    stale = [
        name
        for name, text in generated.items()
        if not (ROOT / name).exists() or (ROOT / name).read_bytes() != text.encode()
    ]
    stale += [path.name for path in (ROOT / PUBLISHED).glob("*.json") if f"{PUBLISHED}/{path.name}" not in generated]
    assert stale == [], "run `python -m tools.generate`"
