"""TOML: its values, their places, and edits that leave every other byte alone."""

import codecs
from pathlib import Path

import pytest

from rigform.converters import dumps, loads
from rigform.schemas import Document
from rigform.schemas.core.document import origin_of
from tests.support import SAMPLES, refusal, run, write

TEXT = """\
title = 'a # b'  # one
"x.y".z = 0x1f
[[wave]]
at = [1, {t.u = 2.50}]
[other]
[wave.boss]
say = \"\"\"
[not] = "a table\"\"\"\"
"""


@pytest.fixture(autouse=True)
def _in_a_folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)


def test_values_are_read_and_the_text_comes_back():
    document = loads(raw := codecs.BOM_UTF8 + TEXT.replace("\n", "\r\n").encode())
    wave = {"at": [1, {"t": {"u": 2.5}}], "boss": {"say": '[not] = "a table"'}}
    assert document == Document("data", None, {"title": "a # b", "x.y": {"z": 31}, "wave": [wave], "other": {}})
    assert dumps(document) == raw


@pytest.mark.parametrize(
    ("path", "text"),
    [
        ("/title", "'a # b'"),
        ("/x.y", '"x.y"'),
        ("/x.y/z", "0x1f"),
        ("/wave/0", "[[wave]]"),
        ("/wave/0/at/1/t/u", "2.50"),
        ("/wave/0/boss", "boss"),
    ],
)
def test_a_value_and_its_place_lead_to_each_other(path, text):
    source = origin_of(loads(TEXT)).source
    start, end = source.span(f"/data{path}")
    assert (TEXT[start:end], source.path_at(start)) == (text, f"/data{path}")


def test_fresh_text_keeps_the_order_of_keys():
    data = {"a": {"b": {"c": 1}}, "rows": [{"x": 1}], "é": "\x7f", "t": {"u": {"v": []}}, "w": [{}, {"x": {"y": 1}}]}
    text = dumps(Document("data", None, data), "toml").decode()
    assert text == (
        'a.b = {c = 1}\nrows = [\n  {x = 1},\n]\n"é" = "\\u007f"\n\n[t.u]\nv = []\n\n[[w]]\n\n[[w]]\n\n[w.x]\ny = 1\n'
    )
    assert repr(loads(text).data) == repr(data)


@pytest.mark.parametrize(("text", "code", "path"), [('{"a": [null]}', "loss", "/a/0"), ("[1]", "unwritable", "")])
def test_what_toml_lacks_is_refused(text, code, path):
    finding = refusal(dumps, loads(text, form="json"), "toml")
    assert (finding.code, finding.path) == (code, path)


@pytest.mark.parametrize(
    ("text", "code"),
    [("a = 1 # c", "comments-dropped"), ("a = 1e-400", "not-kept")],
)
def test_a_conversion_says_what_it_does_not_keep(text, code):
    findings = []
    dumps(loads(text), "json", on_finding=findings.append)
    assert [finding.code for finding in findings if finding.code != "became-text"] == [code]


@pytest.mark.parametrize(
    ("text", "code", "cause"),
    [
        ("a = 1\na = 2\nb = 3", "repeated-key", "a = 2"),
        ("[a]\n[a]\n", "repeated-key", "[a]"),
        ("a = 1\nb = {c = 1, c = 2}\n", "repeated-key", "again"),
        ("a = 1\nb = 1,5\n", "bad-syntax", "decimal comma"),
        ("a = 1\nb = 1\rc = 2\r", "bad-syntax", "CR alone"),
        ("a = 1\nb =\xa01\n", "bad-syntax", "no-break space"),
        ("a = 1\nb = \u201cx\u201d\n", "bad-syntax", "typographic quote"),
        ("a = 1\nb = [\n", "bad-syntax", "end of the file"),
    ],
)
def test_a_fault_names_its_line(text, code, cause):
    finding = refusal(loads, text, form="toml")
    assert (finding.code, finding.line, cause in finding.message) == (code, 2, True)


@pytest.mark.parametrize(
    ("old", "statement", "new", "removed"),
    [
        ("a  =  'x' # c\r\nb = 1_0", "d['a'] = 'y'", "a  =  'y' # c\r\nb = 1_0", 0),
        ("[t]\r\n  a=1 # c", "d['t']['b c'] = 2", '[t]\r\n  a=1 # c\r\n  "b c"=2', 0),
        ("# above\na = 1 # c\nb = 2\n", "del d['a']", "# above\nb = 2\n", 1),
        ("# top\n\n# on t\n[t]\n", "d['a'] = 1", "# top\n\na = 1\n# on t\n[t]\n", 0),
        ("a.b = 1\nc = 2\n", "d['a']['d'] = {'e': 3}", "a.b = 1\na.d = {e = 3}\nc = 2\n", 0),
        ("a.b = 1\n", "d['a'].clear()", "a = {}\n", 0),
        ("x = 1\n\n[a.b]\n", "d['a']['c'] = 1", "x = 1\n\n[a]\nc = 1\n\n[a.b]\n", 0),
        ("[a]\nx = 1\n\n[b]\n", "d['a']['t'] = {'y': 2}", "[a]\nx = 1\n\n[a.t]\ny = 2\n\n[b]\n", 0),
        ("[a]\n\n[b]\n# c\nx = 1\n\n[c]\n\n[b.d]\n", "del d['b']", "[a]\n\n[c]\n", 1),
        ("[a]\nx = 1\n[b]\n[a.c]\n", "d['z'] = d.pop('a'); d['b'] = d.pop('b')", "[z]\nx = 1\n[b]\n[z.c]\n", 0),
        ("[[a]]\n[a.s]\n[b]\n", "d['a'].append({'x': 1})", "[[a]]\n[a.s]\n\n[[a]]\nx = 1\n[b]\n", 0),
        ("[[a]]\nx = 1\n\n[[a]]\nx = 2\n", "del d['a'][1]", "[[a]]\nx = 1\n", 0),
        ("[[a]]\nx = 1\n", "d['a'].append(2)", "a = [{x = 1}, 2]\n", 0),
        ("a = { b.c = 1, d = 2 }", "d['a']['b']['e'] = 3; del d['a']['d']", "a = { b.c = 1, b.e = 3 }", 0),
        ("a = [\n    1, # c\n]\n", "d['a'].append({'b': [{}]})", "a = [\n    1, # c\n    {b = [{}]},\n]\n", 0),
        ("", "d['t'] = {'a': 1}", "[t]\na = 1\n", 0),
    ],
)
def test_an_edit_leaves_every_other_byte(old, statement, new, removed):
    document, findings = loads(old, form="toml"), []
    exec(statement, {"d": document.data})
    assert dumps(document, on_finding=findings.append).decode() == new
    assert [finding.code for finding in findings] == ["comment-removed"] * removed


def test_a_migration_keeps_every_comment():
    write(
        {"a.weapon.toml": b"format = \"1\"\r\nname = 'Axe'\r\ncursed = false # no\r\nreach = 200 # cm\r\ndmg = 4\r\n"}
    )
    assert (
        run(
            "migrate", "a.weapon.toml", "--kinds", SAMPLES / "weapon.kind.yaml", "--to-version", "3", "--in-place"
        ).status
        == 0
    )
    new = b"format = \"3\"\r\nname = 'Axe'\r\n# no\r\nreach = 2 # cm\r\n\r\n[stats]\r\ndamage = 4\r\n"
    assert Path("a.weapon.toml").read_bytes() == new


def test_null_alone_is_refused_even_where_losses_are_allowed():
    result = run("convert", "-", "--from", "json", "--to", "toml", "--envelope", "--allow-loss", stdin="null")
    assert (result.status, result.stdout, "error[unwritable]" in result.stderr) == (1, b"", True)


def test_a_folder_run_passes_over_settings():
    write({f"mod/{name}.toml": b"a = 1\n" for name in ("pyproject", "rigform", "level")})
    assert run("convert", "mod", "--kind", "data", "--to", "json", "-o", "out").status == 0
    assert [path.name for path in Path("out").iterdir()] == ["level.json"]
