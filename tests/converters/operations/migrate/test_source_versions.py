"""A source version that the user names changes no data twice, and none that shows itself to be newer."""

from itertools import pairwise

import pytest

from rigform.converters import Workspace, dumps, loads, migrate
from rigform.schemas import Document
from rigform.schemas.truck.releases import between
from tests.converters.league.histories import history, revision, write_json
from tests.converters.truck.support import body_text, read
from tests.support import refusal

BAR = "CharacterHealthBarDataRecord"
CLASSES = history(
    "16.16",
    **{BAR: {"unitHealthBarStyle": revision("U8", default=0), "late": revision("U8", "16.16-", default=0)}},
    Lamp={
        "late": revision("U8", "16.16-", default=0),
        "size": revision("F32", default=0),
    },
    Torch={
        "late": revision("U8", "16.16-", default=0),
        "glow": [revision("U8", "15.2-15.2", default=1), revision("U8", "15.4-", default=2)],
    },
)
CHANGES = [
    {"version": "15.4", "type": "Lamp", "change": "size", "scale": 0.5},
]


@pytest.fixture
def league(tmp_path):
    rules = {"rigform": 1, "kind": "league-rules", "data": {"changes": CHANGES}}
    return Workspace(
        meta_db=write_json(tmp_path / "meta.db.json", CLASSES), rules=[write_json(tmp_path / "rules.json", rules)]
    )


@pytest.mark.parametrize(
    ("kind", "old", "new", "path"),
    [
        (BAR, {"unitHealthBarStyle": 11}, {"unitHealthBarStyle": 12}, "/data/unitHealthBarStyle"),
        ("Lamp", {"size": 4.0}, {"size": 2.0}, "/data/size"),
        ("Torch", {}, {"glow": 1}, "/data"),
    ],
)
def test_league_data_that_is_newer_than_the_named_source_is_not_changed_by_it(league, kind, old, new, path):
    def values(version, data):
        result = league.migrate(Document(kind, version, data), "16.16", from_version="15.2").document.data
        return {key: value for key, value in result.items() if key != "$types"}

    assert values(None, old) == new
    error = refusal(values, None, old | {"late": 1})
    assert (error.code, error.path) == ("version-needed", path)
    assert "and not 15.2. Leave out --from-version" in error.message
    assert values("15.2", old | {"late": 1}) == new | {"late": 1}


def test_newer_league_data_passes_where_nothing_rests_on_the_source(league):
    result = league.migrate(Document(BAR, None, {"unitHealthBarStyle": 3, "late": 1}), "16.16", from_version="15.2")
    assert (result.document.data["unitHealthBarStyle"], result.document.version) == (3, "16.16")


@pytest.mark.parametrize(("style", "version"), [(11, None), (12, "16.16")])
def test_league_data_that_waits_for_a_source_gets_no_version(league, style, version):
    assert league.migrate(Document(BAR, None, {"unitHealthBarStyle": style}), "16.16").document.version == version


@pytest.mark.parametrize(("wheels", "source", "target"), [("wheelsSettings", "0.2", "0.3"), ("wheels", "0.3", "0.2")])
def test_a_motorcycle_does_not_get_the_lean_of_a_dialect_that_it_is_not_in(wheels, source, target):
    def vehicle(kind, version=None):
        document = Document("jolt-vehicle", version, {"type": kind, "vehicle": {wheels: [{}, {}]}})
        return migrate(document, target, from_version=source).document.data["vehicle"]

    assert refusal(vehicle, "motorcycle").code == "version-needed"
    assert "maxLeanAngle" in vehicle("motorcycle", source)
    assert vehicle("wheeled")[wheels] == [{}, {}]


SHOCK = "shocks\n0,1,1000,10,0.1,0.1,1,l"


def test_a_truck_with_a_later_keyword_is_not_repaired_for_an_earlier_release():
    error = refusal(migrate, read(f"{SHOCK}\nflares3"), "latest", from_version="0.4.7")
    assert (error.code, error.line) == ("version-needed", 4)
    for text, result in (
        (f"{SHOCK}\nshocks3", f"{SHOCK[:-1]}L\nshocks3"),
        ("end\nflares3\n0,1,2,0,0,0", "end\n;flares3\n;0,1,2,0,0,0"),
    ):
        assert body_text(migrate(read(text), "latest", from_version="0.4.0").document).endswith(result)


@pytest.mark.parametrize(("text", "version"), [(SHOCK, None), (SHOCK[:-2], "2026.01")])
def test_a_truck_that_waits_for_a_source_gets_no_version(text, version):
    assert migrate(read(text), "latest").document.version == version


def test_a_second_run_from_an_old_release_keeps_a_hull_afloat():
    once = dumps(migrate(read("submesh\ncab\n0,1,2,D\n0,1,2,S\nend"), "latest", from_version="0.4.0").document)
    assert once.endswith(b"0,1,2,D\n0,1,2,D\nend\n")
    assert dumps(migrate(loads(once), "latest", from_version="0.4.0").document) == once


def test_going_down_in_one_go_wakes_nothing_that_single_steps_take_out():
    def live_lines(*releases):
        document = read("SlopeBrake 10, 5, 12\nsubmesh\ncab\n0,1,2,u\n0,1,2,S\nend")
        for source, target in pairwise(releases):
            document = migrate(loads(dumps(document)), target, from_version=source).document
        return [line for line in body_text(document).splitlines() if not line.startswith(";")]

    expected = ["fileformatversion 3", "submesh", "cab", "0,1,2,c", "0,1,2,D", "end"]
    assert live_lines("2026.01", "0.4.0") == live_lines(*reversed(between("0.4.0", "2026.01"))) == expected
