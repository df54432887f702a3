"""References between files, and renaming an id."""

import json
import zipfile
from pathlib import Path

import pytest

from rigform.converters import Workspace
from rigform.converters.core.system import safe_write
from tests.converters.kinds.support import PROJECT, TEXT, record, write_kind
from tests.support import run, tree, write

RECIPE, RENAME = "recipes/axe.recipe.yaml", ("rename", "Item.id", "iron", "steel")


@pytest.fixture(autouse=True)
def _in_the_project(_beside_the_sample):
    write(PROJECT)


def found(*arguments, **options):
    findings = run(*arguments, "--report", "json", **options).findings
    return [
        (Path(one["file"]).as_posix(), one.get("line"), one["code"], one["message"].replace("\\", "/"))
        for one in findings
    ]


def test_a_sound_project_has_no_findings():
    assert found("validate", "items", "recipes") == found("validate", "recipes", "items", "--with", ".") == []


@pytest.mark.parametrize("inputs", [("items", "recipes"), ("recipes", "--with", "items"), (".", "--jobs", "1")])
def test_a_reference_that_leads_nowhere_gets_a_suggestion(inputs):
    write({RECIPE: b"inputs:\n  - wood\n  - irn\n  - null\n"})
    assert found("validate", *inputs) == [
        (RECIPE, 3, "dangling-reference", "no Item has the id 'irn'; did you mean 'iron'?")
    ]
    assert run("validate", *inputs).status == 1


def test_the_files_of_with_are_not_judged_and_may_be_a_setting():
    write(
        {
            "items/bad.item.yaml": b"v: 2\nid: wood\nnext: gone\n",
            "rigform.toml": PROJECT["rigform.toml"] + b'with = ["items"]\n',
        }
    )
    assert found("validate", "recipes") == []


def test_with_no_file_of_the_kind_it_says_so_once():
    message = "Recipe.inputs is not checked, here or elsewhere: no file of the kind item was read; name their folder with --with"
    assert found("validate", "recipes") == [(RECIPE, 2, "not-examined", message)]


def test_an_id_that_two_objects_have():
    write({"items/z.item.jsonl": b'{"v": 2, "id": 7}\n{"v": 1, "key": "iron"}\n{"v": 2, "id": "7"}\n'})
    message = "'iron' is also the id of another Item, in items/iron.item.json"
    assert found("validate", "items") == [("items/z.item.jsonl", 2, "duplicate-id", message)]


@pytest.mark.parametrize(
    ("field", "path", "message"),
    [
        ("icon", "../art/a.obj", None),
        ("model", "a.obj", None),
        ("icon", "../art", "there is no file '../art'; that is a folder"),
        ("model", "Iron.png", "there is no file 'Iron.png'"),
        ("icon", "iron.png", "there is no file 'iron.png'; it is spelt 'Iron.png', and letter case counts"),
        ("icon", "../ART/a.obj", "there is no file '../ART/a.obj'; it is spelt 'art', and letter case counts"),
        ("icon", "Irn.png", "there is no file 'Irn.png'; did you mean 'Iron.png'?"),
        ("icon", "C:/a.png", "'C:/a.png' is no path that every system can follow; make it relative, with / in it"),
    ],
)
def test_a_path_must_be_spelt_as_the_file_is(field, path, message):
    write({"art/a.obj": b"", "items/a.item.json": json.dumps({"v": 2, field: path}).encode()})
    assert [one[3] for one in found("validate", "items/a.item.json")] == [message] * bool(message)


def test_a_cached_file_is_judged_by_the_others_as_they_are_now():
    call = "validate", "items", "recipes", "--cache", "cache"
    assert found(*call) == []
    write({"items/wood.item.yaml": b"v: 2\nid: oak\n"})
    Path("items/Iron.png").unlink()
    assert [one[:3] for one in found(*call)] == [
        ("items/iron.item.json", 1, "dangling-reference"),
        (RECIPE, 2, "dangling-reference"),
    ]
    write(PROJECT)
    assert (found(*call), "3 cached" in run(*call).stderr) == ([], True)


def test_stdin_and_the_library_follow_references_too():
    call = "validate", "-", "--kind", "recipe", "--with", "items"
    assert [one[2] for one in found(*call, stdin=b'{"inputs": ["iron", "gone"]}')] == ["dangling-reference"]
    write({RECIPE: b"inputs: [gone]\n"})
    workspace = Workspace(kinds=["item.kind.json", "recipe.kind.json"], with_=["items"])
    assert [(one.status, [fault.code for fault in one.findings]) for one in workspace.batch("validate", "recipes")] == [
        (1, ["dangling-reference"])
    ]


@pytest.mark.parametrize(
    ("reference", "key"),
    [
        ({"from": "Thing.b", "to": "Thing.a"}, "from"),
        ({"from": "Thing.a", "to": "Think.a"}, "to"),
        ({"from": "Thing.a", "to": "a", "kind": "item"}, "to"),
        ({"from": "Thing.map", "to": "Thing.a"}, "from"),
        ({"from": "Thing.a", "to": "Thing.a", "root": "art"}, "root"),
    ],
)
def test_a_bad_reference_is_refused_at_its_place(reference, key):
    kind = write_kind(record(a=TEXT, map={"type": "object"}), references=[reference])
    findings = run("validate", kind, "--report", "json").findings
    assert [(one["code"], one["path"]) for one in findings] == [("bad-kind", f"/data/references/0/{key}")]


def test_a_field_that_the_other_kind_lacks_is_refused():
    kind = write_kind(record(a=TEXT), references=[{"from": "Thing.a", "to": "Item.idd", "kind": "item"}])
    result = run("validate", "items", "--kinds", kind)
    assert (result.status, "Item has no field 'idd'; did you mean 'id'?" in result.text) == (2, True)


def test_a_rename_changes_the_id_and_every_use_and_nothing_else():
    write({"recipes/broken.json": b'{"iron": ', "recipes/other.json": b'["iron"]'})
    before = tree(".")
    assert run(*RENAME, "items", "recipes").status == 0
    changed = ("items/iron.item.json", "items/wood.item.yaml", RECIPE)
    assert tree(".") == before | {name: before[name].replace(b"iron", b"steel") for name in changed}


def test_a_rename_reaches_into_a_package():
    with zipfile.ZipFile("mod.zip", "w") as package:
        package.writestr("a.recipe.yaml", "inputs: [iron]\n")
    assert run(*RENAME, "items", "mod.zip").status == 0
    with zipfile.ZipFile("mod.zip") as package:
        assert package.read("a.recipe.yaml") == b"inputs: [steel]\n"


def test_a_tagged_reference_is_followed_and_keeps_its_tag():
    write({RECIPE: b"inputs: !all [!ref iron, !ref gone]\n"})
    assert found("validate", ".") == [(RECIPE, 1, "dangling-reference", "no Item has the id 'gone'")]
    assert run(*RENAME, ".").status == 0
    assert Path(RECIPE).read_bytes() == b"inputs: !all [!ref steel, !ref gone]\n"


def test_a_number_stays_a_number():
    write({"items/a.item.json": b'{"v": 2, "id": 7}', RECIPE: b"inputs: [7, '7']\n"})
    assert run("rename", "Item.id", "7", "8", ".").status == 0
    assert (Path("items/a.item.json").read_bytes(), Path(RECIPE).read_bytes()) == (
        b'{"v": 2, "id": 8}',
        b"inputs: [8, '7']\n",
    )


@pytest.mark.parametrize(
    ("call", "files", "code"),
    [
        (("rename", "Item.id", "iron", "wood", "."), {}, "duplicate-id"),
        (("rename", "Item.id", "irn", "steel", "."), {}, "no-match"),
        (("rename", "Item.icon", "Iron.png", "a", "."), {}, "bad-selector"),
        ((*RENAME, "items", "--with", "recipes"), {}, "dangling-reference"),
        ((*RENAME, "."), {"items/z.item.yaml": b"v: 2\nid: iron\n"}, "duplicate-id"),
        ((*RENAME, "."), {"recipes/z.recipe.json": b'{"inputs": ["iron"'}, "bad-syntax"),
        (
            ("rename", "Item.id", "7", "8", "."),
            {"items/a.item.yaml": b"v: 2\nid: 7\n", "items/z.item.json": b'{"v": 2, "next": 7}'},
            "wrong-type",
        ),
    ],
)
def test_a_refused_rename_changes_no_file(call, files, code):
    write(files)
    before, result = tree("."), run(*call, "--report", "json")
    assert ({one["code"] for one in result.findings}, bool(result.status), tree(".")) == ({code}, True, before)


@pytest.mark.parametrize("failure", [OSError(28, "No space left on device"), KeyboardInterrupt()])
@pytest.mark.parametrize("at", range(3))
def test_a_rename_that_fails_on_any_file_leaves_all_old(monkeypatch, failure, at):
    before, calls, rename = tree("."), iter(range(99)), safe_write._rename

    def failing(source, target):
        if next(calls) == at:
            raise failure
        rename(source, target)

    monkeypatch.setattr(safe_write, "_rename", failing)
    assert (bool(run(*RENAME, ".").status), tree(".")) == (True, before)
