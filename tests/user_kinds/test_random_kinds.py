"""Random kinds, which are grown forwards here, while rigform derives their older versions backwards."""

import random
from copy import deepcopy
from itertools import count, permutations

import pytest
from jsonschema import Draft202012Validator

from rigform.converters import Workspace
from rigform.schemas import Document
from tests.user_kinds.support import record, ref, write_kind

VERSIONS = "1234"
SCALARS = [
    ({"type": "integer", "minimum": 0}, [0, 1, 7, 150]),
    ({"type": "number"}, [0.5, 2, -1.25, 0.001]),
    ({"type": "string"}, ["a", "12", "true"]),
    ({"type": "boolean"}, [True, False]),
    ({"enum": ["x", "y", "z"]}, ["x", "y", "z"]),
]


class Growth:
    def __init__(self, seed):
        self.chance, self.names, self.changes, self.schemas = random.Random(seed), (f"f{n}" for n in count()), [], {}
        self.types = {name: record() for name in ("Thing", "Child", "Item", "Cat", "Dog")}
        for name in ("Cat", "Dog"):
            self.types[name] = record("is", **{"is": {"const": name}})
        self.types["Thing"]["properties"] = {
            "child": ref("Child"),
            "items": {"type": "array", "items": ref("Item")},
            "pet": {"oneOf": [ref("Cat"), ref("Dog"), {"type": "null"}]},
        }
        self.types["Item"]["properties"] = {"named": {"type": "object", "additionalProperties": ref("Item")}}
        for name in [*self.types] * 2:
            self.add(name)
        for version in VERSIONS:
            for _ in range(0 if version == "1" else self.chance.randint(0, 5)):
                name = self.chance.choice(list(self.types))
                action = self.chance.choice([self.add, self.remove, self.rename, self.move, self.change, self.change])
                if change := (action if self.fields(name) else self.add)(name):
                    self.changes.append({"version": version, "type": name, **change})
            self.schemas[version] = deepcopy({**self.types["Thing"], "$defs": self.types})

    def fields(self, name):
        return [key for key in self.types[name]["properties"] if key.startswith("f")]

    def scalar(self, needs_default=False):
        schema, values = self.chance.choice(SCALARS)
        return schema | ({"default": self.chance.choice(values)} if needs_default or self.chance.random() < 0.6 else {})

    def put(self, name, key, schema, is_required):
        self.types[name]["properties"][key] = schema
        self.types[name]["required"] += [key] * is_required

    def take(self, name):
        key, required = self.chance.choice(self.fields(name)), self.types[name]["required"]
        self.types[name]["required"] = [other for other in required if other != key]
        return key, self.types[name]["properties"].pop(key), key in required

    def add(self, name):
        is_required = self.chance.random() < 0.2 and name != "Child"
        self.put(name, key := next(self.names), self.scalar(is_required), is_required)
        return {"add": key}

    def remove(self, name):
        key, was, is_required = self.take(name)
        return {"remove": key, "was": was, "required": is_required}

    def rename(self, name):
        key, *field = self.take(name)
        self.put(name, new := next(self.names), *field)
        return {"rename": key, "to": new}

    def move(self, name):
        if name not in ("Thing", "Child"):
            return None
        key, schema, is_required = self.take(name)
        if is_required:
            self.put(name, key, schema, True)
            return None
        self.put("Child" if name == "Thing" else "Thing", key, schema, False)
        places = [key, f"child.{key}"][:: 1 if name == "Thing" else -1]
        return {"type": "Thing", "move": places[0], "to": places[1]}

    def change(self, name):
        key, was, is_required = self.take(name)
        new, how = self.scalar(is_required), {}
        if was.get("type") in ("integer", "number") and self.chance.random() < 0.5:
            new, how = {"type": "number", "default": 1.5}, {"scale": self.chance.choice([0.01, 1000, 0.5])}
        elif was.get("enum") == ["x", "y", "z"]:
            new, how = {"enum": [0, 1, 2], "default": 0}, {"values": [{"from": "x", "to": 0}, {"from": "y", "to": 2}]}
        elif "items" not in was and self.chance.random() < 0.3:
            item = {word: value for word, value in was.items() if word != "default"}
            new, how = {"type": "array", "items": item, "default": []}, {"wrap": "list"}
        self.put(name, key, new, is_required)
        return {"change": key, "was": was, **how}

    def value(self, schema, version, depth=0):
        chance = self.chance
        if "$ref" in schema:
            return self.value(self.schemas[version]["$defs"][schema["$ref"].rpartition("/")[2]], version, depth)
        if "oneOf" in schema:
            return self.value(chance.choice(schema["oneOf"]), version, depth)
        if "default" in schema and chance.random() < 0.6:
            return schema["default"]
        if "properties" in schema:
            given = (
                item for item in schema["properties"].items() if item[0] in schema["required"] or chance.random() < 0.5
            )
            return {key: self.value(inner, version, depth + 1) for key, inner in given}
        if inner := schema.get("items") or schema.get("additionalProperties"):
            items = [self.value(inner, version, depth + 1) for _ in range(chance.choice([0, 1, 1, 2]) * (depth < 4))]
            return items if "items" in schema else dict(zip("ab", items, strict=False))
        listed = [values for plain, values in SCALARS if plain.items() <= schema.items()]
        return chance.choice(schema.get("enum") or (listed[0] if listed else [schema.get("const")]))

    def meaning(self, value, schema, version):
        """With every default, and where an omitted child is one that has only defaults."""
        for branch in schema.get("oneOf", ()):
            schema = branch if value and branch == ref(value["is"]) else schema
        if "$ref" in schema:
            schema = self.schemas[version]["$defs"][schema["$ref"].rpartition("/")[2]]
        if isinstance(value, list):
            return [self.meaning(item, schema["items"], version) for item in value]
        if not isinstance(value, dict):
            return isinstance(value, bool), value
        fields = schema.get("properties") or dict.fromkeys(value, schema["additionalProperties"])
        defaults = {key: {} if key == "child" else inner.get("default") for key, inner in fields.items()}
        return {key: self.meaning(item, fields[key], version) for key, item in (defaults | value).items()}


@pytest.mark.parametrize("seed", [*range(6), *(pytest.param(seed, marks=pytest.mark.slow) for seed in range(6, 60))])
def test_migration_keeps_documents_valid_and_keeps_their_meaning(seed):
    grown = Growth(seed)
    defs = {name: schema for name, schema in grown.types.items() if name != "Thing"}
    workspace = Workspace(kinds=[write_kind(grown.types["Thing"], *grown.changes, defs=defs, versions=VERSIONS)])
    derived = {one: Draft202012Validator(workspace.json_schema("thing", one, bare=True)) for one in VERSIONS}

    def step(document, target):
        """Where leaving out a field gains a meaning, no value can say that it had none."""
        result, findings = workspace.migrate(document, target, allow_loss=True)
        return result, any(finding.code in ("loss", "comes-into-effect") for finding in findings)

    def meaning(document):
        return grown.meaning(document.data, grown.schemas[document.version], document.version)

    lossless = 0
    for source, target in permutations(VERSIONS, 2):
        document = Document("thing", source, grown.value(grown.schemas[source], source))
        derived[source].validate(document.data)
        result, has_loss = step(document, target)
        derived[target].validate(result.data)
        Draft202012Validator(grown.schemas[target]).validate(result.data)
        back, has_loss_back = step(result, source)
        if not (has_loss or has_loss_back):
            lossless += 1
            assert meaning(back) == meaning(document)
        for middle in (one for one in VERSIONS if min(source, target) < one < max(source, target)):
            assert meaning(step(step(document, middle)[0], target)[0]) == meaning(result)
    assert lossless
