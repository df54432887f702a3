"""Plain data and users' kinds keep the values that JSON lacks."""

import json
import math
from datetime import date
from pathlib import Path

import msgpack
import pytest

from rigform.converters import Workspace, diff, dumps, loads, select
from rigform.schemas import Document, Extension, Tagged
from tests.converters.kinds.support import NUMBER, TEXT, migrated, record, ref, write_kind
from tests.support import ROOT, refusal, run

CASES = ROOT / "tests/cases"
TYPED, ITEM_KIND = CASES / "typed.item.yaml", CASES / "item.kind.yaml"
ODD = """\
n: 1
far: -.inf
odd: .nan
raw: !!binary aGk=
keys: {1: a, 2.5: b, false: c, null: d, 007: e}
secret: !vault x
unit: !unit
  hp: 3
  list: !!set {a: }
"""


@pytest.fixture(autouse=True)
def in_a_folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)


def yaml(text):
    return loads(text, form="yaml")


def said(findings):
    return [(one["code"], one["severity"], one["path"]) for one in findings]


def written(document, form, **options):
    findings = []
    content = dumps(document, form, on_finding=findings.append, **options)
    return content, [(one.code, one.path) for one in findings]


def test_a_kind_says_which_unquoted_scalars_are_text():
    data = Workspace(kinds=[ITEM_KIND]).load(TYPED).data
    assert data == {"id": "007", "label": 1.1, "range": math.inf, "mode": 755, "loot": {1: "a", 2: "b"}}


def test_a_schema_says_so_too():
    Path("a.yaml").write_text("id: 007\nmode: 0755\nn: 08\n")
    Path("s.json").write_text(json.dumps({"properties": {"id": TEXT}}))
    result = run("validate", "a.yaml", "--schema", "s.json", "--report", "json")
    assert [one["message"] for one in result.findings] == [
        "0755 is read as 755, and may mean the octal number 493 of YAML 1.1",
        "08 is read as 8, and may mean the text '08'",
    ]


def test_infinity_into_json_is_a_loss():
    call = "convert", TYPED, "--kinds", ITEM_KIND, "-o", "t.item.json", "--report", "json"
    refused = run(*call)
    assert (refused.status, said(refused.findings)) == (1, [("loss", "error", "/range")])
    assert not Path("t.item.json").exists()
    assert sorted(said(run(*call, "--allow-loss").findings)) == [
        ("became-text", "warning", "/loot/1"),
        ("leading-zero", "warning", "/mode"),
        ("loss", "warning", "/range"),
    ]
    data = {"format": 1, "id": "007", "label": 1.1, "range": "inf", "mode": 755, "loot": {"1": "a", "2": "b"}}
    assert json.loads(Path("t.item.json").read_text()) == data


def test_yaml_to_yaml_keeps_what_programs_read_in_different_ways():
    assert run("convert", TYPED, "--kinds", ITEM_KIND, "-o", "t.item.yaml").status == 0
    assert Path("t.item.yaml").read_bytes() == TYPED.read_bytes()


def test_yaml_has_them_and_writes_them_afresh():
    data = {
        "n": 1,
        "far": -math.inf,
        "odd": math.nan,
        "raw": b"hi",
        "keys": {1: "a", 2.5: "b", False: "c", None: "d", "007": "e"},
        "secret": Tagged("!vault", "x"),
        "unit": Tagged("!unit", {"hp": 3, "list": Tagged("tag:yaml.org,2002:set", {"a": None})}),
    }
    assert repr(yaml(ODD).data) == repr(data)
    assert repr(yaml(dumps(Document("data", None, data), "yaml")).data) == repr(data)


def test_each_is_a_loss_in_json_but_a_whole_number_key():
    content, findings = written(yaml(ODD), "json", allow_loss=True)
    lost = "/far /odd /raw /keys/2.5 /keys/false /keys/null /secret /unit/list /unit".split()
    assert sorted(findings) == sorted([("became-text", "/keys/1"), *(("loss", path) for path in lost)])
    assert json.loads(content) == {
        "n": 1,
        "far": "-inf",
        "odd": "nan",
        "raw": "aGk=",
        "keys": {"1": "a", "2.5": "b", "false": "c", "null": "d", "007": "e"},
        "secret": "x",
        "unit": {"hp": 3, "list": {"a": None}},
    }


def test_a_date_becomes_text():
    content, findings = written(Document("data", None, [date(2020, 1, 2)]), "json")
    assert (content, findings) == (b'["2020-01-02"]\n', [("became-text", "/0")])


@pytest.mark.parametrize(
    ("pointer", "value", "old", "new"),
    [
        ("/n", "2", "n: 1", "n: 2"),
        ("/n", ".inf", "n: 1", "n: .inf"),
        ("/n", "!cm {7: x}", "n: 1", "n: !cm {7: x}"),
        ("/keys/1", "z", "1: a", "1: z"),
        ("/keys/false", "z", "false: c", "false: z"),
        ("/keys/null", "z", "null: d", "null: z"),
        ("/unit/hp", "4", "hp: 3", "hp: 4"),
        ("/secret", "!other z", "!vault x", "!other z"),
        ("/raw", "0", "!!binary aGk=", "0"),
    ],
)
def test_an_edit_leaves_the_rest(pointer, value, old, new):
    Path("a.yaml").write_text(ODD)
    assert run("set", pointer, value, "a.yaml", "--in-place").status == 0
    assert Path("a.yaml").read_text() == ODD.replace(old, new)


def test_a_new_key_among_whole_numbers_is_one():
    Path("a.yaml").write_text("1: a\n2: b\n")
    assert run("set", "/3", "c", "a.yaml", "--in-place").status == 0
    assert run("remove", "/1", "a.yaml", "--in-place").status == 0
    assert Path("a.yaml").read_text() == "2: b\n3: c\n"


def test_only_a_new_value_is_held_against_the_form():
    Path("a.json").write_text('{"a": NaN, "b": 1}')
    assert run("set", "/b", "2", "a.json", "--in-place").status == 0
    refused = run("set", "/b", ".inf", "a.json", "--in-place", "--report", "json")
    assert said(refused.findings) == [("loss", "error", "/b")]
    assert Path("a.json").read_text() == '{"a": NaN, "b": 2}'


def test_find_and_diff_print_them():
    Path("a.yaml").write_text(ODD)
    assert (
        run("find", "/unit", "a.yaml").text == 'a.yaml:7: unit: !unit {"hp": 3, "list": !!set {"a": null}} (at /unit)\n'
    )
    changed = yaml(ODD.replace("aGk=", "aG8=").replace("2.5: b", "2.5: .nan").replace("hp: 3", "hp: 4"))
    assert list(map(str, diff(yaml(ODD), changed))) == [
        'changed /raw: !!binary "aGk=" -> !!binary "aG8="',
        'changed /keys/2.5: "b" -> .nan',
        "changed /unit/hp: 3 -> 4",
    ]


def test_a_migration_reaches_below_tags_and_number_keys():
    schema = record(units={"additionalProperties": ref("Unit")}, far=NUMBER)
    change = {"type": "Unit", "rename": "hp", "to": "health"}
    kind = write_kind(schema, change, defs={"Unit": record(health=NUMBER)}, files=["*.thing.*"])
    text = "far: .nan\nunits:\n  1: !boss {hp: .inf}\n  2: {hp: 2}\n"
    Path("a.thing.yaml").write_text(text)
    result = run("migrate", "a.thing.yaml", "--kinds", kind, "--from-version", "1", "--to-version", "2", "--in-place")
    assert (result.status, Path("a.thing.yaml").read_text()) == (0, text.replace("hp", "health"))


def test_a_number_that_the_file_had_as_a_name_stays_one_without_a_loss():
    change = {"move": "far", "to": "box.far"}
    kind = write_kind(record(box=record(far=NUMBER)), change, files=["*.thing.*"], **{"version-field": "v"})
    Path("a.thing.json").write_text('{"v": 1, "far": "inf"}')
    assert run("convert", "a.thing.json", "--kinds", kind, "-o", "b.thing.json").status == 0
    assert run("migrate", "b.thing.json", "--kinds", kind, "--to-version", "2", "--in-place").status == 0
    assert json.loads(Path("b.thing.json").read_text()) == {"v": 2, "box": {"far": "inf"}}


def test_msgpack_keeps_number_keys_bytes_and_extensions():
    def packed(count):
        return msgpack.packb({1: count, b"k": b"\xff", "e": msgpack.ExtType(5, b"x"), "t": [msgpack.Timestamp(9)]})

    document = loads(packed(1), form="msgpack")
    assert document.data == {1: 1, b"k": b"\xff", "e": Extension(5, b"x"), "t": [Extension(-1, b"\0\0\0\t")]}
    select(document, "/1")[0].set(2)
    assert dumps(document) == packed(2)


def test_an_alias_as_a_key_stays_when_its_anchor_changes():
    document = yaml("name: &n foo\n*n : 1\n")
    assert document.data == {"name": "foo", "foo": 1}
    document.data["name"] = "bar"
    assert written(document, "yaml") == (b"name: &n bar\nfoo : 1\n", [("alias-expanded", "/foo")])


@pytest.mark.parametrize(
    ("content", "form", "code"),
    [
        ("{1: a, '1': b}", "yaml", "repeated-key"),
        ("{1: a, true: b}", "yaml", "repeated-key"),
        ("? [a]\n: b", "yaml", "wrong-type"),
        ("a: !!binary '?'", "yaml", "wrong-type"),
        ("[!a, b]", "yaml", "bad-syntax"),
        ("a: " + "!t [" * 200 + "]" * 200, "yaml", "too-deep"),
        ("".join(f"- &a{n} !t [{f'*a{n - 1}, ' * 9 * bool(n)}]\n" for n in range(9)), "yaml", "too-large"),
        (msgpack.packb({1: 0, "1": 0}), "msgpack", "repeated-key"),
        (msgpack.packb({(1,): 0}), "msgpack", "wrong-type"),
        ("rigform: 1\nkind: truck\ndata: {title: !x y}", "yaml", "wrong-type"),
    ],
    ids=range(10),
)
def test_what_cannot_be_kept_is_refused(content, form, code):
    assert refusal(loads, content, form=form).code == code


@pytest.mark.parametrize(
    ("old", "new"),
    [(math.inf, -math.inf), (Tagged("!cm", 4), Tagged("!cm", -2)), ([Tagged("!cm", 4)], [Tagged("!cm", -2)])],
)
def test_a_scale_reaches_infinity_and_through_tags(old, new):
    field = {"anyOf": [NUMBER, {"type": "array", "items": NUMBER}]}
    kind = write_kind(record(a=field), {"change": "a", "was": field, "scale": -0.5})
    assert migrated(kind, {"a": old}, "1", "2") == ({"a": new}, ["converted"])
