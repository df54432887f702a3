import json

import pytest

from tests.support import SAMPLES, run

KINDS = ("--kinds", SAMPLES / "weapon.kind.yaml")


def changes(*arguments):
    listed = json.loads(run("history", *arguments, "--json").text)["changes"]
    return [(one["version"], one["change"], one["subject"].partition(".")[2], one["to"]) for one in listed]


@pytest.mark.parametrize(
    "name", ["animposeattraction", "StiffnessEnd", "DynamicsChainProperties.AnimPoseStiffnessStart"]
)
def test_a_rename_is_one_line_and_so_is_a_pair_that_became_a_curve(name):
    assert changes("DynamicsJointTreeGroupData", name, "--from-version", "16.8") == [
        ("16.9", "renamed", "StiffnessStart, StiffnessEnd", "AnimPoseStiffnessStart, AnimPoseStiffnessEnd"),
        ("16.14", "converted", "AnimPoseStiffnessStart, AnimPoseStiffnessEnd", "AnimPoseAttraction"),
    ]


@pytest.mark.parametrize(
    ("arguments", "expected"),
    [
        (("weapon", "dmg", *KINDS), [("2", "renamed", "dmg", "damage"), ("3", "moved", "damage", "stats.damage")]),
        (("weapon", "name", *KINDS), []),
        (("jolt-vehicle", "wheelsSettings"), [("0.3", "renamed", "wheels", "wheelsSettings")]),
        (("truck", "nodes2"), [("0.38", "added", "", None), ("0.39", "added", "options", None)]),
    ],
)
def test_one_name_is_followed_through_its_changes(arguments, expected):
    assert changes(*arguments) == expected


def test_a_misspelt_name_gets_a_suggestion():
    result = run("history", "weapon", "raech", *KINDS)
    assert (result.status, "did you mean 'reach'" in result.stderr) == (2, True)
