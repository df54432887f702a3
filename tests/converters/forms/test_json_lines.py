"""JSON Lines: a stream whose paths start with the record's number."""

import codecs

import pytest

from rigform.converters import dumps, loads
from rigform.schemas import Document
from tests.support import refusal, run, write


def test_each_line_with_something_on_it_is_a_record():
    raw = codecs.BOM_UTF8 + '{"a": "\u2028"}\r\n\r\n  [1] \r\nnull'.encode()
    document = loads(raw, form="jsonl")
    assert document == Document("data", None, [{"a": "\u2028"}, [1], None])
    assert dumps(document) == raw


def test_lines_of_objects_are_recognised_without_a_name():
    assert loads(b'{"a": 1}\n{"a": 2}\n').data == [{"a": 1}, {"a": 2}]


def test_a_list_is_written_by_its_items_and_nothing_else_is():
    assert dumps(loads('[{"a": {"b": "é"}}, 2]'), "jsonl") == '{"a": {"b": "é"}}\n2\n'.encode()
    finding = refusal(dumps, loads('{"a": [1]}'), "jsonl")
    assert (finding.code, finding.message) == (
        "unwritable",
        "JSON Lines holds the items of a list, and the data is no list",
    )


@pytest.mark.parametrize(
    ("text", "code", "path"),
    [
        ('1\n\n{"a":\n1}', "bad-syntax", "/1"),
        ("1\n\n2 3\n", "bad-syntax", "/1"),
        ('1\n2\n{"a": 1, "a": 2}', "repeated-key", "/2/a"),
        ('1\n2\n"\\ud800"', "bad-encoding", "/2"),
    ],
)
def test_a_fault_names_its_line(text, code, path):
    finding = refusal(loads, text, form="jsonl")
    assert (finding.code, finding.path, finding.line) == (code, path, 3)


@pytest.mark.parametrize(
    ("text", "form", "cause"),
    [
        ("{}\r{}\r", "jsonl", "CR alone"),
        ("```json\n{}\n```\n", "jsonl", "code fence"),
        ("// c\n{}\n", "jsonl", "no comments"),
        ("[\n  {}\n]\n", "jsonl", "--from json"),
        ("{}\n{}\n", "json", "--from jsonl"),
    ],
)
def test_a_likely_slip_is_named(text, form, cause):
    assert cause in refusal(loads, text, form=form).message


@pytest.mark.parametrize(
    ("old", "statement", "new"),
    [
        ('{"a":1.0}\r\n\r\n{"a": 2 }', "d[1]['a'] = {'b': {}}", '{"a":1.0}\r\n\r\n{"a": {"b":{}} }'),
        ('{"a":1,"b":2}\r\n1', "d.append({'a': 3, 'c': [4, 5]})", '{"a":1,"b":2}\r\n1\r\n{"a":3,"c":[4,5]}'),
        ("1\n 2 \n\n3\n", "del d[1]", "1\n\n3\n"),
        ("1\n2\n", "d.insert(0, [])", "[]\n1\n2\n"),
        ("1\n2", "d.clear()", ""),
        ("[\r1\r]\r\r\n", "d[0].append(2); d.append(3)", "[\r1, 2\r]\r\r\n3\r\n"),
        ("", "d.append(1)", "1\n"),
    ],
)
def test_an_edit_leaves_every_other_byte(old, statement, new):
    document = loads(old, form="jsonl")
    exec(statement, {"d": document.data})
    assert dumps(document).decode() == new


def test_a_schema_judges_each_record_at_its_place(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    write({"a.ndjson": b'{"hp": 1}\n\n{"hp": "x"}\n', "s.json": b'{"properties": {"hp": {"type": "number"}}}'})
    findings = run("validate", "a.ndjson", "--schema", "s.json", "--report", "json").findings
    assert [(one["code"], one["path"], one["line"], one["column"]) for one in findings] == [
        ("user-schema", "/1/hp", 3, 8)
    ]
