"""Small kinds, written in place."""

import json
from pathlib import Path

from rigform.converters import Workspace
from rigform.schemas import Document

NUMBER, TEXT = {"type": "number"}, {"type": "string"}


def ref(name):
    return {"$ref": f"#/$defs/{name}"}


def record(*required, **properties):
    return {"type": "object", "additionalProperties": False, "required": list(required), "properties": properties}


def write_kind(schema, *changes, defs=None, name="thing.kind.json", versions=("1", "2"), **more):
    """A change is of version 2 and of the root's type, unless it says otherwise. Each has a line of its own."""
    schema = {"title": "Thing", **schema, "$defs": defs or {}} if isinstance(schema, dict) else schema
    data = {"name": "thing", "versions": list(versions), "schema": schema, **more}
    lines = ",\n".join(json.dumps({"version": "2", "type": "Thing", **change}) for change in changes)
    Path(name).write_text(
        f'{{"rigform": 1, "kind": "kind", "data": {json.dumps(data)[:-1]}, "changes": [\n{lines}\n]}}}}'
    )
    return name


def migrated(kind_file, data, source, target, plugins=()):
    """The data, and the codes of the findings."""
    workspace = Workspace(plugins, kinds=[kind_file])
    document, findings = workspace.migrate(Document("thing", source, data), target, allow_loss=True)
    return document.data, [finding.code for finding in findings]


def _kind(name, schema, **more):
    data = {"name": name, "files": [f"*.{name}.*"], "schema": {"title": name.title(), "properties": schema}, **more}
    return json.dumps({"rigform": 1, "kind": "kind", "data": data}).encode()


PROJECT = {
    "rigform.toml": b'kinds = ["item.kind.json", "recipe.kind.json"]\n',
    "item.kind.json": _kind(
        "item",
        {"id": {"type": ["string", "integer"]}, "icon": TEXT, "model": TEXT, "next": {"type": ["string", "null"]}},
        versions=["1", "2"],
        changes=[{"version": "2", "type": "Item", "rename": "key", "to": "id"}],
        references=[
            {"from": "Item.icon", "to": "file"},
            {"from": "Item.model", "to": "file", "root": "art"},
            {"from": "Item.next", "to": "Item.id"},
        ],
        **{"version-field": "v"},
    ),
    "recipe.kind.json": _kind(
        "recipe",
        {"inputs": {"type": "array"}},
        versions=["1"],
        references=[{"from": "Recipe.inputs", "to": "Item.id", "kind": "item"}],
    ),
    "items/iron.item.json": b'{"v": 1, "key": "iron", "icon": "Iron.png"}\n',
    "items/Iron.png": b"png",
    "items/wood.item.yaml": b"v: 2\nid: wood\nnext: iron  # harder\n",
    "recipes/axe.recipe.yaml": b"inputs:\n  - wood\n  - iron\n",
}
"""Items of two versions, and a recipe that refers to them."""
