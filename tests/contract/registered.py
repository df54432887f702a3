"""All that is registered, with the sample plugin as one more."""

import json
from contextlib import suppress

import pytest

from rigform.converters import Workspace
from rigform.schemas import RigformError
from rigform.schemas.core.values import Holds
from tests.support import SAMPLES, export, has_null

PLUGIN = SAMPLES / "studio_plugin.py"
WORKSPACE = Workspace(PLUGIN, kinds=[SAMPLES / "weapon.kind.yaml"])
SCOPE = WORKSPACE._scope
KINDS = SCOPE.all_kinds()

every_kind = pytest.mark.parametrize("kind", KINDS, ids=lambda kind: kind.name)
every_form = pytest.mark.parametrize("form", SCOPE.registry.forms.values(), ids=lambda form: form.name)


def written(document, form):
    return WORKSPACE.dumps(document, form, on_finding=lambda finding: None)


def starter(kind, version="latest"):
    """Two kinds have none: one is an export, and any class's stands in for the other."""
    if kind.name == "resolved-truck":
        return export("resolved", starter(SCOPE.find_kind("truck")))[0]
    source = SCOPE.find_kind("CurveFloat") if kind.name == "league-object" else kind
    version = source.resolve_version(version)
    data = source.starter(version) | ({} if source is kind else {"$class": source.name})
    return WORKSPACE.loads(json.dumps({"rigform": 1, "kind": kind.name, "version": version, "data": data}))


def held_by(form):
    """The starter of each kind that the form can hold, with its bytes."""
    if form.is_always_stream:
        records = WORKSPACE.loads(json.dumps([starter(kind).data for kind in KINDS]), form="json")
        return [(records, written(records, form.name))]
    held = []
    for document in map(starter, KINDS):
        with suppress(RigformError):
            held.append((document, written(document, form.name)))
    assert all(SCOPE.kind_of(document.kind).family == form.family for document, _ in held if form.family)
    fitting = [kind for kind in KINDS if Holds.NULL in form.holds or not has_null(starter(kind).data)]
    assert len(held) == len(fitting) or (form.is_native and held)
    return held
