"""An edit of JSON or YAML leaves every other byte alone."""

import codecs
import json
import random
import re
from copy import deepcopy

import pytest

from rigform.converters import dumps, load, loads, migrate, save
from rigform.schemas.core.document import with_origin
from tests.support import SAMPLES, refusal, run

HEAD = "rigform: 1\nkind: jolt-vehicle\ndata:\n  vehicle: {}\n"
GROUP = "rigform: 1\nkind: DynamicsJointTreeGroupData\ndata:\n"


def edited(text, statement, findings=None):
    """The statement changes `d`, the data."""
    document = loads(text)
    exec(statement, {"d": document.data})
    return dumps(deepcopy(document), on_finding=([] if findings is None else findings).append).decode()


def indented(text):
    return HEAD + "".join(f"  {line}" for line in text.splitlines(keepends=True))


@pytest.mark.parametrize(
    ("old", "statement", "new", "codes"),
    [
        ("a:   1   # c\n", "d['a'] = 2", "a:   2   # c\n", ""),
        ("a: 'x'\nb: \"x\"\nc: x", "d.update(a=\"it's\", b='z', c='no')", "a: 'it''s'\nb: \"z\"\nc: \"no\"", ""),
        ("a:\nb: 1\n", "d['a'] = 2", "a: 2\nb: 1\n", ""),
        ("a: {b}\n", "d['a']['b'] = 2", "a: {b: 2}\n", ""),
        ("a: &n !!str 1\n", "d['a'] = 2", "a: &n 2\n", ""),
        ("a: |\n  x\n\nb: 1\n", "d['a'] = 'z'", "a: z\n\nb: 1\n", ""),
        ("a: 1\n# c\nb: 2", "d['c'] = 3", "a: 1\n# c\nb: 2\nc: 3", ""),
        ("a: 1\n# c\nb: 2  # d", "del d['b']", "a: 1\n# c", "comment-removed"),
        ("a: 1  # c\n", "d['b'] = d.pop('a')", "b: 1  # c\n", ""),
        ("a:  # c\n- 1\n", "d['a'].clear()", "a: []  # c\n", ""),
        ("a:\n-   p: 'x'\n", "d['a'].append({'p': 'z', 'q': 1})", "a:\n-   p: 'x'\n-   p: 'z'\n    q: 1\n", ""),
        ("a:\n# c\n- { p: 1,q: 2 }\n", "d['a'].insert(0, {'p': 3, 'q': 4})", "a:\n- { p: 3,q: 4 }\n# c\n- { p: 1,q: 2 }\n", ""),
        ("a:\n- p: 1\n  q: 2\n", "del d['a'][0]['p']", "a:\n- q: 2\n", ""),
        ("a:\n  p: 1\nb: 1  # c\n", "d['b'] = {'q': 2}", "a:\n  p: 1\nb:  # c\n  q: 2\n", ""),
        ("a: [\n  1,  # c\n  2  # d\n]\n", "d['a'].append(3)", "a: [\n  1,  # c\n  2,  # d\n  3\n]\n", ""),
        ("a:\n- p  # c\n- q\n- r\n", "d['a'].append(d['a'].pop(0))", "a:\n- q\n- r\n- p  # c\n", ""),
        ("a: &n 1\nb: *n\n", "d['a'] = 2", "a: &n 2\nb: 1\n", "alias-expanded"),
        ("a: &n [1]\nb: *n\n", "d['b'][0] = 2", "a: &n [1]\nb: [2]\n", "alias-expanded"),
        ("a: &n 1\nb: *n\n", "d.update(a=2, b=2)", "a: &n 2\nb: *n\n", "alias-follows"),
        ("a: [&n 1]\nb: *n\n", "del d['a']", "b: 1\n", "alias-expanded"),
        ("a: &n {p: 1}\nb: {<<: *n}\n", "d['b']['p'] = 2", "a: &n {p: 1}\nb: {<<: *n, p: 2}\n", ""),
        ("a: &n {p: 1}\nb: {<<: *n}\n", "d['a']['p'] = 2", "a: &n {p: 2}\nb: {<<: *n, p: 1}\n", "alias-expanded"),
        ("a: &n {p: 1}\nb: {<<: *n}\n", "d['a']['p'] = d['b']['p'] = 2", "a: &n {p: 2}\nb: {<<: *n}\n", "alias-follows"),
        ("a: &n {p: 1}\nb: {<<: *n}\n", "d['a']['q'] = 2", "a: &n {p: 1, q: 2}\nb: {p: 1}\n", "alias-expanded"),
        ("a: &n {p: 1, q: 2}\nb: {<<: *n, p: 3}\n", "del d['b']['p']", "a: &n {p: 1, q: 2}\nb: {q: 2}\n", "alias-expanded"),
        ("body: {halfExtent: [1, 2.50, 3]}\n", "d['body']['halfExtent']['x'] = 4", "body: {halfExtent: [4, 2.50, 3]}\n", ""),
        ("body: {shape: SHAPE_BOX}\n", "d['body']['shape'] = 3", "body: {shape: SHAPE_SPHERE}\n", ""),
        ("a: {p: \"\"}\nb: {p: 'x'}\n", "d['a']['q'] = d['b']['q'] = 'z'", "a: {p: \"\", q: z}\nb: {p: 'x', q: 'z'}\n", ""),
        ("a: 1\n", "d['a'] = (float('inf'),)", "a: [inf]\n", ""),
    ],
)  # fmt: skip
def test_an_edit_of_yaml(old, statement, new, codes):
    findings = []
    assert edited(indented(old), statement, findings) == indented(new)
    assert [finding.code for finding in findings] == codes.split()
    assert all(finding.line > 4 for finding in findings)


@pytest.mark.parametrize("layout", [{}, {"indent": 4}, {"indent": "\t"}, {"separators": (",", ":")}], ids=str)
@pytest.mark.parametrize(
    "statement",
    [
        "d['a'].append({'p': [3, 4]})",
        "d['a'].insert(0, 5)",
        "del d['a']",
        "del d['b']",
        "d['b'] = {'q': [{}]}",
        "d['a'].clear()",
    ],
)
def test_an_edit_of_json_follows_its_layout(layout, statement):
    tree = {"rigform": 1, "kind": "jolt-vehicle", "data": {"vehicle": {}, "a": [{"p": [1, 2]}], "b": 1}}
    text = json.dumps(tree, **layout)
    exec(statement, {"d": tree["data"]})
    assert edited(text, statement) == json.dumps(tree, **layout)


@pytest.mark.parametrize("form", ["json", "yaml"])
@pytest.mark.parametrize(
    ("mark", "encoding"), [(codecs.BOM_UTF8, "utf-8"), (codecs.BOM_UTF16_BE, "utf-16-be"), (b"", "utf-16-le")]
)
def test_the_encoding_and_the_line_ends_stay(form, mark, encoding):
    def saved(document):
        return mark + dumps(document, form).decode().rstrip().replace("\n", "\r\n").encode(encoding)

    document = loads(saved(loads(dumps(loads(HEAD + "  é😀: 1\n"), "msgpack"))))
    document.data["b"] = 2
    assert dumps(document) == saved(loads(dumps(document, "msgpack")))


def test_a_key_that_loading_respelt_is_edited_and_reported_where_it_stands():
    text = GROUP + "  TAG: 0x7b  # c\n  generatelaterallinks: false\n"
    assert edited(text, "d['GenerateLateralLinks'] = True") == text.replace("false", "true")
    assert refusal(loads, text.replace("false", "[]")).path == "/data/generatelaterallinks"


def test_what_the_file_spells_its_own_way_gives_way_if_it_must():
    text = GROUP + "  TAG: a  # c\n  $fields: [{key: GenerateLateralLinks, type: bool, value: false}]\n"
    assert edited(text, "d['GenerateLateralLinks'] = True") == GROUP + "  tag: a  # c\n  GenerateLateralLinks: true\n"


def test_a_migration_moves_lines_with_their_comments_and_spelling():
    line = "    # Moves.\n    motionType: MOTION_TYPE_DYNAMIC  # c\n"
    text = (SAMPLES / "car.jolt.yaml").read_text().replace("    motionType: MOTION_TYPE_DYNAMIC\n", line)
    old = dumps(migrate(loads(text), "0.2").document).decode()
    assert old == text.replace('"0.3"', '"0.2"').replace("  body:\n", "").replace(
        "wheelsSettings", "type: 0\n    wheels"
    )
    assert dumps(migrate(loads(old), "0.3").document).decode() == text


def test_a_bare_file_stays_bare_in_place_and_keeps_its_comments_in_an_envelope(tmp_path):
    (path := tmp_path / "a.yaml").write_text("# c\n$schema: a.json\nvehicle:\n  maxTorque: 1  # d\n", newline="")
    document = load(path, kind="jolt-vehicle")
    document.data["vehicle"]["maxTorque"] = 2
    save(document, path)
    assert path.read_text() == "# c\n$schema: a.json\nvehicle:\n  maxTorque: 2  # d\n"
    assert dumps(document) == b"# c\nrigform: 1\nkind: jolt-vehicle\ndata:\n  vehicle:\n    maxTorque: 2  # d\n"


def test_set_leaves_a_bare_file_bare_wherever_it_is_written():
    result = run("set", "/vehicle/maxTorque", "2", "-", "--kind", "jolt-vehicle", stdin='{"vehicle":{"maxTorque":1}}')
    assert result.text == '{"vehicle":{"maxTorque":2}}'


def test_convert_to_yaml_keeps_the_comments_and_gives_the_usual_spelling():
    text = GROUP + "  generatelaterallinks:   true  # c\n"
    assert run("convert", "-", "--to", "yaml", stdin=text).text == text.replace(
        "generatelaterallinks", "GenerateLateralLinks"
    )


def test_convert_keeps_the_comment_of_a_line_that_it_rewrites():
    converted = run("convert", "-", "--to", "yaml", stdin=GROUP + "  TAG: 0x7b  # c\n").text
    assert converted == GROUP + '  # c\n  tag: "0x0000007b"\n'


def test_the_comment_for_editors_follows_the_schema_link():
    document = loads("# yaml-language-server: $schema=a.json\n$schema: a.json\n" + HEAD)
    document.schema_link = "b.json"
    assert dumps(document).decode() == "# yaml-language-server: $schema=b.json\n$schema: b.json\n" + HEAD


@pytest.mark.parametrize("form", ["json", "yaml"])
@pytest.mark.parametrize(
    ("value", "code"), [({1}, "wrong-type"), ("\ud800", "bad-encoding"), ("\udc80", "bad-encoding")], ids=ascii
)
def test_what_the_form_cannot_hold_is_refused(form, value, code):
    document = loads(dumps(loads(HEAD), form))
    document.data["a"] = [value]
    assert refusal(dumps, document).code == code


@pytest.mark.parametrize("form", ["json", "yaml"])
def test_the_deepest_file_can_be_edited(form):
    document = loads(dumps(loads(HEAD + f"  a: {'[' * 308}1{']' * 308}\n"), form))
    document.data["b"] = inner = document.data["a"]
    while isinstance(inner[0], list):
        inner = inner[0]
    inner[0] = 2
    assert loads(dumps(document)) == document


AWKWARD = """\
# top
a: &a   # on a key
  p: 1
  # above
  q: &q [1, 2,   # inside
     3]
  r: 'it''s'
b:
  <<: *a
  p: 2  # own
c: {<<: [*a, {z: 1}], s: *q, t, u: }
d:
- - 1
  - &e
    k: !!str 5
- k: |  # header
    text # no comment

  ? l
  : m
-
- *e
-   {"k":1,"l":[ ]}
- [k: 1, "#"]
e: [
    1,  # one
    {k: C:/x},
  ]
f: two
  lines
"""
VALUES = [0, 1.5, None, "x", "a: #b", [], {}, [1, [2]], {"p": 1}, {"k": {"l": [{"m": 1}, {}]}}, [{"k": 1}, [{"l": 2}]]]


def containers(value):
    if isinstance(value, dict | list):
        yield value
        for item in value.values() if isinstance(value, dict) else value:
            yield from containers(item)


def change_at_random(data, rng):
    holder, value = (
        rng.choice([one for one in containers(data) if one is not data["vehicle"]]),
        deepcopy(rng.choice(VALUES)),
    )
    keys = [key for key in holder if key != "vehicle"] if isinstance(holder, dict) else range(len(holder))
    action = rng.choice(["set", "remove", "insert", "move"]) if keys else "insert"
    if action == "set":
        holder[rng.choice(keys)] = value
    if action in ("remove", "move"):
        value = holder.pop(rng.choice(keys))
    if action in ("insert", "move") and isinstance(holder, list):
        holder.insert(rng.randint(0, len(holder)), value)
    elif action in ("insert", "move"):
        items = list(holder.items())
        items.insert(rng.randint(0, len(items)), (rng.choice("kpvwz"), value))
        holder.clear()
        holder.update(items)


def check_random_edits(text, seed):
    rng, document, findings = random.Random(seed), loads(text), []
    for _ in range(rng.randint(1, 4)):
        change_at_random(document.data, rng)
    document = with_origin(document, is_derived=seed % 2 == 0)
    result = dumps(document, on_finding=findings.append).decode()
    assert loads(result) == document
    said = result + "".join(finding.message for finding in findings if seed % 2)
    assert [comment for comment in re.findall(r"# (?!no )[\w ]+", text) if comment not in said] == []
    assert set(re.findall(r"\r?\n", result)) == set(re.findall(r"\r?\n", text))


@pytest.mark.slow
@pytest.mark.parametrize("newline", ["\n", "\r\n"])
@pytest.mark.parametrize("path", ["C:/x", "x"], ids=["pure parser", "C parser"])
def test_random_edits_of_awkward_yaml_read_back_and_lose_no_comment_quietly(monkeypatch, newline, path):
    def with_no_second_try(patching, source, edits, respell):
        return patching._checked(source.splice(edits, patching._document))

    monkeypatch.setattr("rigform.converters.core.writing._Patching._spliced", with_no_second_try)
    text = indented(AWKWARD if path != "x" else AWKWARD.replace("u: }", "u: ~}")).replace("C:/x", path)
    for seed in range(15):
        check_random_edits(text.replace("\n", newline), seed)
