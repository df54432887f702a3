"""What every kind must do."""

from copy import deepcopy
from dataclasses import replace

from jsonschema import Draft202012Validator

from rigform.converters import diff, select
from rigform.schemas.core.document import envelope_of
from rigform.schemas.core.pointer import values_along
from tests.contract.registered import WORKSPACE, every_kind, starter
from tests.support import errors, refusal


@every_kind
def test_versions_are_in_order_and_resolve_to_themselves(kind):
    versions = kind.versions()
    assert list(map(kind.resolve_version, versions)) == versions
    assert kind.resolve_version("latest") in versions
    assert kind.position_of(versions[0]) <= kind.position_of(kind.resolve_version("latest"))
    assert refusal(kind.resolve_version, "no such").code == "unknown-version"


@every_kind
def test_the_starter_is_valid_for_us_and_for_jsonschema(kind):
    document = starter(kind)
    assert errors(WORKSPACE.validate(document)) == []
    validator = Draft202012Validator(WORKSPACE.json_schema(kind.name))
    assert validator.is_valid(envelope_of(document))
    assert not validator.is_valid(envelope_of(replace(document, data=[])))


@every_kind
def test_no_job_changes_the_document(kind):
    document = starter(kind)
    before = deepcopy(document)
    WORKSPACE.validate(document)
    migrated = WORKSPACE.migrate(document, "latest").document
    assert kind.summarise(document).lines
    assert errors(WORKSPACE.validate(replace(document, data=kind.with_defaults(document)))) == []
    assert (document, diff(document, migrated)) == (before, [])
    assert migrated.data is not document.data


@every_kind
def test_each_match_is_where_its_path_says(kind):
    document = starter(kind)
    matches = [*select(document, "*"), *select(document, "*.*")]
    assert matches
    for match in matches:
        assert values_along({"data": document.data}, match.path)[-1] is match.value
        assert [found.path for found in select(document, match.path)] == [match.path]
