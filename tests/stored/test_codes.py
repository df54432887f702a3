"""The finding codes of every release. A later one may add lines to codes.txt, but not change or remove one."""

from pathlib import Path

from tests.support import SCOPE

PINNED = set(Path(__file__).with_name("codes.txt").read_text().split())


def test_no_code_has_gone():
    assert sorted(PINNED - SCOPE.registry.rules.keys()) == []
