"""JSON, YAML and msgpack hold the same tree."""

import json

import msgpack
import pytest
from hypothesis import given
from hypothesis import strategies as st
from ruamel.yaml import YAML

from rigform.converters import dumps, load, loads
from rigform.converters.forms.json.reader import JsonSource
from rigform.converters.forms.json.writer import format_json
from rigform.converters.forms.yaml.reader import parse_yaml
from rigform.converters.forms.yaml.writer import format_yaml
from rigform.schemas import validate
from rigform.schemas.core.pointer import to_pointer
from tests.converters.truck.support import block, truck
from tests.support import DATA_FORMS, SAMPLES, refusal

HEAD = "rigform: 1\nkind: truck\n"
DATA = {"title": "T", "body": []}

_texts = st.one_of(
    st.text(max_size=8),
    st.sampled_from(["n", "No", "on", "null", "~", "010", "1e3", "0x1f", "<<", "a: b", "- a", "a #b"]),
)
_scalars = st.one_of(st.none(), st.booleans(), st.integers(), st.floats(allow_nan=False, allow_infinity=False), _texts)
_values = st.recursive(_scalars, lambda inner: st.lists(inner, max_size=3) | st.dictionaries(_texts, inner, max_size=3))
trees = st.dictionaries(_texts, _values, min_size=1, max_size=3)


@pytest.mark.slow
@given(trees)
def test_yaml_reads_back_here_and_in_other_readers(tree):
    text = format_yaml(tree)
    assert parse_yaml(text) == tree
    for version in ("1.1", "1.2"):
        assert YAML(typ="safe", pure=True).load(f"%YAML {version}\n---\n{text}") == tree


@pytest.mark.slow
@given(trees)
def test_json_reads_back_and_every_member_has_a_line(tree):
    text = format_json(tree)
    assert json.loads(text) == tree
    source = JsonSource(text)
    for key in tree:
        line = text.split("\n")[source.line_at(source.span(to_pointer([key])).start) - 1]
        assert line.startswith(f"  {json.dumps(key, ensure_ascii=False)}:")


def test_all_forms_hold_the_same_tree_with_one_row_a_line():
    document = load(SAMPLES / "crane.fixed")
    tree = json.loads(dumps(document, "json"))
    assert msgpack.unpackb(dumps(document, "msgpack")) == tree == YAML(typ="safe").load(dumps(document, "yaml"))
    assert b'\n          {"node_a": "mast_top", "node_b": 0},\n' in dumps(document, "json")
    assert b"\n        - {node_a: mast_top, node_b: 0}\n" in dumps(document, "yaml")


@pytest.mark.parametrize("form", DATA_FORMS)
def test_non_finite_numbers_are_strings_and_unknown_things_are_kept(form):
    document = truck(block("brakes", {"brake_force": float("-inf"), "colour": "red"}), block("wipers", {"speed": 2}))
    assert loads(dumps(document, form)).data["body"] == [
        block("brakes", {"brake_force": "-inf", "colour": "red"}),
        block("wipers", {"speed": 2}),
    ]


@pytest.mark.parametrize("form", DATA_FORMS)
def test_the_schema_link_is_kept(form):
    document = loads(json.dumps({"$schema": "a#b.json", "rigform": 1, "kind": "truck", "data": DATA}))
    assert json.loads(dumps(loads(dumps(document, form)), "json"))["$schema"] == "a#b.json"


@pytest.mark.parametrize("form", [*DATA_FORMS, "truck"])
def test_content_decides_the_form_before_the_extension(tmp_path, form):
    document = load(SAMPLES / "flatbed.truck")
    for name in ("no-extension", "a.json", "a.yaml", "a.truck"):
        (tmp_path / name).write_bytes(dumps(document, form))
        assert load(tmp_path / name) == document


def test_bare_data_needs_a_kind_and_has_paths_without_the_envelope():
    text = "title: T\nbody:\n  - {keyword: nodez}\n"
    assert loads(text).kind == "data"
    (finding,) = validate(loads(text, kind="truck"))
    assert (finding.path, finding.line) == ("/body/0/keyword", 3)


def test_yaml_keeps_the_spelling_where_text_is_wanted():
    document = loads(
        HEAD + "version: 2021.10\ndata:\n  title: 1.50\n  body:\n    - {keyword: guid, guid: 010}\n"
        "    - {keyword: author, role: no, forum_id: 010, name: true}\n"
    )
    assert (document.version, document.data["title"]) == ("2021.10", "1.50")
    assert document.data["body"] == [
        {"keyword": "guid", "guid": "010"},
        {"keyword": "author", "role": "no", "forum_id": 10, "name": "true"},
    ]


def test_yaml_anchors_and_merges_become_separate_values():
    tree = parse_yaml("---\na: &a {x: 1, y: [2]}\nb: {<<: *a, x: 3}\nc: *a\np: {p: C:/x}\n...\n")
    assert tree == {"a": {"x": 1, "y": [2]}, "b": {"x": 3, "y": [2]}, "c": {"x": 1, "y": [2]}, "p": {"p": "C:/x"}}
    assert tree["c"]["y"] is not tree["a"]["y"]


def test_yaml_comments_are_not_dropped_quietly():
    with pytest.warns(UserWarning, match="comments"):
        dumps(loads(HEAD + "data: {title: T, body: []}  # why\n"), "json")
    assert b"# 1" in dumps(loads(HEAD + "data: {title: 'No. # 1', body: []}\n"), "json")


ALIAS_BOMB = "a0: &a0 [1, 1]\n" + "".join(f"a{n}: &a{n} [{f'*a{n - 1}, ' * 9}]\n" for n in range(1, 20))


@pytest.mark.parametrize(
    ("content", "code", "line", "cause"),
    [
        ("", "empty-file", None, "empty"),
        ("Dear diary\n", "unknown-form", None, "--from"),
        ("rigform: 2\nkind: truck\nnovelty: 1\n", "format-too-new", 1, "format 2, and this rigform reads up to 1"),
        (HEAD + "dta: {}\n", "bad-envelope", 3, "did you mean 'data'"),
        (HEAD, "bad-envelope", 1, "data"),
        ("rigform: 1\nkind: lorry\ndata: {}\n", "unknown-kind", 2, "lorry"),
        (HEAD + "data:\n  title: T\n  body: 5\n", "wrong-type", 5, "found 5"),
        (HEAD + "data:\n  title: T\n  title: U\n", "repeated-key", 5, "title"),
        (HEAD + "data: [\n", "bad-syntax", 4, "YAML"),
        (HEAD + "data:\n  a: !!python/object {}\n", "wrong-type", 4, "!!python/object"),
        (HEAD + "---\n" + HEAD, "several-documents", 3, "second"),
        (HEAD + "data: " + "[" * 500 + "]" * 500, "too-deep", 3, "310"),
        (HEAD + ALIAS_BOMB, "too-large", 9, "aliases"),
        (HEAD.encode() + b"data: \xe9\n", "bad-encoding", 3, "0xe9"),
        ('{"rigform": 1,\n"kind": "truck",\n"version": 2021.10, "data": {}}', "ambiguous-version", 3, "text"),
        ('{"rigform": 1,\n"rigform": 1}', "repeated-key", 2, "rigform"),
        ('{"rigform": 1,,\n}', "bad-syntax", None, "JSON"),
        ('{"a": ' + "[" * 5000 + "]" * 5000 + "}", "too-deep", None, "310"),
        (msgpack.packb({"rigform": 1, "kind": "truck"})[:-2], "bad-syntax", None, "too soon"),
        (msgpack.packb({"rigform": 1}) + b"\0", "bad-syntax", None, "more bytes"),
        (msgpack.packb({"rigform": 1, "kind": "truck", "data": {"title": b"1"}}), "wrong-type", None, "b'1'"),
    ],
    ids=lambda value: str(value)[:20],
)
def test_bad_input_names_the_file_the_place_and_the_cause(tmp_path, content, code, line, cause):
    path = tmp_path / "input"
    path.write_bytes(content.encode() if isinstance(content, str) else content)
    finding = refusal(load, path)
    assert (finding.code, finding.file) == (code, str(path))
    assert line in (None, finding.line)
    assert cause in finding.message


def test_a_whole_number_too_large_for_a_float_stays_whole_in_yaml():
    assert parse_yaml(format_yaml({"a": 10**400})) == {"a": 10**400}
