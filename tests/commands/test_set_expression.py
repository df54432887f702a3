"""`set --expr`, on every sort of kind."""

import json
from pathlib import Path

import pytest

from tests.support import SAMPLES, run, write

KINDS = ("--kinds", SAMPLES / "weapon.kind.yaml")


@pytest.fixture(autouse=True)
def _in_a_folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)


def computed(name, content, selector, expression, *flags):
    write({name: content})
    result = run("set", selector, expression, "--expr", name, "--in-place", "--report", "json", *flags)
    return result.status, [one["code"] for one in result.findings], Path(name).read_bytes()


@pytest.mark.parametrize(
    ("old", "new"),
    [(b"reach: 1.1  # far\n", b"reach: 1.32  # far\n"), (b"", b"reach: 1.8\n")],
    ids=["given", "default"],
)
def test_a_users_kind(old, new):
    head = b"format: 3\nname: Axe\n"
    assert computed("a.weapon.yaml", head + old, "Weapon.reach", "value * 1.2", *KINDS) == (0, ["edited"], head + new)


def test_every_value_is_computed_from_the_data_as_it_was():
    assert computed("a.json", b'{"a": 1,  "b": 2}', "*.*", "a + b - value")[::2] == (0, b'{"a": 2,  "b": 1}')


def test_an_object_that_lacks_a_name_is_left_alone():
    old, new = b'[{"a": 1, "b": 2}, {"a": 1}]', b'[{"a": 2, "b": 2}, {"a": 1}]'
    assert computed("a.json", old, "*.a", "b") == (0, ["not-examined", "edited"], new)


def test_a_trucks_nodes():
    truck = b"Cart\nnodes\n0, 1, 0.5, 0\n1, 2, 0.25, 1 ;tip\n"
    expected = truck.replace(b"0.5,", b"1.5,").replace(b"0.25", b"2.25")
    assert computed("a.truck", truck, "nodes.y", "value + x") == (0, ["edited", "edited"], expected)


def test_leagues_colours():
    text = b'#PROP_text\ntype: string = "PROP"\nversion: u32 = 3\nlinked: list[string] = {}\nentries: map[hash,embed] = {\n'
    text += (
        b'    "a" = Glow {\n        color: vec4 = { 1, 0, 0, 0.5 }\n        tint: rgba = { 255, 0, 0, 9 }\n    }\n}\n'
    )
    assert computed("a.rito", text, "Glow.color", "hue(value, 120)")[2] == text.replace(
        b"1, 0, 0, 0.5", b"0, 1, 0, 0.5"
    )
    assert computed("a.rito", text, "Glow.tint", "hue(value, 240)")[2] == text.replace(b"255, 0, 0", b"0, 0, 255")


@pytest.mark.parametrize(
    ("expression", "status", "code"),
    [
        ("value *", 2, "bad-value"),
        ("raech * 2", 2, "bad-value"),
        ("value / 0", 1, "bad-value"),
        ("0 - value", 1, "out-of-range"),
        ("name", 1, "wrong-type"),
    ],
)
def test_a_bad_expression_or_result_changes_nothing(expression, status, code):
    content = json.dumps({"format": 3, "name": "Axe", "reach": 2}).encode()
    assert computed("a.weapon.json", content, "Weapon.reach", expression, *KINDS) == (status, [code], content)


def test_a_value_keeps_its_tag():
    assert computed("a.yaml", b"a: !m 2\n", "/a", "value * 2") == (0, ["edited"], b"a: !m 4\n")
