"""The pydantic models."""

import pytest
from pydantic import ValidationError

from rigform.converters import dumps, load, migrate
from rigform.schemas import RigformError
from rigform.schemas.league import CurveFloat, CurveScaledFloat, DynamicsJointTreeData, DynamicsJointTreeGroupData
from tests.converters.league.support import chain, group
from tests.support import SAMPLES, refusal

from_document = DynamicsJointTreeGroupData.from_document


def test_omitted_properties_show_their_defaults():
    model = from_document(chain(LimitAngle={"UseCurve": False}))
    assert (model.lateral_link_material, model.lengths_follow_pose, model.joint_trees) == (2, True, [])
    assert (model.chain_properties.damping.value, model.chain_properties.limit_angle.value) == (0.5, 180)
    assert CurveScaledFloat().value == 0


def test_only_what_was_set_changes():
    document = group("16.22", Extra=1, GenerateLateralLinks=False, tag="a", **{"$types": {"Extra": "u8"}})
    model = from_document(document)
    assert dumps(model.to_document()) == dumps(document)
    model.chain_properties.damping.value = 0.5
    model.chain_properties.envelope = CurveScaledFloat(curve=CurveFloat(values=[0.5]))
    model.joint_trees.append(DynamicsJointTreeData(root_joint_name="Hair"))
    model.curves_span_group = True
    assert model.to_document().data == document.data | {
        "ChainProperties": {"Damping": {"value": 0.5}, "Envelope": {"Curve": {"values": [0.5]}}},
        "JointTrees": [{"RootJointName": "Hair"}],
        "0x04e1a2c8": True,
    }
    assert "JointTrees" not in document.data


def test_rare_numbers_and_any_spelling_pass_through():
    document = chain(Damping={"value": "nan:0x7fc00001"}, Stretch={"value": "inf"})
    assert from_document(document).to_document() == document
    assert DynamicsJointTreeGroupData.model_validate({"0X4E1A2C8": True, "TAG": 5}).to_document().data == {
        "0x04e1a2c8": True,
        "tag": "0x00000005",
    }


def test_assignments_are_checked():
    with pytest.raises(ValidationError):
        from_document(group()).lateral_link_material = 256


def test_a_document_of_another_era_must_be_migrated():
    old = load(SAMPLES / "chain-16.8.yaml")
    with pytest.raises(RigformError, match="migrate first"):
        from_document(old)
    assert from_document(migrate(old, "latest").document).chain_properties.anim_pose_attraction.value == 0.9
    model = from_document(group("16.20"))
    model.tag = "a"
    assert "16.20" in refusal(model.to_document).message


def test_a_parameter_assigned_to_another_is_copied_with_its_value():
    model = from_document(group())
    model.chain_properties.joint_radius = model.chain_properties.damping
    assert model.to_document().data == {"ChainProperties": {"JointRadius": {"value": 0.5}}}


@pytest.mark.parametrize("value", [-1, 2**40, "0x123456789"])
def test_a_hash_must_fit(value):
    with pytest.raises(ValidationError):
        from_document(group()).tag = value
