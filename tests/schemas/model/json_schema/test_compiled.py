"""One engine: `--schema` and a kind file give the verdict of the schema's own draft, in the same words."""

import json
from pathlib import Path

import pytest

from rigform.schemas.model.json_schema.compiled import CompiledSchema
from rigform.schemas.model.json_schema.drafts import DRAFTS
from tests.support import run, write

DRAFT_4, _, DRAFT_7, DRAFT_2019, _ = ({"$schema": draft} for draft in DRAFTS)
NUMBER, TEXT = {"type": "number"}, {"type": "string"}
NODE = {"$ref": "#/$defs/Node"}
TREE = NODE | {
    "$defs": {
        "Node": {
            "oneOf": [
                {"type": "object", "required": ["is"], "properties": {"in": NODE, "is": {"const": tag}, "n": NUMBER}}
                for tag in "abc"
            ]
        }
    }
}
LOOSE_TREE = NODE | {
    "$defs": {
        "Node": {"anyOf": [{"type": "object", "properties": {"in": NODE, "n": NUMBER, other: TEXT}} for other in "abc"]}
    }
}
NAMED = {"required": ["name"], "properties": {"name": TEXT, "weight": NUMBER}}


def nested(depth, leaf):
    for _ in range(depth):
        leaf = {"is": "c", "in": leaf}
    return leaf


@pytest.fixture(params=["--schema", "--kinds"])
def faults(request, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)

    def validate(schema, data, **files):
        kind = {"name": "thing", "versions": ["1"], "files": ["a.json"], "schema": "schema.json"}
        files |= {"a": data, "schema": schema, "kind": kind}
        write({f"{name}.json": json.dumps(content, indent=1).encode() for name, content in files.items()})
        result = run(
            "validate",
            "a.json",
            request.param,
            "kind.json" if request.param == "--kinds" else "schema.json",
            "--report",
            "json",
        )
        return result.status, [(one["path"], one["message"]) for one in result.findings]

    return validate


@pytest.mark.parametrize(
    ("schema", "data"),
    [
        ({"multipleOf": 0.01}, 19.99),
        ({"pattern": r"^\p{L}(?<rest>x)$"}, "éx"),
        (DRAFT_7 | {"definitions": {"n": NUMBER}, "items": {"$ref": "#/definitions/n", "maximum": 5}}, [9]),
        (DRAFT_7 | {"prefixItems": [TEXT]}, [9]),
        ({"$schema": "https://json-schema.org/draft-07/schema", "items": [NUMBER]}, [9, "a"]),
        ({"type": "object", "properties": {"a": NUMBER | {"default": "none"}}}, {}),
        ({"format": "email"} | DRAFT_7, "nobody"),
        (TREE, nested(250, {"is": "a"})),
        (True, None),
    ],
)
def test_what_the_draft_takes(faults, schema, data):
    assert faults(schema, data) == (0, [])


@pytest.mark.parametrize(
    ("schema", "data", "path", "message"),
    [
        ({"pattern": "^a$"}, "a\n", "", "'a\\n' does not match '^a$'"),
        ({"items": {"pattern": "(a+)+$"}}, ["a" * 40 + "b"], "/0", f"'{'a' * 40}b' does not match '(a+)+$'"),
        (
            {"$defs": {"n": NUMBER}, "items": {"$ref": "#/$defs/n", "maximum": 5}},
            [9],
            "/0",
            "9 is greater than the maximum of 5",
        ),
        (DRAFT_4 | {"items": {"minimum": 1, "exclusiveMinimum": True}}, [1], "/0", "1 must be greater than 1"),
        (
            DRAFT_7 | {"definitions": {"n": NUMBER | {"$id": "#n"}}, "items": {"$ref": "#n"}},
            ["a"],
            "/0",
            "expected a number, found 'a'",
        ),
        (
            {"$defs": {"n": NUMBER | {"$id": "urn:n"}}, "items": {"$ref": "urn:n"}},
            ["a"],
            "/0",
            "expected a number, found 'a'",
        ),
        (DRAFT_2019 | {"type": "array", "items": {"$recursiveRef": "#"}}, [[1]], "/0/0", "expected a list, found 1"),
        ({"dependencies": {"a": ["b"]}}, {"a": 1}, "", "b is missing, and another field needs it"),
        (TREE, nested(25, {"is": "a", "n": "x"}), "/in" * 25 + "/n", "expected a number, found 'x'"),
        (LOOSE_TREE, nested(25, {"n": "x"}), "/in" * 25 + "/n", "expected a number, found 'x'"),
        (TREE, nested(250, {"is": "d"}), "/in" * 250 + "/is", "'d' is not one of 'a', 'b', 'c'"),
        (
            {"oneOf": [{"const": "north"}, {"const": "south"}]},
            "nort",
            "",
            "'nort' is not one of 'north', 'south'; did you mean 'north'?",
        ),
        ({"oneOf": [NUMBER, {"minimum": 0}]}, 1, "", "1 fits more than one of the alternatives, and may fit only one"),
        ({"items": TEXT | {"enum": ["a"]}}, [[]], "/0", "expected text, found []"),
        (NAMED, {"nmae": "a"}, "/nmae", "unknown field 'nmae'; did you mean 'name'?"),
        (NAMED | {"additionalProperties": False}, {"nmae": "a"}, "/nmae", "unknown field 'nmae'; did you mean 'name'?"),
        ({"anyOf": [NAMED], "unevaluatedProperties": False}, {"name": "a", "b": 1}, "/b", "unknown field 'b'"),
        (
            {"propertyNames": {"maxLength": 1}},
            {"ab": 1},
            "/ab",
            "the key 'ab' is too long: it may have at most 1 characters",
        ),
    ],
)
def test_one_fault_gives_one_finding(faults, schema, data, path, message):
    assert faults(schema, data) == (1, [(path, message)])


def test_a_web_address_stands_for_a_file_beside_the_schema(faults):
    schema = {"items": {"$ref": "https://example.invalid/v1/part.json"}}
    status, [(_, message)] = faults(schema, ["a"])
    assert (status, message.endswith("save it beside the schema as 'part.json'")) == (2, True)
    assert faults(schema, ["a"], part=NUMBER) == (1, [("/0", "expected a number, found 'a'")])


@pytest.mark.parametrize("broken", [{"type": 5}, {"$ref": "#/gone"}, {"$ref": "gone.json"}])
def test_a_broken_schema_is_named_with_its_line(broken, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    write(
        {
            "a.json": b"[]",
            "s.json": b'{"items": {"$ref": "part.json"}}',
            "part.json": json.dumps({"items": broken}, indent=1).encode(),
        }
    )
    result = run("validate", "a.json", "--schema", "s.json", "--report", "json")
    assert (result.status, [(one["code"], Path(one["file"]).name, one["line"]) for one in result.findings]) == (
        2,
        [("bad-schema", "part.json", 3)],
    )


def test_a_pointer_starts_from_the_nearest_id_also_after_a_pointer_into_that():
    inner = {"$id": "inner.json", "$defs": {"Item": {"$ref": "#/$defs/Part"}, "Part": NUMBER}}
    schema = {"items": {"$ref": "#/$defs/Inner/$defs/Item"}, "$defs": {"Inner": inner, "Part": TEXT}}
    table = CompiledSchema(schema, Path("schema.json"), None).table
    assert table.parts(table.schemas["Item"])[-1][1] == NUMBER


@pytest.mark.parametrize("pointer", ["#/allOf/x", "#/allOf/1", "#/minimum/0"])
def test_a_pointer_that_leads_nowhere(faults, pointer):
    status, [(_, message)] = faults({"$ref": pointer, "allOf": [{}], "minimum": 1}, 1)
    assert (status, message.endswith(f"cannot follow $ref '{pointer}': there is no schema there")) == (2, True)
