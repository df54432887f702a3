"""Documents that a release wrote must open whole in every later one. Add files here, and never change one."""

import json
import math
from pathlib import Path

import pytest

from rigform.converters import Workspace, load
from rigform.schemas import validate
from rigform.schemas.core.document import ENVELOPE_FORMAT
from rigform.schemas.truck.checking import blocks_text
from tests.properties import written
from tests.support import DATA_FORMS, SCOPE

HERE = Path(__file__).parent
STORED = sorted(HERE.glob("format-*/*.json"))


@pytest.mark.parametrize("form", DATA_FORMS)
@pytest.mark.parametrize("path", STORED, ids=lambda path: f"{path.parent.name}/{path.stem}")
def test_a_stored_document_opens_whole(path, form):
    stored, document = json.loads(path.read_bytes()), load(path.with_suffix(f".{form}"))
    assert f"format-{stored['rigform']}" == path.parent.name
    assert (document.kind, document.version, document.data) == (stored["kind"], stored.get("version"), stored["data"])
    assert not any(map(blocks_text, validate(document)))
    for native in ("truck", "bin", "addonpart", "skin", "tuneup"):
        if path.with_suffix(f".{native}").exists():
            assert written(document, native) == path.with_suffix(f".{native}").read_bytes()


@pytest.mark.parametrize("form", DATA_FORMS)
def test_plain_data_opens_without_an_envelope(form):
    assert load(HERE / f"bare/data.{form}") == load(HERE / "format-1/data.json")


@pytest.mark.parametrize("name", ["CurveFloat", "jolt-vehicle", "kind", "truck"])
def test_stored_toml_opens_as_the_json_does(name):
    assert load(HERE / f"format-1/{name}.toml") == load(HERE / f"format-1/{name}.json")


@pytest.mark.parametrize("name", ["records.jsonl", "records.jsonc"])
def test_stored_records_open_whole(name):
    assert load(HERE / "bare" / name).data == [{"name": "Rat é", "hp": 3, "drops": [0.5, None]}, ["//"], 7]


@pytest.mark.parametrize("form", DATA_FORMS)
@pytest.mark.parametrize("name", ["bare.item", "enveloped"])
def test_inf_is_a_number_where_a_users_kind_takes_one(name, form):
    workspace = Workspace(kinds=[HERE.parent / "cases/item.kind.yaml"])
    document = workspace.load(HERE / f"users-kinds/{name}.{form}")
    data = {"code": "inf", "label": "nan", "range": math.inf, "price": 1.5, "loot": {"1": "a", "007": "b"}}
    assert (document.version, document.data) == ("2", data)


def test_a_kind_file_with_expressions_and_references():
    workspace, path = Workspace(kinds=[HERE / "users-kinds/spawn.kind.yaml"]), HERE / "users-kinds/a.spawn.json"
    data = {"id": "a", "next": "a", "model": "spawn.kind.yaml", "team": "red", "position": [2, 0]}
    assert workspace.migrate(workspace.load(path), "1.1").document.data == data
    assert [result.findings for result in workspace.batch("validate", path)] == [[]]


def test_every_kind_is_stored_in_the_current_format():
    kinds = {json.loads(path.read_bytes())["kind"] for path in HERE.glob(f"format-{ENVELOPE_FORMAT}/*.json")}
    assert kinds >= {kind.name for kind in SCOPE.all_kinds()}
