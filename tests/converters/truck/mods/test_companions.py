"""Add-on parts, skins and tuneups."""

from pathlib import Path

import pytest
from hypothesis import example, given, settings
from hypothesis import strategies as st

from rigform.converters import dumps, load, loads, select
from rigform.schemas import validate
from tests.converters.truck.mods.support import GUID, MOD, check_zip, said
from tests.properties import check_reading
from tests.support import ROOT, refusal, run, write

STORED = {
    kind: (ROOT / f"tests/stored/format-1/{kind}.{kind}").read_bytes() for kind in ("addonpart", "skin", "tuneup")
}
PROP = "0,1,2, 0,0,0, 0,0,0, "
PART = f'addonpart_guid "{GUID.upper()}"\n'


def record(*lines, guid=GUID):
    return "\n".join(["Name", "{", f"guid = {guid}", *lines, "}", ""])


@pytest.mark.slow
@pytest.mark.parametrize("kind", STORED)
def test_any_text_comes_back_the_same(kind):
    scraps = st.sampled_from(
        [*STORED[kind].splitlines(True), *(bytes([one]) for one in b'\r\n\t "{},;=/-1e.\xe9'), b"true"]
    )

    @settings(max_examples=150, deadline=None, derandomize=True, database=None)
    @given(st.lists(scraps, max_size=12).map(b"".join))
    @example(b"Name\n// why\n{\t")
    def check(raw):
        check_reading(raw, kind)
        if raw.strip():
            assert dumps(document := loads(raw, form=kind)) == raw
            assert loads(dumps(loads(dumps(document, "json")), kind), form=kind).data["body"] == document.data["body"]

    check()


@pytest.mark.parametrize(
    ("kind", "command", "old", "new"),
    [
        ("addonpart", ["set", "addonpart_guid.guid", "7"], b"stored-guid ;", b'"7" ;'),
        ("addonpart", ["set", "addonpart_tweak_node.y", "2"], b"0.50  1.25 ", b"0.50  2 "),
        ("addonpart", ["set", "addonpart_tweak_wheel.rim_radius", "1"], b"l 0.4", b"l 0.4, 1.0"),
        ("addonpart", ["set", "flexbodies.mesh", "true bar.mesh"], b" bar.mesh", b' "true bar.mesh"'),
        ("addonpart", ["set", "forset.ranges", "[[1, 2]]"], b"0-3, 7", b"1-2"),
        ("addonpart", ["remove", "flares2.size"], b"2, 0, 0.5", b"2, 0"),
        ("skin", ["set", "guid.guid", "new"], b"stored-guid", b"new"),
        ("skin", ["set", "record.name", "Blue", "--where", "name=Red"], b"Red", b"Blue"),
        ("skin", ["set", "description.description", "Dull"], b"Bright", b"Dull"),
        ("skin", ["remove", "preview"], b"\tpreview = red-mini.png\n", b""),
        ("tuneup", ["set", "/data/body/0/rows/-", "{keyword: name, name: A}"], b"}", b"\tname = A\n}"),
    ],
)
def test_an_edit_leaves_the_other_bytes(kind, command, old, new):
    write({f"a.{kind}": STORED[kind]})
    assert run(*command, f"a.{kind}", "--in-place").status == 0
    assert Path(f"a.{kind}").read_bytes() == STORED[kind].replace(old, new) != STORED[kind]


@pytest.mark.parametrize(
    ("kind", "selector", "value", "cause"),
    [
        ("skin", "description.description", "a, b", "as something else"),
        ("addonpart", "addonpart_name.name", 'a "b"', "as something else"),
        ("addonpart", "flares2.material", "glow", "size must be given too"),
    ],
)
def test_a_value_that_would_not_read_back_is_refused(kind, selector, value, cause):
    write({f"a.{kind}": STORED[kind]})
    result = run("set", selector, value, f"a.{kind}", "--in-place")
    assert (result.status, cause in result.stderr, Path(f"a.{kind}").read_bytes()) == (1, True, STORED[kind])


def test_a_letter_that_the_encoding_lacks_is_refused():
    document = loads(record("name = caf\xe9").encode("latin-1"), form="skin")
    select(document, "name.name")[0].set("\u20ac")
    assert refusal(dumps, document).line == 4


@pytest.mark.parametrize(
    ("kind", "text", "expected"),
    [
        ("addonpart", "addonpart_name Roof lamps", ("ignored-text", "warning", 1)),
        ("addonpart", "addonpart_unwanted_prob 1", ("line-skipped", "warning", 1)),
        ("addonpart", "Addonpart_unwanted_prop 1", ("line-skipped", "warning", 1)),
        ("addonpart", "addonpart_unwanted_prop 1.0", ("bad-argument", "error", 1)),
        ("addonpart", 'addonpart_tweak_wheel 0 "" "" l 1', ("bad-argument", "warning", 1)),
        ("addonpart", "addonpart_tweak_node 1 0 0", ("too-few-arguments", "error", 1)),
        ("addonpart", f"{PROP}a.mesh", ("line-skipped", "warning", 1)),
        ("addonpart", f"PROPS\n{PROP}truecolor.mesh", ("bad-argument", "error", 2)),
        ("addonpart", f"props\n{PROP}a.mesh ;fine\nend", ("line-skipped", "note", 3)),
        ("addonpart", f"flexbodies\n{PROP}a.mesh", ("no-forset", "error", 2)),
        ("addonpart", f'flexbodies\n{PROP}a.mesh\n;why\n"forset 1"\n"forset 2"', ("no-target", "error", 5)),
        ("addonpart", "managedmaterials\nm mesh_standard a.dds ;why", ("comment-as-argument", "warning", 2)),
        ("addonpart", "managedmaterials\nm mesh_standart a.dds", ("bad-material-type", "error", 2)),
        ("addonpart", "\ufeff;why", ("wrong-encoding", "warning", 1)),
        ("skin", record("replaceTexture = a.dds b.dds"), ("line-skipped", "warning", 4)),
        ("skin", record("author_name = A"), ("line-skipped", "warning", 4)),
        ("skin", record("preview\t = a.png"), ("line-skipped", "warning", 4)),
        ("skin", record()[:-2], ("bad-record", "warning", 1)),
        ("skin", "Other {\n}\n" + record(), ("bad-record", "error", 1)),
        ("skin", "Name\n{\n}", ("never-offered", "warning", 1)),
        ("tuneup", record("preview = ", "protected_prop = one"), ("bad-argument", "warning", 5)),
    ],
)
def test_what_the_game_skips_or_misreads(kind, text, expected):
    assert [(one.code, one.severity, one.line) for one in validate(loads(text.encode(), form=kind))] == [expected]


@pytest.mark.parametrize(
    ("name", "template", "sound", "faulty", "code"),
    [
        ("a.addonpart", "addonpart_guid %s", GUID, "other", "never-offered"),
        ("a.addonpart", PART + "addonpart_filename %s", "CART.truck", "cart.car", "never-offered"),
        ("a.addonpart", PART + "addonpart_unwanted_prop %s", 1, 2, "no-such-element"),
        ("a.addonpart", PART + "addonpart_unwanted_prop %s", 0, -1, "no-such-element"),
        ("a.addonpart", PART + 'addonpart_tweak_wheel %s ""', 3, 4, "no-such-element"),
        ("a.addonpart", PART + f'flexbodies\n{PROP}cab.mesh\n"forset 0-%s"', 40, 400, "no-such-element"),
        ("a.addonpart", PART + "addonpart_unwanted_managedmaterial %s", "paint", "Paint", "no-such-element"),
        ("a.addonpart", PART + 'addonpart_tweak_wheel 0 "" %s', "paint", "gone", "missing-asset"),
        ("a.addonpart", PART + f"props\n{PROP}%s", "cab.mesh", "gone.mesh", "missing-asset"),
        ("a.skin", record(guid="%s"), GUID.upper(), "other", "never-offered"),
        ("a.skin", record("replaceTexture = %s, paint.dds"), "glass.png", "Glass.png", "no-such-element"),
        ("a.skin", record("replaceMaterial = %s, my/glass"), "paint", "gone", "no-such-element"),
        ("a.skin", record("replaceMaterial = paint, %s"), "my/glass", "unused", "missing-asset"),
        ("a.skin", record("preview = %s"), "glass.png", "gone.png", "missing-asset"),
        ("a.tuneup", record("use_addonpart = %s"), "LAMP.addonpart", "gone.addonpart", "missing-asset"),
        ("a.tuneup", record("use_addonpart = lamp.addonpart", "force_remove_prop = %s"), 2, 3, "no-such-element"),
        (
            "a.tuneup",
            record("use_addonpart = lamp.addonpart", "%s"),
            "",
            "use_addonpart = low.addonpart",
            "part-conflict",
        ),
    ],
)
def test_a_companion_is_checked_against_its_mod(name, template, sound, faulty, code):
    low = (PART + "addonpart_tweak_node 3 0 0 0\n").encode()
    files = MOD | {"low.addonpart": low, "12UID-lamp.addonpart": low + f"props\n{PROP}beacon.mesh".encode()}
    assert check_zip(files | {name: (template % sound).encode()}) == []
    assert said(check_zip(files | {name: (template % faulty).encode()})) == [(code, "warning")]


def test_a_part_without_its_truck_says_what_was_not_checked():
    part = PART + f"addonpart_unwanted_prop 99\nprops\n{PROP}cab.mesh"
    files = {name: content for name, content in MOD.items() if name != "cart.truck"} | {"a.addonpart": part.encode()}
    assert said(check_zip(files)) == [("asset-unchecked", "note")] * 2


def test_a_mod_with_companions_goes_to_any_release():
    files = {"a.skin": record().encode(), "a.addonpart": PART.encode()}
    check_zip(files)
    assert run("migrate", "mod.zip", "--to-version", "0.4.7", "--check").status == 0
    findings = run("validate", "mod.zip", "--for-version", "0.4.7", "--report=json").findings
    assert [found["file"] for found in findings if found["code"] == "not-in-version"] == ["mod.zip/a.addonpart"]


def test_another_games_skin_is_passed_over():
    write({"in/a.skin": b"h_head,models/head.tga\n", "in/b.skin": record().encode()})
    assert (run("validate", "in", "--report=json").findings, load("in/b.skin").kind) == ([], "skin")
