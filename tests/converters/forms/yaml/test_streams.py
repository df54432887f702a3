"""YAML with several documents is a stream of records."""

from pathlib import Path

import pytest

from rigform.converters import Workspace, dumps, loads
from tests.support import ROOT, run

STREAM = "# first\nhp: 1\n---\nhp:   2  # second\n...\n--- [a]\n---\n"
ITEM_KIND = ROOT / "tests/cases/item.kind.yaml"


@pytest.fixture(autouse=True)
def in_a_folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)


def test_a_stream_is_a_list_in_json_and_a_stream_in_yaml():
    Path("a.yaml").write_text("a:  1\n---\n- 2\n---\n")
    assert run("convert", "a.yaml", "--to", "json", "-o", "-").text == '[\n  {\n    "a": 1\n  },\n  [2],\n  null\n]\n'
    assert run("convert", "a.yaml", "--to", "yaml", "-o", "-").text == "a: 1\n---\n- 2\n---\nnull\n"


@pytest.mark.parametrize("newline", ["\n", "\r\n"])
@pytest.mark.parametrize(
    ("call", "old", "new"),
    [
        (("set", "/1/hp", "9"), "hp:   2", "hp:   9"),
        (("set", "/0/mp", "9"), "hp: 1\n", "hp: 1\nmp: 9\n"),
        (("set", "/3", "x"), "]\n---\n", "]\n--- x\n"),
        (("set", "/-", "{hp: 3}"), "]\n---\n", "]\n---\n---\nhp: 3\n"),
        (("remove", "/0"), "hp: 1\n", ""),
        (("remove", "/2"), "--- [a]\n", ""),
        (("remove", "/3"), "]\n---\n", "]\n"),
    ],
)
def test_an_edit_leaves_the_other_records(call, old, new, newline):
    Path("a.yaml").write_text(STREAM, newline=newline)
    assert run(*call, "a.yaml", "--in-place").status == 0
    assert Path("a.yaml").read_bytes() == STREAM.replace(old, new).replace("\n", newline).encode()


def test_a_record_goes_before_one_that_has_no_marker():
    document = loads("a: 1\n---\nb: 2", form="yaml")
    document.data[:] = [0, *document.data, 3]
    assert dumps(document) == b"0\n---\na: 1\n---\nb: 2\n---\n3\n"


def test_the_first_record_takes_its_end_marker_along():
    document = loads("---\na: 1\n...\n---\nb: 2\n...\n---\nc: 3\n", form="yaml")
    del document.data[0]
    assert dumps(document) == b"---\nb: 2\n...\n---\nc: 3\n"


def test_a_finding_has_the_number_of_its_record_and_its_line():
    Path("a.yaml").write_text(STREAM)
    Path("s.json").write_text('{"properties": {"hp": {"maximum": 1}}}')
    findings = run("validate", "a.yaml", "--schema", "s.json", "--report", "json").findings
    assert [(one["path"], one["line"], one["column"]) for one in findings] == [("/1/hp", 4, 7)]


def test_an_empty_document_is_no_record_to_a_kind():
    Path("a.item.yaml").write_text("format: 2\ncode: 007\n---\n")
    assert Workspace(kinds=[ITEM_KIND]).load("a.item.yaml").data == {"code": "007"}
