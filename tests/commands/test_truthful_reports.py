"""The report says what happened, and nothing is changed or left out without a word."""

import json
import os
import zipfile
from pathlib import Path

import pytest

from rigform.converters import batch, dumps, load
from rigform.converters.pipeline.jobs.convert import ConvertJob
from rigform.converters.pipeline.jobs.migrate import MigrateJob
from rigform.schemas import RigformError
from tests.commands.support import reported
from tests.support import SAMPLES, not_on_windows, refusal, run, tree, write

pytestmark = pytest.mark.usefixtures("in_tmp_path")

FLATBED, TIPPER, CRANE, SKIN, CART = (
    (SAMPLES / name).read_bytes()
    for name in ("flatbed.truck", "tipper.trailer", "crane.fixed", "skin-16.22.rito", "cart.yaml")
)
LATEST = ["--to-version", "latest"]
ADD_ON_PART = b'addonpart_name "Lamp"\naddonpart_guid "a"\n\nflares\n0, 1, 2, 0.5, 0.5\n'


def codes(result):
    return [(Path(finding["file"]).name, finding["severity"], finding["code"]) for finding in result.findings]


def test_the_cache_never_claims_a_change_in_place():
    for _ in range(2):
        write({"a.trailer": TIPPER})
        assert run("migrate", "a.trailer", *LATEST, "--in-place", "--check", "--cache", "c").status == 1
        assert run("migrate", "a.trailer", *LATEST, "--check", "--cache", "c").status == 1
        assert run("migrate", "a.trailer", *LATEST, "--in-place", "--cache", "c").status == 0
        assert Path("a.trailer").read_bytes() == run("migrate", "-", *LATEST, stdin=TIPPER).stdout != TIPPER


def test_the_cache_does_not_swallow_a_diff():
    write({"in/a.trailer": TIPPER})
    run("migrate", "in", *LATEST, "-o", "out", "--cache", "c")
    without_cache = run("migrate", "in", *LATEST, "-o", "out", "--diff").text
    assert run("migrate", "in", *LATEST, "-o", "out", "--cache", "c", "--diff").text == without_cache != ""


def test_a_cache_that_is_a_plain_file_is_refused_before_any_work():
    write(files := {"a.fixed": CRANE, "c": b""})
    result = run("migrate", "a.fixed", "--to-version", "0.37", "--in-place", "--allow-loss", "--cache", "c")
    assert (result.status, tree(".")) == (2, files)


def test_losses_are_reported_when_the_cache_cannot_be_saved():
    write({"a.fixed": CRANE, "b.fixed": CRANE, "c": b""})
    result = run("migrate", "a.fixed", "--to-version", "0.37", "--in-place", "--allow-loss", "--cache", "c/d")
    assert reported(result) == (2, {"warning loss": 5, "note downgraded": 3, "error cannot-write": 1})
    with pytest.raises(RigformError) as raised:
        batch("migrate", "b.fixed", version="0.37", in_place=True, allow_loss=True, cache="c/d")
    assert "loss" in [finding.code for finding in raised.value.findings]


def test_a_script_hears_of_a_loss_before_the_file_is_replaced():
    write({"a.fixed": CRANE})
    heard = []

    def listen(finding):
        heard.append((finding.code, Path("a.fixed").read_bytes()))

    batch("migrate", "a.fixed", version="0.37", in_place=True, allow_loss=True, on_finding=listen)
    assert ("loss", CRANE) in heard
    assert Path("a.fixed").read_bytes() != CRANE


def test_a_file_that_was_saved_during_the_job_is_not_replaced(monkeypatch):
    write({"a.trailer": TIPPER})
    real_run = MigrateJob.run

    def save_meanwhile(*arguments, **options):
        Path("a.trailer").write_bytes(FLATBED)
        return real_run(*arguments, **options)

    monkeypatch.setattr(MigrateJob, "run", save_meanwhile)
    result = run("migrate", "a.trailer", *LATEST, "--in-place")
    assert reported(result) == (
        2,
        {"note upgraded": 7, "note line-deleted": 4, "note respelt": 5, "error changed-meanwhile": 1},
    )
    assert tree(".") == {"a.trailer": FLATBED}


def test_a_fault_of_our_own_is_one_line_and_fails_one_file(monkeypatch):
    write({"in/a.trailer": TIPPER, "in/b.truck": FLATBED})
    real_run = MigrateJob.run
    monkeypatch.setattr(
        ConvertJob, "run", lambda job, raw, *a, **k: real_run(job, raw, *a, **k) if raw != TIPPER else {}[0]
    )
    result = run("convert", "in", "-o", "out", "--to", "json", "--report", "json")
    assert (result.status, list(tree("out"))) == (2, ["b.truck.json"])
    assert codes(result) == [("a.trailer", "error", "internal-error")]


def test_a_pattern_without_a_match_does_not_stop_the_rest():
    write({"a.truck": FLATBED})
    assert run("convert", "*.boat", "a.truck", "-o", "out", "--to", "json").status == 2
    assert list(tree("out")) == ["a.truck.json"]


@pytest.mark.parametrize("command", [["convert"], ["migrate", *LATEST]])
def test_ignore_works_beside_strict_on_every_command(command):
    write({"a.yaml": b"# mine\n" + CART, "rigform.toml": b"strict = true"})
    arguments = [*command, "a.yaml", "-o", "a.json"]
    assert (run(*arguments).status, Path("a.json").exists()) == (1, False)
    assert run(*arguments, "--ignore", "comments-dropped").status == 0
    write({"rigform.toml": b'strict = true\nignore = ["comments-dropped"]'})
    assert reported(run(*arguments)) == (0, {"note upgraded": 1} if "migrate" in command else {})


def test_ignore_works_on_an_export():
    write({"a.truck": FLATBED.replace(b"\nbeams\n", b"\nbeams\n0, 999\n")})
    assert run("export", "resolved", "a.truck", "--strict").status == 1
    assert run("export", "resolved", "a.truck", "--strict", "--ignore", "has-errors").status == 0


def test_ignore_never_hides_a_loss_or_a_file_that_cannot_be_read():
    write({"a.fixed": CRANE, "a.yaml": b"# mine\n" + CART, "a.json": b"{"})
    arguments = ["migrate", "a.fixed", "--to-version", "0.37", "--ignore", "loss"]
    assert run(*arguments).status == 1
    assert reported(run(*arguments, "--allow-loss")) == (0, {"warning loss": 5, "note downgraded": 3})
    over_the_only_copy = ["migrate", "a.yaml", *LATEST, "-o", "a.yaml", "--to", "json", "--allow-loss"]
    assert reported(run(*over_the_only_copy, "--ignore", "comments-dropped")) == (
        0,
        {"note upgraded": 1, "warning comments-dropped": 1},
    )
    assert run("validate", "a.json", "--ignore", "bad-syntax").status == 1


@pytest.mark.parametrize(
    ("flags", "settings"),
    [
        (["--hashes", "a.txt", "--hashes", "b.txt"], ""),
        ([], 'hashes = ["a.txt", "b.txt"]'),
        (["--hashes", "b.txt"], 'hashes = "a.txt"'),
    ],
)
def test_every_hash_list_is_used(flags, settings):
    write({"a.txt": b"e40c292c A\n", "b.txt": b"e70c2de5 b\n", "rigform.toml": settings.encode()})
    text = "0xe40c292c {\n    0xe70c2de5: u8 = 1\n}\n"
    assert run("convert", "-", *flags, stdin=text).text == "A {\n    b: u8 = 1\n}\n"
    assert run("convert", "-", *flags, "--hashes", "none", stdin=text).text == text


def test_every_schema_is_applied():
    write({"a.truck": FLATBED, "no.json": b"false", "yes.json": b"true"})
    assert run("validate", "a.truck", "--schema", "no.json", "--schema", "yes.json").status == 1


@pytest.mark.parametrize(
    "arguments",
    [
        ["export", "svg", "a.truck", "-o", "a.truck"],
        ["export", "svg", "a.truck", "-o", "a.png"],
        ["export", "svg", "a.truck", "-o", "a.yaml"],
        ["export", "resolved", "a.yaml", "-o", "a.yaml"],
        ["export", "resolved", "a.truck", "-o", "a.svg"],
        ["export", "jolt", "a.truck", "--override", "softer.yaml", "-o", "softer.yaml"],
        ["convert", "a.truck", "-o", "mod.zip"],
        ["convert", "a.truck", "-o", "a.truck", "--defaults"],
        ["schema", "truck", "-o", "a.truck"],
        ["new", "truck", "-o", "a.png"],
        ["pack", ".", "-o", "a.truck"],
    ],
    ids=" ".join,
)
def test_an_output_never_replaces_its_source_or_takes_the_name_of_another_sort(arguments):
    softer = (SAMPLES / "softer.override.yaml").read_bytes()
    write(files := {"a.truck": FLATBED, "a.yaml": CART, "softer.yaml": softer, "mod.zip": b"PK"})
    assert (run(*arguments).status, tree(".")) == (2, files)


def test_a_packages_member_does_not_replace_another_input():
    write({"a.yaml": CART})
    with zipfile.ZipFile("mod.zip", "w") as package:
        package.writestr("b.truck", FLATBED)
    write({"out/mod.zip/b.truck.yaml": CART})
    result = run("convert", "mod.zip", "out/mod.zip/b.truck.yaml", "-o", "out", "--to", "yaml")
    assert (result.status, Path("out/mod.zip/b.truck.yaml").read_bytes()) == (2, CART)


def test_a_member_of_zeros_is_not_passed_over_quietly():
    with zipfile.ZipFile("mod.zip", "w") as package:
        package.writestr("a.bin", bytes(5000))
    assert codes(run("validate", "mod.zip", "--report", "json")) == [("a.bin", "warning", "member-skipped")]


@pytest.mark.parametrize("spec", ["in", "in/**/*.truck"])
def test_linked_folders_are_followed_and_loops_are_not(spec):
    write({"in/a.truck": FLATBED, "elsewhere/b.truck": FLATBED})
    Path("in/linked").symlink_to("../elsewhere")
    Path("elsewhere/back").symlink_to("../in")
    result = run("convert", spec, "-o", "out", "--to", "json")
    assert (result.status, sorted(tree("out"))) == (0, ["a.truck.json", "linked/b.truck.json"])
    assert result.stderr.startswith("in/linked/back: note[link-loop]")


def test_in_place_a_file_with_two_names_is_migrated_once():
    write({"in/real/a.trailer": TIPPER})
    Path("in/z.trailer").symlink_to("real/a.trailer")
    result = run("migrate", "in", *LATEST, "--from-version", "0.38", "--in-place")
    assert result.stderr.splitlines()[-1].startswith("1 file, 1 written, 1 passed over;")


@not_on_windows("Windows has no named pipes among files")
def test_hidden_files_and_pipes_are_counted():
    write({"in/a.truck": FLATBED, "in/.b.truck": FLATBED, "in/.old/c.truck": FLATBED})
    os.mkfifo("in/pipe.truck")
    assert run("validate", "in").stderr.startswith("1 file, 3 passed over;")
    files = json.loads(run("validate", "in", "--report", "json").stdout)["files"]
    assert [Path(entry["file"]).name for entry in files if entry.get("passed_over")] == [
        ".b.truck",
        ".old",
        "pipe.truck",
    ]


@pytest.mark.parametrize(
    ("name", "content", "cause"),
    [
        ("a.yaml", CART.replace(b"rigform:", b"Rigform:"), "`rigform: 1`"),
        ("a.yaml", CART.replace(b"rigform: 1\n", b""), "`rigform: 1`"),
        ("a.json", b'{"RIGFORM": 1, "data": {}}', "`rigform: 1`"),
        ("a.truck.yaml", b"title: Cart\n", "`rigform: 1`"),
        *((name, bytes(5000), "zero bytes") for name in ("a.bin", "a.json", "a.msgpack", "a.zip")),
        ("a.fantome", b"<!DOCTYPE html><html>", "web page"),
        ("a.zip", b"Rar!\x1a\x07", "RAR"),
        ("a.wad.client", b"RW\x02\x00" + bytes(300), "version 3"),
        ("a.wad.client", b"damaged", "neither a zip nor a WAD"),
        ("a.modpkg", b"damaged", "nor a modpkg"),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_a_file_that_looks_like_an_asset_is_not_passed_over_quietly(name, content, cause):
    write({f"in/{name}": content, "in/ok.truck": FLATBED})
    result = run("validate", "in", "--report", "json")
    assert (result.status, codes(result)) == (0, [(name, "warning", "passed-over")])
    assert cause in result.findings[0]["message"]
    assert run("validate", "in", "--strict").status == 1


@pytest.mark.parametrize("name", ["a.truck", "a.rito"])
def test_zeros_are_not_read_as_text(name):
    write({f"in/{name}": bytes(5000)})
    assert codes(run("convert", "in", "-o", "out", "--report", "json")) == [(name, "error", "empty-file")]


def test_other_programs_files_are_passed_over_quietly():
    others = {
        "mesh.bin": bytes(5000) + b"\x3f",
        "pod.yaml": b"kind: Pod\ndata: {}\n",
        "package.json": b'{"dependencies": {"rigform": "1.2"}}',
        "doom.wad": b"IWAD",
    }
    write(others | {"ok.truck": FLATBED})
    assert run("validate", ".", "--strict") == (0, b"", "1 file, 4 passed over; 0 errors, 0 warnings, 0 notes\n")
    assert run("validate", *others).status == 1
    for name in others:
        assert run("validate", name, "--skip-unknown", "--strict").status == 0


@pytest.mark.parametrize("flags", [[], ["--from", "truck"], ["--kind", "truck"]])
@pytest.mark.parametrize(
    ("name", "content"), [("a.addonpart", ADD_ON_PART), ("a.bak", ADD_ON_PART), ("a.TUNEUP", b"T\nbeams\n0,1\n")]
)
def test_a_trucks_companion_is_never_read_as_a_truck(name, content, flags):
    write({name: content})
    assert (run("migrate", name, *LATEST, "--in-place", *flags).status, tree(".")) == (bool(flags), {name: content})
    assert load(name).kind in ("addonpart", "tuneup")
    assert "not a truck" in refusal(load, name, form="truck").message


def test_ritobin_text_becomes_the_bin_that_the_game_looks_for():
    write({"in/a.py": SKIN, "in/b.rito": SKIN, "in/c.bin.txt": SKIN, "in/d.v2.py": SKIN})
    write({"in/e.py.json": dumps(load("in/a.py"), "json")})
    assert run("convert", "in", "-o", "out", "--to", "bin").status == 0
    assert sorted(tree("out")) == ["a.bin", "b.bin", "c.bin", "d.v2.bin", "e.bin"]


def test_text_means_ritobin_text_and_a_form_after_o_gets_a_hint():
    write({"a.bin": dumps(load(SAMPLES / "skin-16.22.rito"), "bin")})
    assert run("convert", "a.bin", "--to", "text").text.startswith("#PROP_text")
    hint = "error[bad-call]: -o takes a path; for the form write --to text, and for a path of that name -o ./text\n"
    for source in ("a.bin", "."):
        result = run("convert", source, "-o", "text")
        assert (result, Path("text").exists()) == ((2, b"", hint), False)
    assert run("convert", "a.bin", "-o", "./text").status == 0
