"""A stock validator enforces the schema of a whole bin."""

import json

import pytest
from jsonschema import Draft202012Validator

from rigform.converters import load, select
from rigform.schemas import validate
from rigform.schemas.core.document import envelope_of
from rigform.schemas.core.pointer import values_along
from tests.support import CORPUS, SAMPLES, corpus_files, errors, needs_corpus, run

SKIN = SAMPLES / "skin-16.22.rito"
HISTORY = CORPUS and CORPUS / "league/meta.db.json"


def validator(*arguments):
    result = run("schema", *arguments)
    assert result.status == 0, result.stderr
    return Draft202012Validator(json.loads(result.text))


def mesh_of(skin):
    return skin["data"]["entries"][0]["skinMeshProperties"]


@pytest.mark.parametrize("options", [(), ("--classes-from", SAMPLES)])
def test_a_chain_is_checked_where_it_stands_in_a_skin(options):
    schema, skin = validator("league-bin", *options), envelope_of(load(SKIN))
    assert schema.is_valid(skin)
    mesh_of(skin)["rigPoseModifierData"][0]["DefaultOn"] = "banana"
    assert not schema.is_valid(skin)


@pytest.mark.parametrize("spelling", [(), ("--no-names",)])
def test_without_a_history_the_files_give_the_types(spelling):
    schema = validator("league-bin", "--classes-from", SKIN)
    skin = json.loads(run("convert", SKIN, "--to", "json", *spelling).text)
    assert schema.is_valid(skin)
    (mesh,) = (value for value in skin["data"]["entries"][0].values() if isinstance(value, dict))
    mesh[list(mesh)[-1]] = "big"
    assert not schema.is_valid(skin)


@pytest.mark.parametrize(("name", "code"), [("flatbed.truck", "nothing-found"), ("absent.bin", "cannot-read")])
def test_an_input_without_classes_is_refused(name, code):
    result = run("schema", "league-bin", "--classes-from", SAMPLES / name)
    assert (result.status, result.text, code in result.stderr) == (2, "", True)


@needs_corpus
@pytest.mark.slow
def test_the_schema_of_a_class_checks_each_subclass():
    schema = validator("SkinMeshDataProperties", "--bare", "--for-version", "16.16", "--meta-db", HISTORY)
    chain = {"$class": "DynamicsChainRigPoseModifierData", "DefaultOn": False}
    assert schema.is_valid({"rigPoseModifierData": [chain]})
    assert not schema.is_valid({"rigPoseModifierData": [chain | {"DefaultOn": "banana"}]})


@pytest.mark.slow
@pytest.mark.parametrize("path", corpus_files("league/bin/*.bin"))
def test_a_real_bin_passes_if_it_is_valid_and_a_planted_type_does_not(path):
    """One that is not valid is typed by its own table, at a version that the history does not reach."""
    document = load(path, meta_db=HISTORY)
    findings, tree = validate(document, "16.16"), envelope_of(document)
    version = "16.22" if errors(findings) else "16.16"
    schema = validator("league-bin", "--classes-from", path, "--for-version", version, "--meta-db", HISTORY)
    assert schema.is_valid(tree)
    leftovers = tuple(
        one for found in findings if found.code == "not-in-version" for one in (found.path, *found.related_paths)
    )
    paths = [match.path for match in select(document, "*.*") if isinstance(match.value, str | float)]
    holder, _, key = max(
        (one for one in paths if "$" not in one and not one.startswith(leftovers)), key=len
    ).rpartition("/")
    values_along(tree, holder)[-1][key] = [["big"]]
    assert not schema.is_valid(tree)
