"""Versions, schemas and validation of the dynamics classes."""

import json
from functools import cache
from itertools import pairwise

import pytest
from jsonschema import Draft202012Validator

from rigform.converters import dumps, load, loads
from rigform.schemas import Document, json_schema, validate
from rigform.schemas.league.catalogue.dynamics import BUILT_IN
from rigform.schemas.league.wire.hashing import name_hash
from rigform.schemas.model.shapes.checker import Checker
from rigform.schemas.published import published_schema
from tests.converters.league.support import GROUP, chain, group
from tests.support import SAMPLES, SCOPE, errors, refusal, run

TREES = [{"RootJointName": "A"}, {"RootJointName": "B"}]


@cache
def validators(kind, version):
    stock = Draft202012Validator(json.loads(published_schema(kind, version).read_bytes()))
    return stock, Checker(SCOPE.find_kind(kind).shape(version))


def verdicts(document, version):
    """Of the stock validator, of pydantic, and of validate."""
    stock, checker = validators(document.kind, version)
    tree = {"rigform": 1, "kind": document.kind, "data": document.data}
    return stock.is_valid(tree), not checker.check(document.data), not errors(validate(document, version))


def test_versions_are_ordered_by_build_and_a_patch_means_its_last():
    kind = SCOPE.find_kind(GROUP)
    ordered = ["16.9", "16.10", "16.21.8341395", "16.21", "latest"]
    assert all(older < newer for older, newer in pairwise(map(kind.position_of, ordered)))
    assert kind.position_of("16.21") == kind.position_of("16.21.8342754") == kind.position_of("pbe-16.21")
    assert kind.resolve_version("latest") == "16.22"


@pytest.mark.parametrize("version", ["16.5", "16.23", "16.1", "pbe-16.20", "sixteen", "16.21.1"])
def test_an_unknown_version_names_the_known_range(version):
    assert "16.6 to 16.22, and pbe-16.21 to pbe-16.24" in refusal(json_schema, GROUP, version).message


def test_an_unquoted_yaml_version_is_as_typed_and_a_json_number_is_refused():
    assert loads(f"rigform: 1\nkind: {GROUP}\nversion: 16.10\ndata: {{}}\n").version == "16.10"
    assert (
        refusal(loads, f'{{"rigform": 1, "kind": "{GROUP}", "version": 16.10, "data": {{}}}}').code
        == "ambiguous-version"
    )


@pytest.mark.parametrize("key", ["0x4e1a2c8", "0x04E1A2C8", "0X0004e1a2c8"])
def test_any_spelling_addresses_a_property_and_findings_use_the_one_typed(key):
    text = f"{key}: true\nCHAINPROPERTIES:\n  {hex(name_hash('Damping'))}: {{VALUE: 7}}\ntag: 0xAB\n"
    document = loads(text, kind=GROUP)
    assert document.data == {"0x04e1a2c8": True, "ChainProperties": {"Damping": {"value": 7}}, "tag": "0x000000ab"}
    assert [(finding.path, finding.line) for finding in validate(document)] == [
        ("/CHAINPROPERTIES/0xbb61b895/VALUE", 3)
    ]
    assert verdicts(group(**{key: True}), "16.9") == (True, True, True)
    assert verdicts(group(**{key: True}), "16.8") == verdicts(group(**{key: 1}), "16.9") == (False, False, False)


def test_two_spellings_in_one_object_are_an_error():
    assert refusal(loads, "tag: a\nTag: b\n", kind=GROUP).code == "repeated-key"


@pytest.mark.parametrize(
    ("key", "value", "version", "reason"),
    [
        ("0x23382109", False, "16.19", "removed in 16.19"),
        ("GenerateLateralLinks", False, "16.8", "added in 16.9"),
        ("tag", "a", "16.21", "removed in 16.21.8342754, and added in 16.22 again"),
        ("tag", "a", "pbe-16.21", "added in 16.22"),
    ],
)
def test_validate_and_the_schema_say_when_a_property_came_or_went(key, value, version, reason):
    (finding,) = validate(group(**{key: value}), version)
    assert (finding.severity, finding.path) == ("error", f"/data/{key}")
    assert reason in finding.message
    assert reason in json_schema(GROUP, version, bare=True)["properties"][key]["description"]


@pytest.mark.parametrize(
    ("data", "is_valid"),
    [
        ({}, True), ({"LateralLinkMaterial": 255}, True), ({"LateralLinkMaterial": 256}, False), ({"tag": 2**32}, False),
        ({"LateralLinkMaterial": 1.0}, True), ({"LateralLinkMaterial": True}, False), ({"tag": "0x123456789"}, False),
        ({"JointTrees": [None]}, False), ({"JointTrees": {}}, False), ({"JointTrees": [{"ExcludeJointNames": [1.5]}]}, False),
        ({"ChainProperties": {"Damping": 0.5}}, False), ({"ChainProperties": {"damping": {"curve": None}}}, True),
        ({"ChainProperties": {"Damping": {"value": 1e39}}}, False), ({"ChainProperties": {"DampingStart": 0.5}}, False),
        ({"tag": "a", "Extra": 1}, True), ({"Extra": 1}, False), ({"$class": GROUP}, True),
    ],
)  # fmt: skip
def test_the_three_verdicts_agree(data, is_valid):
    assert verdicts(group(**data), "16.22") == (is_valid,) * 3


def curve(**fields):
    return chain(Damping={"Curve": fields})


@pytest.mark.parametrize(
    ("faulty", "code", "sound"),
    [
        (curve(times=[0, 0], values=[1, 1]), "bad-curve", curve(times=[0, 0.1], values=[1, 1])),
        (curve(times=[0, 1], values=[1]), "bad-curve", curve(values=[1])),
        (curve(times=[0, 1], values=[1, 1], InterpModes=[2]), "bad-curve", curve(times=[0, 1], values=[1, 5, -5, 1], InterpModes=[2])),
        (curve(times=[0, 1], values=[1, 1], InterpModes=[3]), "bad-curve", curve(times=[0, 1], values=[1, 1], InterpModes=[1])),
        (curve(times=[0, 1], values=[1, 1], InterpModes=[0, 0]), "bad-curve", curve(times=[0, 1], values=[1, 1], InterpModes=[0])),
        (curve(times=[0, 1], values=[1, 2]), "odd-value", curve(times=[0, 1], values=[1, 0])),
        (curve(times=[0, 2], values=[1, 1]), "odd-value", curve(times=[0.5], values=[1])),
        (chain(Damping={"value": 1.5}), "odd-value", chain(JointRadius={"value": -15})),
        (chain("16.13", EnvelopeEnd=-1), "odd-value", chain("16.13", LimitAngleEnd=360)),
        (chain(Damping={"value": "nan"}), "non-finite", chain(Damping={"value": 0})),
        (chain(Damping={"UseCurve": False, "Curve": {"values": [1]}}), "no-effect", chain(Damping={"UseCurve": False})),
        (chain(UseRodPhysics=True, Stretch={"value": 0.5}), "no-effect", chain(Stretch={"value": 0.5})),
        (chain(RodBendStiffness={"value": 0.5}), "no-effect", chain(RodBendStiffness={"value": 1})),
        (group(LateralLinkMaterial=4), "no-effect", group(LateralLinkMaterial=200, GenerateLateralLinks=True, JointTrees=TREES)),
        (group(GenerateLateralLinks=True, JointTrees=TREES[:1]), "no-effect", group(JointTrees=TREES[:1])),
        (group(JointTrees=[{}]), "no-effect", group(JointTrees=[])),
        (group(JointTrees=[TREES[0] | {"ExcludeJointNames": ["x"], "PinningData": {"PinnedJointNames": ["X"]}}]), "no-effect",
         group(JointTrees=[TREES[0] | {"ExcludeJointNames": ["x"], "PinningData": {"PinnedJointNames": ["y"]}}])),
        (group(ChainProperties={"$class": "CurveFloat"}), "wrong-class", group(ChainProperties={"$class": "0x408a4521"})),
    ],
)  # fmt: skip
def test_each_rule_fires_and_spares_a_near_miss(faulty, code, sound):
    (finding,) = validate(faulty)
    assert (finding.code, finding.severity) == (code, "error" if code in ("bad-curve", "wrong-class") else "warning")
    assert validate(sound) == []


def test_a_property_one_level_too_high_is_told_where_it_belongs():
    (finding,) = validate(group(tag="a", Damping={"value": 0.5}))
    assert finding.severity == "warning"
    assert "belongs to DynamicsChainProperties, which goes under ChainProperties" in finding.message


@pytest.mark.parametrize(
    "document", [group(Damping={}), Document("league-object", None, {"x": 1}), Document("Other", None, {})]
)
def test_data_in_which_nothing_is_known_is_an_error(document):
    assert [finding.code for finding in errors(validate(document))] == ["nothing-known"]


def test_classes_inside_a_bin_are_checked_and_the_others_counted():
    findings = validate(load(SAMPLES / "skin-16.22.rito"), "16.21")
    assert [(finding.code, finding.line) for finding in findings] == [("not-checked", 1), ("not-in-version", 12)]
    assert "2 objects of other classes" in findings[0].message


@pytest.mark.slow
@pytest.mark.parametrize("history", BUILT_IN.classes.values(), ids=lambda history: history.name)
def test_each_class_has_a_commented_starter_for_each_version_that_has_it(history):
    for version in BUILT_IN.versions():
        result = run("new", history.name, "--for-version", version.label)
        assert result.status == (0 if history.at(version.build) else 2)
        if result.status == 0:
            assert result.text.count("# ") >= 2
            assert validate(loads(result.stdout)) == []
            assert verdicts(loads(result.stdout), version.label) == (True, True, True)


def test_defaults_are_those_of_the_documents_version():
    def filled(document):
        return json.loads(run("convert", "-", "--defaults", stdin=dumps(document, "json")).stdout)["data"]

    assert filled(chain("16.8", DampingEnd=1))["ChainProperties"] == {
        "DampingEnd": 1, "DampingStart": 0.5, "JointRadiusStart": 5, "JointRadiusEnd": 5, "StiffnessStart": 0.5, "StiffnessEnd": 0.5,
    }  # fmt: skip
    assert filled(chain(LimitAngle={}))["ChainProperties"]["LimitAngle"] == {
        "value": 180,
        "UseCurve": True,
        "Curve": None,
    }


def test_inspect_gives_the_versions_that_fit_and_the_meaning():
    text = run("inspect", SAMPLES / "chain-16.18.json").text
    assert "valid for: 16.14 to 16.18\n" in text
    assert "like rubber, with compliance 0.0001" in text
    assert "JointRadius: 6 at the root to 3 at the tips, between 3 and 12" in text
    assert json.loads(run("inspect", SAMPLES / "chain-16.8.yaml", "--json").stdout)["valid_for"] == ["16.8"]


def test_history_shows_tag_coming_going_and_coming_back():
    lines = run("history", GROUP, "--from-version", "16.21.8328265").text.splitlines()
    assert [line.split()[0] for line in lines if line[0] != " " or f"{GROUP}.tag" in line] == [
        "16.21.8341395", "added", "16.21.8342754", "removed", "16.22", "added",
    ]  # fmt: skip
    assert "from i32 = 20 to u16 = 1" in run("history", "PhysicsSimGlobalSettings").text


def test_an_unquoted_yaml_number_is_a_name_unless_it_is_hex():
    data = loads("tag: 010\nJointTrees: [{RootJointName: 1e3, ExcludeJointNames: [0x10]}]\n", kind=GROUP).data
    assert data == {"tag": "010", "JointTrees": [{"RootJointName": "1e3", "ExcludeJointNames": ["0x00000010"]}]}


@pytest.mark.parametrize("text", ['{"tag": "\\ud800"}', 'tag: "\\ud800"\n', 'tag: a\n"\\udc00": 1\n'])
def test_half_a_character_is_refused(text):
    assert refusal(loads, text, kind=GROUP).code == "bad-encoding"


def test_inspect_calls_invalid_data_valid_for_nothing():
    document = group(LateralLinkMaterial=300, ChainProperties={"UseRodPhysics": {"$bytes": "Ag=="}})
    assert "valid for: none" in run("inspect", "-", stdin=dumps(document, "json")).text


def test_defaults_have_no_names_when_none_are_wanted():
    text = run("convert", SAMPLES / "chain-16.13.yaml", "--defaults", "--no-names").text
    assert "0x56670932" in text
    assert "Damping" not in text


@pytest.mark.parametrize("number", [-1, 2**32])
def test_a_number_that_is_no_hash_is_not_copied_to_become_a_name(number):
    text = json.dumps({"rigform": 1, "kind": "DynamicsJointTreeGroupData", "data": {"tag": number}})
    assert refusal(loads, text).path == "/data/tag"


@pytest.mark.parametrize("mark", ["$class: Unlisted", "$types: {gone: u8}"])
def test_an_unlisted_class_without_types_opens_again_after_it_is_respelt(mark):
    document = loads(f"rigform: 1\nkind: Unlisted\ndata: {{0x1F: 1, {mark}}}\n")
    assert loads(dumps(document, "json")) == document
