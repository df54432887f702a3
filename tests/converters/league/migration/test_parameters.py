"""Migration of the dynamics classes."""

import random
from itertools import product

import pytest

from rigform.converters import dumps, load, loads, migrate
from rigform.schemas import Document, RigformError, validate
from rigform.schemas.core.floats import shortest_float32
from rigform.schemas.league.catalogue.dynamics import BUILT_IN, PARAMETERS
from rigform.schemas.league.wire.hashing import name_hash
from tests.converters.league.support import GROUP, chain, group
from tests.schemas.league.test_kind import verdicts
from tests.support import SAMPLES, refusal, run

SETTINGS = "PhysicsSimGlobalSettings"


def ramp(value, *factors, times=(0, 1), **more):
    return {"value": value, "Curve": {"times": list(times), "values": list(factors), **more}}


def moved(document, version, **options):
    return migrate(document, version, **options).document.data


@pytest.mark.parametrize(
    ("pair", "curve"),
    [
        ({"DampingStart": 0.2, "DampingEnd": 0.8}, {"Damping": ramp(0.8, 0.25, 1)}),
        ({"JointRadiusStart": 10, "JointRadiusEnd": 5}, {"JointRadius": ramp(10, 1, 0.5)}),
        ({"StretchStart": 0, "StretchEnd": 0}, {"Stretch": {"value": 0}}),
        ({"JointRadiusStart": 0, "JointRadiusEnd": -3}, {"JointRadius": ramp(-3, 0, 1)}),
        ({"AnimPoseStiffnessStart": 0.9, "AnimPoseStiffnessEnd": 0.7}, {"AnimPoseAttraction": ramp(0.9, 1, 0.7777778)}),
    ],
)
def test_pairs_become_curves_and_come_back_as_typed(pair, curve):
    assert moved(chain("16.13", **pair), "16.14") == {"ChainProperties": curve}
    assert moved(chain("16.14", **curve), "16.13") == {"ChainProperties": pair}


def test_a_missing_half_has_its_default():
    assert moved(chain(JointRadiusStart=10), "latest") == {"ChainProperties": {"JointRadius": ramp(10, 1, 0.5)}}
    assert moved(chain(LimitAngle={}), "16.9") == {"ChainProperties": {"LimitAngleStart": 180, "LimitAngleEnd": 180}}


def test_renames_and_the_blend_carry_a_note():
    assert moved(chain("16.8", StiffnessEnd=0.1), "16.9") == {"ChainProperties": {"AnimPoseStiffnessEnd": 0.1}}
    notes = " ".join(finding.message for finding in migrate(chain("16.8", StiffnessEnd=0.1), "latest").findings)
    assert "formula" in notes
    assert "linearly" in notes


@pytest.mark.parametrize(
    ("document", "version", "key", "shown", "result"),
    [
        (group("16.18", **{"0x23382109": True}), "16.19", "0x23382109", "true", {}),
        (group("16.22", tag="Cape"), "16.21", "tag", "Cape", {}),
        (chain("16.13", JointRadiusStart=-1), "16.14", "JointRadiusStart", "-1", {"JointRadius": ramp(5, 0, 1)}),
        (chain("16.9", EnvelopeEnd=0.5), "16.8", "EnvelopeEnd", "0.5", {}),
        (chain(Damping=ramp(1, 0.2, 1, 0.4, times=(0, 0.5, 1))), "16.13", "Damping", "0.4", {"DampingStart": 0.2, "DampingEnd": 0.4}),
        (chain(Damping=ramp(1, 0, 2)), "16.13", "Damping", "2", {"DampingStart": 0, "DampingEnd": 1}),
        (chain(Damping=ramp(1, 0, 1, InterpModes=[1])), "16.13", "Damping", "1", {"DampingStart": 0, "DampingEnd": 1}),
        (chain(Damping=ramp(1, 1, 0, 1, times=(0.5, 0.5001, 0.5002))), "16.13", "Damping", "0.5001", {"DampingStart": 1, "DampingEnd": 1}),
        (chain("16.13", DampingStart=0.5, Damping={"value": 0.1}), "16.14", "Damping", "0.1", {"Damping": {"value": 0.5}}),
        (Document(SETTINGS, "16.6", {"ConstraintIterations": -1}), "16.7", "ConstraintIterations", "-1", {}),
    ],
)  # fmt: skip
def test_a_loss_names_its_path_and_value_and_is_refused_unless_allowed(document, version, key, shown, result):
    finding = refusal(migrate, document, version)
    assert (finding.code, finding.path.rpartition("/")[2]) == ("loss", key)
    assert shown in finding.message
    data = moved(document, version, allow_loss=True)
    assert data.get("ChainProperties", data) == result


@pytest.mark.parametrize(
    ("document", "version"),
    [
        (group("16.18", **{"0x23382109": False}), "16.19"),
        (group("16.22", tag="0x0"), "16.21"),
        (Document("DynamicsJointTreeData", "16.21", {"PinningData": {"PinRoot": True}}), "16.20"),
        (Document("DynamicsChainProperties", "16.14", {"RodBendStiffness": ramp(1, 1, 3)}), "16.12"),
    ],
)
def test_a_default_just_goes(document, version):
    result, findings = migrate(document, version)
    assert (result.data, [finding.code for finding in findings]) == ({}, ["dropped"])


def test_data_goes_straight_from_source_to_target():
    assert moved(group("16.21.8341395", tag="Cape"), "16.22") == {"tag": "Cape"}


def test_a_changed_default_is_written_out_and_only_that_needs_the_source():
    assert moved(Document(SETTINGS, "16.6", {}), "16.7") == {"ConstraintIterations": 20}
    assert moved(Document(SETTINGS, "16.7", {}), "16.6") == {"ConstraintIterations": 1}
    assert "--from-version" in refusal(migrate, Document(SETTINGS, None, {}), "latest").message
    assert moved(Document(SETTINGS, None, {"ConstraintSubsteps": 5}), "latest") == {"ConstraintSubsteps": 5}
    text = dumps(migrate(loads(SETTINGS + " { ConstraintIterations: i32 = 7 }"), "latest").document)
    assert b"ConstraintIterations: u16 = 7" in text


def test_a_class_that_the_target_lacks_is_a_loss_in_a_bin_and_an_error_at_the_top():
    assert refusal(migrate, group(), "16.7", allow_loss=True).code == "not-in-version"
    document, findings = migrate(load(SAMPLES / "skin-16.22.rito"), "16.7", allow_loss=True)
    assert document.data["entries"][0]["skinMeshProperties"]["rigPoseModifierData"] == []
    assert [finding.line for finding in findings if finding.code == "loss"] == [9]


def test_unknown_things_are_kept_and_said():
    document, findings = migrate(group("16.13", Extra=[1], tag="a"), "latest")
    assert document.data == {"Extra": [1], "tag": "a"}
    assert {finding.code for finding in findings} == {"not-examined", "comes-into-effect"}
    assert "2 objects of other classes" in run("migrate", SAMPLES / "skin-16.22.rito", "--to-version", "latest").stderr


def random_object(generator, class_hash, build):
    data = {}
    for history in BUILT_IN.classes[class_hash].properties.values():
        revision = history.at(build)
        if revision and generator.random() < (0.9 if history.name in ("ChainProperties", "JointTreeGroups") else 0.3):
            data[history.spelling] = random_value(generator, history, revision, build)
    return data


def random_value(generator, history, revision, build):
    def number():
        return shortest_float32(generator.choice([0, 1, 0.5, generator.random(), generator.uniform(-1, 20)]))

    if history.name == "Curve":
        times = generator.choice([[0, 1], [0, 1], [0.5], [-1, 2], [0, generator.uniform(0.1, 0.9), 1]])
        modes = [generator.choice([0, 0, 0, 1, 2]) for _ in times[1:]]
        return {
            "times": times,
            "values": [number() for _ in range(len(times) + 2 * modes.count(2))],
            "InterpModes": modes,
        }
    if generator.random() < 0.4:
        return revision.default

    def item():
        if revision.holds:
            return random_object(generator, revision.holds, build)
        choices = {
            "bool": [True, False],
            "hash": ["Joint", "0x00000012"],
            "string": ["a"],
            "vec3": [[0, 1, 2]],
            "f32": [number()],
        }
        return generator.choice(choices.get(revision.type.item, [0, 3, 200]))

    return [item() for _ in range(generator.randint(1, 2))] if revision.type.container == "list2" else item()


def sample(properties, parameter, place):
    """Written apart from the library's own sampling, straight from the definition."""
    for stem in parameter.pairs:
        if {stem + "Start", stem + "End"} & properties.keys():
            start, end = (properties.get(stem + half, parameter.default) for half in ("Start", "End"))
            return start + (end - start) * place
    scaled = properties.get(parameter.name, {})
    value, curve = scaled.get("value", parameter.default), scaled.get("Curve")
    if not curve or not scaled.get("UseCurve", True):
        return value
    times, values = curve["times"], list(curve["values"])
    factor = values[0] if place < times[0] else values[-1]
    for start, end, mode in zip(times, times[1:], curve.get("InterpModes") or [0] * len(times), strict=False):
        first = values.pop(0)
        leaving, entering = ((values.pop(0) * (end - start)) if mode == 2 else 0 for _ in range(2))
        if start <= place < end:
            t, last = (place - start) / (end - start), values[0]
            hermite = (
                (2 * t**3 - 3 * t**2 + 1) * first
                + (t**3 - 2 * t**2 + t) * leaving
                + (3 * t**2 - 2 * t**3) * last
                + (t**3 - t**2) * entering
            )
            factor = [first + (last - first) * t, first, hermite][mode]
    return value * min(max(factor, 0), 1)


@pytest.mark.slow
@pytest.mark.parametrize("kind", [GROUP, "DynamicsChainRigPoseModifierData", SETTINGS])
def test_every_pair_of_versions(kind):
    versions = [version for version in BUILT_IN.versions() if BUILT_IN.classes[name_hash(kind)].at(version.build)]
    compared = 0
    for source, target, round_ in product(versions, versions, range(3 if kind == GROUP else 1)):
        generator = random.Random(f"{source} {target} {round_}")
        document = Document(kind, source.label, random_object(generator, name_hash(kind), source.build))
        result, findings = migrate(document, target.label, allow_loss=True)
        assert verdicts(result, target.label) == (True, True, True)
        assert migrate(result, target.label) == (result, [])
        lost = {
            finding.path.rpartition("/")[2].removesuffix("Start").removesuffix("End")
            for finding in findings
            if finding.code == "loss"
        }
        for parameter in PARAMETERS if kind == GROUP else ():
            if lost.isdisjoint([parameter.name, *parameter.pairs]):
                before, after = (
                    [sample(found.data.get("ChainProperties", {}), parameter, step / 20) for step in range(21)]
                    for found in (document, result)
                )
                scale = max(
                    abs(document.data.get("ChainProperties", {}).get(parameter.name, {}).get("value", 0)),
                    *map(abs, before),
                )
                assert after == pytest.approx(before, abs=scale * 2**-21), (document, target)
                compared += 1
    assert compared > 5000 or kind != GROUP


def test_a_stranger_inside_a_parameter_is_the_only_loss():
    document = chain(Damping={"value": 0.8, "foo": 1})
    assert refusal(migrate, document, "16.13").path.endswith("/Damping/foo")
    assert moved(document, "16.13", allow_loss=True) == {"ChainProperties": {"DampingStart": 0.8, "DampingEnd": 0.8}}


def test_a_value_that_only_the_old_type_holds_tells_the_version():
    document = Document(SETTINGS, None, {"ConstraintIterations": 70000})
    assert moved(document, "16.6") == document.data
    assert refusal(migrate, document, "latest").code == "loss"


def test_a_fragment_keeps_a_type_that_depends_on_the_version():
    document = loads(SETTINGS + " { ConstraintIterations: u16 = 5 }")
    assert [finding.code for finding in validate(document, "16.6")] == ["wrong-wire-type"]


def test_two_forms_of_one_parameter_need_the_version():
    with pytest.raises(RigformError, match="--from-version"):
        migrate(chain(StiffnessStart=0.2, AnimPoseStiffnessStart=0.9), "latest")


@pytest.mark.parametrize(
    ("document", "version", "code"),
    [
        (chain("16.20", DampingStart=0.2), "16.22", "comes-into-effect"),
        (chain(Damping=ramp(1, 0, 1) | {"UseCurve": False}), "16.13", "dropped"),
        (chain(Envelope=ramp(1, 0, 1) | {"UseCurve": False}), "16.8", "dropped"),
    ],
)
def test_what_was_dead_does_not_wake_or_vanish_without_a_warning(document, version, code):
    assert [finding.code for finding in migrate(document, version).findings if finding.severity == "warning"] == [code]
