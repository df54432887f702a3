"""One table of changes, up and down, through a kind file and through league-rules."""

import json
from pathlib import Path
from typing import NamedTuple

import pytest

from rigform.converters import Workspace
from rigform.schemas import Document
from rigform.schemas.model.changes import VERBS, verb_of

OLD, NEW, ROOT = "16.25", "16.26", "DynamicsJointTreeGroupData"
WIRE = {
    "f32": {"type": "number"},
    "u32": {"type": "integer"},
    "list[f32]": {"type": "array", "items": {"type": "number"}},
}
ONE, TWO, COUNT = ({"wire": "f32", "default": 1.5}, {"wire": "f32", "default": 2.5}, {"wire": "u32", "default": 0})
LIST = {"wire": "list[f32]", "default": [1.5]}
TABLE = [{"from": 1, "to": 2}, {"from": 2, "to": 1}]
PLUGIN = """
def negate(found, report):
    found.values["a"] = -found.values["a"]
    report.say(found, "a", "negated")

def register(registry):
    registry.add_step("negate", negate)
"""


class Case(NamedTuple):
    change: dict
    before: dict
    after: dict
    """The fields of Left and of Right, each of which a field of the root holds."""
    old: dict
    new: dict
    up: list
    down: list
    """The code and the path of each finding. League says `remapped` and `retyped` for `converted`."""


def left(**values):
    return {"left": values}


CASES = [
    Case({"add": "a", "now": ONE}, {}, {"a": ONE}, left(), left(), [], []),
    Case({"add": ["a", "b"], "now": ONE}, {}, {"a": ONE, "b": ONE}, left(), left(), [], []),
    Case({"remove": "a", "was": ONE}, {"a": ONE}, {}, left(), left(), [], []),
    Case(
        {"rename": "a", "to": "b"},
        {"a": ONE},
        {"b": ONE},
        left(a=2.0),
        left(b=2.0),
        ["renamed /left/a"],
        ["renamed /left/b"],
    ),
    Case(
        {"type": ["Left", "Right"], "rename": "a", "to": "b"},
        {"a": ONE},
        {"b": ONE},
        {"left": {"a": 2.0}, "right": {"a": 3.0}},
        {"left": {"b": 2.0}, "right": {"b": 3.0}},
        ["renamed /left/a", "renamed /right/a"],
        ["renamed /left/b", "renamed /right/b"],
    ),
    Case(
        {"type": ROOT, "move": "left.a", "to": "right.b"},
        {"a": ONE},
        {"b": ONE},
        left(a=2.0),
        {"right": {"b": 2.0}},
        ["renamed /left/a"],
        ["renamed /right/b"],
    ),
    Case(
        {"change": "a", "was": ONE | {"default": 150.0}, "now": ONE, "scale": 0.01},
        {"a": ONE | {"default": 150.0}},
        {"a": ONE},
        left(a=110.0),
        left(a=1.1),
        ["converted /left/a"],
        ["converted /left/a"],
    ),
    Case(
        {"change": "a", "was": COUNT, "values": TABLE},
        {"a": COUNT},
        {"a": COUNT},
        left(a=1),
        left(a=2),
        ["converted /left/a"],
        ["converted /left/a"],
    ),
    Case(
        {"change": "a", "was": ONE, "now": LIST, "wrap": "list"},
        {"a": ONE},
        {"a": LIST},
        left(a=2.0),
        left(a=[2.0]),
        ["converted /left/a"],
        ["converted /left/a"],
    ),
    Case({"rename-type": "Left", "to": "Port"}, {"a": ONE}, {"a": ONE}, left(a=2.0), left(a=2.0), [], []),
    Case(
        {"call": "negate", "back": "negate"},
        {"a": ONE},
        {"a": ONE},
        left(a=2.0),
        left(a=-2.0),
        ["converted /left/a"],
        ["converted /left/a"],
    ),
]
ADD, REMOVE, DEFAULT = (
    CASES[0],
    CASES[2],
    Case({"change": "a", "was": ONE, "now": TWO}, {"a": ONE}, {"a": TWO}, {}, {}, [], []),
)
ONE_WAY = [
    (ADD, NEW, left(a=1.5), left(), ["dropped /left/a"]),
    (ADD, NEW, left(a=2.0), left(), ["loss /left/a"]),
    (REMOVE, OLD, left(a=1.5), left(), ["dropped /left/a"]),
    (REMOVE, OLD, left(a=2.0), left(), ["loss /left/a"]),
    (REMOVE._replace(change=REMOVE.change | {"unused": True}), OLD, left(a=2.0), left(), ["dropped /left/a"]),
    (DEFAULT, OLD, left(), left(a=1.5), ["default-written /left"]),
    (DEFAULT, NEW, left(), left(a=2.5), ["default-written /left"]),
    (CASES[8], NEW, left(a=[1.0, 2.0]), left(), ["loss /left/a"]),
    (CASES[10]._replace(change={"call": "negate"}), NEW, left(a=2.0), left(a=2.0), ["loss /left"]),
]


def change_of(case):
    return {"version": NEW, **({} if "rename-type" in case.change else {"type": "Left"}), **case.change}


def kind_file(case):
    def schema(definition):
        return WIRE[definition["wire"]] | {"default": definition["default"]}

    change = {key: schema(value) if key == "was" else value for key, value in change_of(case).items() if key != "now"}
    names = {"left": case.change["to"] if "rename-type" in change else "Left", "right": "Right"}
    fields = {key: schema(definition) for key, definition in case.after.items()}
    types = {
        name: {"type": "object", "properties": {} if "move" in change and name == "Left" else fields}
        for name in names.values()
    }
    root = {
        "title": ROOT,
        "properties": {key: {"$ref": f"#/$defs/{name}"} for key, name in names.items()},
        "$defs": types,
    }
    Path("changes.json").write_text(
        json.dumps({"name": "thing", "versions": [OLD, NEW], "schema": root, "changes": [change]})
    )
    return Workspace("steps.py", kinds=["changes.json"]), "thing"


def league_rules(case):
    children = [
        {"type": ROOT, "add": name.lower(), "now": {"wire": "embed", "class": name}} for name in ("Left", "Right")
    ]
    fields = [{"type": ["Left", "Right"], "add": key, "now": definition} for key, definition in case.before.items()]
    changes = [*({"version": OLD, **change} for change in children + fields), change_of(case)]
    Path("changes.json").write_text(json.dumps({"versions": [OLD, NEW], "changes": changes}))
    return Workspace("steps.py", rules=["changes.json"], meta_db="none"), ROOT


def without_types(data):
    return {key: without_types(one) if isinstance(one, dict) else one for key, one in data.items() if key[0] != "$"}


@pytest.fixture(params=[kind_file, league_rules])
def migrate(request, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    Path("steps.py").write_text(PLUGIN)

    def run(case, source, data):
        workspace, kind = request.param(case)
        result, findings = workspace.migrate(
            Document(kind, source, data), NEW if source == OLD else OLD, allow_loss=True
        )
        said = sorted(
            f"{one.code} {one.path.removeprefix('/data')}".replace("remapped", "converted") for one in findings
        )
        # Only League's objects carry the name of their type.
        return without_types(result.data), [line for line in said if line != "renamed /left"]

    return run


@pytest.mark.parametrize("case", CASES, ids=lambda case: verb_of(case.change).word)
def test_up_and_down(migrate, case):
    assert migrate(case, OLD, case.old) == (case.new, case.up)
    assert migrate(case, NEW, case.new) == (case.old, case.down)


@pytest.mark.parametrize(("case", "source", "data", "expected", "findings"), ONE_WAY)
def test_one_way(migrate, case, source, data, expected, findings):
    assert migrate(case, source, data) == (expected, findings)


def test_the_table_has_every_verb():
    assert {verb_of(case.change) for case in CASES} == {verb for verb in VERBS if verb.reaches_objects}
