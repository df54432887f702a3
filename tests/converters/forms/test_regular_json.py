"""A migration keeps the layout of JSON that a program wrote, without splicing each change in."""

import json
from pathlib import Path

import pytest

from rigform.converters import Workspace, dumps, loads
from rigform.converters.forms.json.reader import JsonSource

KIND = """
rigform: 1
kind: kind
data:
  name: item
  versions: ["1", "2"]
  files: ["*.item.json"]
  version-field: format
  schema:
    title: Item
    properties: {weight: {type: number}, tags: {type: array, default: [é, {}]}}
    required: [tags]
  changes:
    - {version: "2", type: Item, rename: mass, to: weight}
    - {version: "2", type: Item, add: tags}
"""
OLD = {"format": 1, "mass": 1.5, "parts": [[], {"a\n": [1e-07, None, "ü"]}]}
NEW = {"format": 2, "weight": 1.5, "parts": OLD["parts"], "tags": ["é", {}]}


def migrated(text):
    Path("kind.yaml").write_bytes(KIND.encode())
    Path("a.item.json").write_bytes(text.encode())
    workspace = Workspace(kinds=["kind.yaml"])
    return workspace.dumps(workspace.migrate(workspace.load("a.item.json"), "2").document).decode()


@pytest.fixture(autouse=True)
def in_a_folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)


@pytest.mark.parametrize(
    "layout", [{"indent": 2}, {"indent": 4}, {"indent": "\t"}, {}, {"separators": (",", ":")}], ids=str
)
@pytest.mark.parametrize(
    ("mark", "newline", "end"), [("", "\n", ""), ("\ufeff", "\r\n", "\r\n")], ids=["plain", "Windows"]
)
def test_it_is_written_as_its_program_would(layout, mark, newline, end, monkeypatch):
    monkeypatch.setattr(JsonSource, "splice", None)
    old, new = (mark + json.dumps(one, ensure_ascii=False, **layout).replace("\n", newline) + end for one in (OLD, NEW))
    assert migrated(old) == new


@pytest.mark.parametrize(
    ("usual", "own"),
    [("1.5", "1.50"), ("ü", "\\u00fc"), ("[]", "[ ]"), ("null,", "null, // why"), ("null,\n", "null,\r\n")],
)
def test_anything_of_its_own_is_kept(usual, own):
    old, new = (json.dumps(one, ensure_ascii=False, indent=2).replace(usual, own) for one in (OLD, NEW))
    assert migrated(old).partition('"tags"')[0] == new.partition('"tags"')[0]


def test_an_edit_is_always_spliced_in():
    document = loads(text := json.dumps({"a": 1, "b": 2}, indent=2))
    document.data = {"b": 2, "a": 3}
    assert dumps(document).decode() == text.replace("1", "3")
