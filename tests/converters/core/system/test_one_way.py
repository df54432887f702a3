"""Only the guard's own modules delete, rename or overwrite a file."""

import ast
import re

import pytest

from tests.support import ROOT

ALLOWED = {"converters/core/system/safe_write.py", "converters/core/system/locks.py"}
DESTRUCTIVE = re.compile(
    r"(os\.(remove|removedirs|rename|renames|replace|rmdir|truncate|unlink)|shutil\.(move|rmtree)"
    r"|.*\.(unlink|rmdir|write_bytes|write_text))$"
)


def destructive_lines(text):
    nodes = list(ast.walk(ast.parse(text)))
    for node in nodes:
        if isinstance(node, ast.ImportFrom):
            is_found = any(DESTRUCTIVE.match(f"{node.module}.{one.name}") for one in node.names)
        elif isinstance(node, ast.Attribute):
            is_found = DESTRUCTIVE.match(f"{getattr(node.value, 'id', '')}.{node.attr}")
        elif isinstance(node, ast.Call):
            name = getattr(node.func, "attr", None) or getattr(node.func, "id", None)
            # A string's `replace` takes two arguments, and other things than paths have a `rename`.
            moves = name == "replace" or (name == "rename" and "pathlib" in text)
            modes = [one.value for one in (*node.args, *(k.value for k in node.keywords)) if type(one) is ast.Constant]
            is_found = moves and isinstance(node.func, ast.Attribute) and len(node.args) == 1 and not node.keywords
            is_found |= name == "open" and any(re.fullmatch(r"w[bt+]*|r[bt]?\+b?", str(mode)) for mode in modes)
        else:
            continue
        if is_found:
            yield node.lineno


def test_no_other_module_deletes_renames_or_overwrites():
    files = (path for top in ("cli", "converters", "schemas") for path in (ROOT / top).rglob("*.py"))
    found = {path.relative_to(ROOT).as_posix() for path in files if any(destructive_lines(path.read_text("utf-8")))}
    assert found == ALLOWED


@pytest.mark.parametrize(
    "text",
    [
        "Path(a).unlink()",
        "os.replace(a, b)",
        "map(os.remove, paths)",
        "from shutil import rmtree",
        "path.replace(other)",
        "import pathlib; path.rename(other)",
        "path.open('wb')",
        "open(path, mode='w')",
    ],
)
def test_each_way_is_seen(text):
    assert list(destructive_lines(text)) == [1]
