"""The finding codes of every release. A later one may add lines to codes.txt, but not change or remove one."""

import ast
from pathlib import Path

from tests.support import ROOT

PINNED = set(Path(__file__).with_name("codes.txt").read_text().split())


def test_no_code_has_gone():
    sources = [path for layer in ("schemas", "converters", "cli") for path in (ROOT / layer).rglob("*.py")]
    nodes = (node for path in sources for node in ast.walk(ast.parse(path.read_bytes())))
    assert sorted(PINNED - {node.value for node in nodes if isinstance(node, ast.Constant)}) == []
