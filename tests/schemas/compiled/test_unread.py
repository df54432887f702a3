"""A bin's entries stay in its bytes until they are asked for, and nobody can tell."""

import copy
import dataclasses
import pickle

import pytest

from rigform.converters import Workspace, dumps, loads, migrate
from rigform.schemas import Document, RigformError, compiled
from rigform.schemas.core.document import unread_data, with_origin

extension = pytest.importorskip("rigform.schemas.compiled.extension")
DATA = {
    "type": "PROP",
    "version": 3,
    "linked": ["a.bin"],
    "entries": [{"$name": "0x00000001", "$class": "0x0000000a", "0x0000000b": [1, 2]}],
    "types": {"0x0000000a": {"0x0000000b": "list[u8]"}},
}
RAW = dumps(Document("league-bin", None, DATA), "bin")


@pytest.fixture(autouse=True)
def compiled_codecs(monkeypatch):
    monkeypatch.setattr(compiled, "codecs", extension)


@pytest.mark.parametrize("form", ["bin", "ritobin", "json"])
def test_writing_leaves_it_unread(form):
    document = loads(RAW)
    assert [dumps(document, form), dumps(document, form)] == [dumps(Document("league-bin", None, DATA), form)] * 2
    assert unread_data(document)


@pytest.mark.parametrize("form", ["bin", "ritobin", "json"])
@pytest.mark.parametrize("is_through_another", [False, True])
def test_a_change_is_written(form, is_through_another):
    document = loads(RAW)
    (with_origin(document) if is_through_another else document).data["entries"][0]["0x0000000b"].append(3)
    assert loads(dumps(document, form)).data["entries"][0]["0x0000000b"] == [1, 2, 3]


def test_data_that_is_assigned_is_written():
    document = loads(RAW)
    document.data = DATA | {"entries": [], "types": {}}
    assert loads(dumps(document, "bin")).data["entries"] == []


def test_a_faulty_change_is_found():
    document = loads(RAW)
    document.data["entries"][0]["0x0000000b"] = [256]
    with pytest.raises(RigformError, match="out-of-range"):
        dumps(document, "bin")


@pytest.mark.parametrize(
    ("make", "shares"),
    [
        (copy.copy, True),
        (dataclasses.replace, True),
        (copy.deepcopy, False),
        (lambda one: pickle.loads(pickle.dumps(one)), False),
    ],
)
def test_it_is_copied_as_any_document_is(make, shares):
    other = make(document := loads(RAW))
    assert (other, other.data is document.data) == (Document("league-bin", None, DATA), shares)


def test_a_migration_shares_nothing_with_it():
    migrated = migrate(document := loads(RAW), "latest").document.data
    assert unread_data(document)
    migrated["linked"].clear()
    migrated["entries"][0]["0x0000000b"].clear()
    assert document.data == DATA


def test_a_fault_is_raised_by_loading():
    with pytest.raises(RigformError, match="bad-bin"):
        loads(RAW[:-6] + b"\3" + RAW[-5:])


def test_names_are_those_of_the_time_of_loading(tmp_path):
    (names := tmp_path / "hashes.binentries.txt").write_text("e40c292c a\n")
    raw = RAW.replace(b"\1\0\0\0\1\0\x0b", bytes.fromhex("2c290ce4") + b"\1\0\x0b")
    document = Workspace(hashes=str(names)).loads(raw)
    names.unlink()
    assert document.data["entries"][0]["$name"] == "a"


def test_it_has_no_other_attribute():
    assert not hasattr(loads(RAW), "entries")


def test_a_reading_that_was_cut_short_can_be_done_again(monkeypatch):
    inner = {"$class": "0x0000000a", "0x0000000c": {"$bytes": "/w=="}}  # Which is left to Python.
    for _ in range(60):
        inner = {"$class": "0x0000000a", "0x0000000b": inner}
    types = {"0x0000000a": {"0x0000000b": "embed", "0x0000000c": "string"}}
    data = DATA | {"entries": [{"$name": "0x00000001", **inner}], "types": types}
    document = loads(dumps(Document("league-bin", None, data), "bin"))
    with monkeypatch.context() as patch:
        patch.setattr("rigform.converters.league.bin.objects.string_value", None)
        with pytest.raises(TypeError):
            assert document.data
    assert document.data == data
