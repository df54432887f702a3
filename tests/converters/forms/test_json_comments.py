"""JSON may have comments and trailing commas, which edits keep."""

import pytest

from rigform.converters import dumps, loads
from tests.converters.forms.test_splicing import edited
from tests.support import refusal, run


def enveloped(text):
    return '{"rigform": 1, "kind": "jolt-vehicle", "data": {"vehicle": {}, "a":\n' + text + "}}"


@pytest.mark.parametrize(
    ("text", "value"),
    [
        ("[1, // one\n 2 /* two, */ , ]", [1, 2]),
        ('{/**/"b"/*:*/:/*"*/"//",\r\n}', {"b": "//"}),
        ('["/*", "\\"//", ",]", "*/",] // "\n', ["/*", '"//', ",]", "*/"]),
        ("[[1,],/*/ */]", [[1]]),
    ],
)
def test_comments_and_trailing_commas_are_no_data(text, value):
    assert loads(enveloped(text)).data["a"] == value


@pytest.mark.parametrize(
    ("text", "code", "line"),
    [
        ("[,]", "bad-syntax", 2),
        ("{/**/,}", "bad-syntax", 2),
        ("[1,,]", "bad-syntax", 2),
        ("[1/**/2]", "bad-syntax", 2),
        ("/*\n\n*/ [1 2]", "bad-syntax", 4),
        ('// "b": {\n{"b": 1,\n"b": 2}', "repeated-key", 4),
    ],
)
def test_a_fault_keeps_its_line(text, code, line):
    finding = refusal(loads, enveloped(text))
    assert (finding.code, finding.line) == (code, line)


@pytest.mark.parametrize(
    ("old", "statement", "new", "removed"),
    [
        ("[1 /* c */, 2,]", "d['a'][0] = 3", "[3 /* c */, 2,]", 0),
        ("[\n  1 // c\n]", "d['a'].append(2)", "[\n  1, // c\n  2\n]", 0),
        ("[\n  1,\n]", "d['a'].append(2)", "[\n  1,\n  2,\n]", 0),
        ("[\n  1 /* c\n  d */\n]", "d['a'].append(2)", "[\n  1, /* c\n  d */\n  2\n]", 0),
        ("[\n  /* c\n  d */\n  2\n]", "d['a'].insert(0, 1)", "[\n  1,\n  /* c\n  d */\n  2\n]", 0),
        ("[\n  1 /* c */,\n  2 // d\n]", "del d['a'][1]", "[\n  1 /* c */\n]", 1),
        ("[\n  // c\n  1, /* d\n  */\n  2\n]", "del d['a'][0]", "[\n  // c\n  2\n]", 1),
        ("[\n  // c\n  1\n]", "d['a'].clear()", "[\n  // c\n]", 0),
        ("{\n  // c\n}", "d['a'].update(b=1, c=2)", '{\n  // c\n  "b": 1,\n  "c": 2\n}', 0),
        ("[/* c */]", "d['a'].append(1)", "[/* c */1]", 0),
        ("[1, /* c */ 2]", "d['a'] = 0", "0", 1),
    ],
)
def test_an_edit_keeps_comments_or_names_them(old, statement, new, removed):
    findings = []
    assert edited(enveloped(old), statement, findings) == enveloped(new)
    assert [finding.code for finding in findings] == ["comment-removed"] * removed


@pytest.mark.parametrize(("text", "codes"), [("1 /* c */", ["comments-dropped"]), ('["//",]', [])])
def test_another_form_says_that_it_drops_comments(text, codes):
    findings = []
    dumps(loads(enveloped(text)), "yaml", on_finding=findings.append)
    assert [finding.code for finding in findings] == codes


def test_a_folder_run_finds_an_envelope_among_comments(tmp_path):
    text = '// a\n{ // b\n  "rigform": 1 /* c */, "kind": "jolt-vehicle", "data": {"vehicle": {}}}'
    (tmp_path / "car.jsonc").write_text(text)
    assert run("convert", tmp_path, "--to", "yaml", "-o", tmp_path / "out").status == 0
    assert (tmp_path / "out/car.yaml").read_text() == "rigform: 1\nkind: jolt-vehicle\ndata:\n  vehicle: {}\n"


@pytest.mark.parametrize(
    ("name", "text", "codes"),
    [("b.json", "[1]\n", ["comments-dropped"]), ("b.jsonc", "[1,] // c", []), ("a.json", "[1,] // c", [])],
)
def test_convert_keeps_comments_only_where_the_name_allows_them(tmp_path, name, text, codes):
    (tmp_path / "a.json").write_text("[1,] // c")
    findings = run("convert", tmp_path / "a.json", "-o", tmp_path / name, "--report", "json").findings
    assert ((tmp_path / name).read_text(), [one["code"] for one in findings]) == (text, codes)
