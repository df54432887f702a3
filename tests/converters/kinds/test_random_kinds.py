"""Migration of random kinds. RIGFORM_KINDS sets how many the slow tests try."""

import json
import os
from itertools import permutations
from pathlib import Path

import pytest
from jsonschema import Draft202012Validator

from rigform.converters import Workspace
from rigform.schemas import Document
from tests.converters.kinds.random_kinds import PLUGIN, VERSIONS, RandomKind
from tests.support import errors, run, write

QUICK, ALL = 12, int(os.environ.get("RIGFORM_KINDS", "100"))
SEEDS = [*range(QUICK), *(pytest.param(seed, marks=pytest.mark.slow) for seed in range(QUICK, ALL))]


@pytest.fixture(scope="module")
def plugin(tmp_path_factory):
    (path := tmp_path_factory.mktemp("plugin") / "flip.py").write_text(PLUGIN)
    return path


def workspace_of(kind, plugin):
    description = {"name": "thing", "versions": list(VERSIONS), "schema": kind.schema("4"), "changes": kind.changes}
    Path("thing.json").write_text(json.dumps({"rigform": 1, "kind": "kind", "data": description}))
    return Workspace([plugin], kinds=["thing.json"])


@pytest.mark.parametrize("seed", SEEDS)
def test_migration_keeps_documents_valid_and_keeps_their_meaning(seed, plugin):
    kind = RandomKind(seed)
    workspace = workspace_of(kind, plugin)
    derived = {one: Draft202012Validator(workspace.json_schema("thing", one, bare=True)) for one in VERSIONS}

    def step(document, target):
        result, findings = workspace.migrate(document, target, allow_loss=True)
        assert "not-examined" not in [finding.code for finding in findings] or lost
        lost.extend(finding.message for finding in findings if finding.code == "loss")
        return result

    def assert_same_meaning(result):
        """Where leaving a field out gains a meaning, no value can say that it had none."""
        now = kind.meanings(instance, result.data, result.version)
        shared = [place for place in now if meant.get(place) is not None]
        assert [(place, now[place]) for place in shared] == [(place, meant[place]) for place in shared]

    for source, target in permutations(VERSIONS, 2):
        instance, lost = kind.instance(source), []
        document = Document("thing", source, kind.data(instance, source))
        meant = kind.meanings(instance, document.data, source)
        for validator in (Draft202012Validator(kind.schema(source)), derived[source]):
            validator.validate(document.data)
        result = step(document, target)
        if lost:
            continue
        for validator in (Draft202012Validator(kind.schema(target)), derived[target]):
            validator.validate(result.data)
        assert_same_meaning(result)
        stepwise, way = document, 1 if source < target else -1
        for version in range(int(source) + way, int(target) + way, way):
            stepwise = workspace.loads(workspace.dumps(step(stepwise, str(version)), "json"))
        assert lost or json.dumps(stepwise.data, sort_keys=True) == json.dumps(result.data, sort_keys=True)
        back = step(result, source)
        if not lost:
            assert_same_meaning(back)


@pytest.mark.parametrize("seed", SEEDS)
def test_a_kind_that_is_derived_from_the_derived_schemas_takes_the_same_data(seed, plugin):
    kind = RandomKind(seed)
    workspace = workspace_of(kind, plugin)
    schemas = {one: workspace.json_schema("thing", one, bare=True) for one in VERSIONS}
    write({f"{one}.json": json.dumps(schema).encode() for one, schema in schemas.items()})
    assert run("derive", "again", *(f"{one}={one}.json" for one in VERSIONS), "-o", "again.yaml").status == 0
    again = Workspace(kinds=["again.yaml"])
    samples = [kind.data(kind.instance(one), one) for one in VERSIONS * 2]
    samples += [{**one, kind.chance.choice(list(one)): kind.chance.choice([0, "x", {}])} for one in samples]
    for version, schema in schemas.items():
        verdicts = [not errors(again.validate(Document("again", version, data))) for data in samples]
        assert verdicts == list(map(Draft202012Validator(schema).is_valid, samples))
