"""The engine passes only the kind files in which pydantic finds nothing."""

import subprocess
import sys
from copy import deepcopy

import pytest

from rigform.converters import load
from rigform.converters.core.scope import Scope
from rigform.converters.kinds.kind_file import KindFile
from rigform.schemas import Document
from rigform.schemas.model.shaped_kinds import PlainKind
from tests.support import SAMPLES

JUNK = [
    None,
    True,
    1,
    1.5,
    10**400,
    float("inf"),
    "inf",
    "",
    "a\n",
    "1a",
    "\ud800",
    "é",
    "./",
    [],
    ["a"],
    [1],
    {},
    {"a": 1},
    {1: 1},
]
KIND = {
    "name": "a",
    "versions": ["1", "2"],
    "files": ["*.a"],
    "version-field": "v",
    "schema": {"type": "object"},
    "references": [{"from": "A.b", "to": "file", "root": "."}],
    "examples": [{"1": {}}],
    "changes": [
        {"version": "2", "type": "A", "add": ["b"], "up": "1", "lossy": True},
        {
            "version": "2",
            "type": ["A"],
            "change": "b",
            "was": {},
            "scale": 2,
            "wrap": "list",
            "values": [{"from": 1, "to": 2}],
        },
        {"version": "2", "rename-type": "A", "to": "B", "why": "c"},
    ],
}


def places_in(value, steps=()):
    for key, inner in value.items() if isinstance(value, dict) else enumerate(value) if isinstance(value, list) else ():
        yield (*steps, key)
        yield from places_in(inner, (*steps, key))


@pytest.mark.parametrize("place", [*places_in(KIND), ("other",), ("changes", 0, "remove")], ids=str)
def test_both_judge_alike(place):
    kind = KindFile(Scope())
    for value in [*JUNK, ...]:
        holder = data = deepcopy(KIND)
        for step in place[:-1]:
            holder = holder[step]
        holder[place[-1]] = value
        if value is ...:
            del holder[place[-1]]
        document = Document("kind", None, data)
        assert kind.check_structure(document) == PlainKind.validate(kind, document, "1")


def test_a_sound_kind_needs_neither_pydantic_nor_referencing():
    file = SAMPLES / "weapon.kind.yaml"
    script = f"""
import sys
from rigform.converters import Workspace
Workspace(kinds=[{str(file)!r}]).json_schema({load(file).data["name"]!r})
print(sorted({{"pydantic_core", "referencing", "jsonschema_rs"}} & set(sys.modules)))
"""
    assert subprocess.check_output([sys.executable, "-c", script], text=True) == "['jsonschema_rs']\n"
