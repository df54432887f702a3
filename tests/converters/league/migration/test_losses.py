"""What is said of a loss that no rule repairs, and how one kind of them is accepted."""

from pathlib import Path

import pytest

from rigform.converters import loads, migrate
from tests.converters.league.histories import history, revision, write_json
from tests.converters.league.support import text_file
from tests.support import refusal, run

OLD, NEW = "15.2-15.4", "16.16-"
GAME = history(
    "16.16",
    Unit={
        "health": revision("F32", OLD, default=0),
        "armor": revision("F32", OLD, default=0),
        "title": revision("String", OLD, default=""),
        "baseHealth": revision("F32", NEW, default=0),
        "speed": revision("F32", default=0),
        "defence": revision("Embed", NEW, holds="Defence"),
        "parts": revision("List", item="Pointer", holds="Part"),
    },
    Hero={"bases": ["Unit"]},
    Defence={"patches": NEW, "armor": revision("F32", NEW, default=0), "shield": revision("F32", NEW, default=0)},
    Part={"title": revision("String", OLD, default="")},
    Sword={"patches": OLD, "bases": ["Part"], "reach": revision("F32", OLD)},
    Blade={"patches": NEW, "bases": ["Part"], "reach": revision("F32", NEW)},
)


@pytest.fixture(autouse=True)
def _game(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    monkeypatch.setenv("RIGFORM_META_DB", str(write_json(tmp_path / "meta.db.json", GAME)))


def hero(properties):
    return loads(text_file(f'"One" = Hero {{ {properties} }}'))


@pytest.mark.parametrize(
    ("old", "new"),
    [
        ("health: f32 = 5", "baseHealth: f32 = 5"),
        ("armor: f32 = 5", "defence: embed = Defence { armor: f32 = 5 }"),
        ("parts: list[pointer] = { Sword { reach: f32 = 2 } }", "parts: list[pointer] = { Blade { reach: f32 = 2 } }"),
    ],
)
@pytest.mark.parametrize("goes_back", [False, True])
def test_the_change_that_a_loss_offers_can_be_pasted(old, new, goes_back):
    start, end, target = (hero(new), hero(old), "15.4") if goes_back else (hero(old), hero(new), "16.16")
    advice = refusal(migrate, start, target).fix
    if goes_back and "defence" in new:
        assert "--rules" not in advice  # A whole child has no one predecessor.
        return
    assert "speed" not in advice
    Path("rules.yaml").write_text("changes:\n" + advice.partition("--rules file: ")[2])
    assert migrate(start, target, rules="rules.yaml").document.data == end.data


def test_nothing_is_offered_where_nothing_of_the_type_came():
    assert refusal(migrate, hero('title: string = "a"'), "16.16").fix == "To give it up, add --accept-loss Hero.title."


@pytest.mark.parametrize("accepted", ["Hero.title", "unit.TITLE", "Unit.0x9865b509"])
def test_one_kind_of_loss_is_accepted_and_no_other(accepted):
    new, findings = migrate(hero('title: string = "a"'), "16.16", accept_loss=accepted)
    assert new.data["entries"] == hero("").data["entries"]
    assert [finding.severity for finding in findings if finding.code == "loss"] == ["warning"]
    for other in ("health: f32 = 1", 'parts: list[pointer] = { Part { title: string = "b" } }'):
        assert refusal(migrate, hero(f'title: string = "a", {other}'), "16.16", accept_loss=accepted).code == "loss"


def test_accepting_an_object_or_a_list_does_not_accept_what_is_inside():
    sword, part = (
        hero(f"parts: list[pointer] = {{ {item} }}") for item in ("Sword {}", 'Part { title: string = "b" }')
    )
    for accepted in ("Sword", "Unit.parts"):
        assert migrate(sword, "16.16", accept_loss=accepted).document.data["entries"][0]["parts"] == []
    assert refusal(migrate, part, "16.16", accept_loss=["Part", "Unit.parts", "Unit"]).code == "loss"


def test_the_command_takes_it_for_any_kind():
    Path("a.yaml").write_text(
        "rigform: 1\nkind: kind\ndata: {name: item, versions: ['1', '2'], schema: {title: Item, type: object},\n"
        "  changes: [{version: '2', type: Item, remove: x, was: {type: number}}]}"
    )
    Path("b.yaml").write_text("rigform: 1\nkind: item\nversion: '1'\ndata: {x: 1}")
    command = ("migrate", "b.yaml", "--kinds", "a.yaml", "--to-version", "2", "--accept-loss")
    assert [run(*command, kind).status for kind in ("Item.x", "Item.y", "*.*", "/data/x")] == [0, 1, 2, 2]
