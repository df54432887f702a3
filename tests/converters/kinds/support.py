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
