"""No output replaces a file that steers its job."""

import json
import shutil

import pytest

from tests.support import SAMPLES, run, tree, write

KIND = {"rigform": 1, "kind": "kind", "data": {"name": "item", "versions": ["1"], "schema": "item.schema.json"}}


@pytest.mark.parametrize(
    "arguments",
    [
        "schema item --kinds item.json -o item.json",
        "schema item --kinds item.json -o item.schema.json",
        "schema league-bin --classes-from chain.json -o chain.json",
        "convert chain.json --kinds item.json -o item.json",
        "convert chain.json --kinds item.json -o item.schema.json",
    ],
)
def test_it_is_refused(arguments, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    write({"item.json": json.dumps(KIND).encode(), "item.schema.json": b'{"type": "object"}'})
    shutil.copy(SAMPLES / "chain-16.18.json", "chain.json")
    before, result = tree("."), run(*arguments.split())
    assert (result.status, "error[output-collision]" in result.stderr, tree(".")) == (2, True, before)


def test_a_layer_is_not_left_out_of_a_wad(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    write({"m/META/info.json": b"{}", "m/WAD/A.wad.client/a.txt": b"a", "m/WAD_blue/A.wad.client/b.txt": b"b"})
    result = run("pack", "m", "-o", "A.wad.client", "--report", "json")
    errors = [one["code"] for one in result.findings if one["severity"] == "error"]
    assert (result.status, errors, "A.wad.client" in tree(".")) == (1, ["loss"], False)
