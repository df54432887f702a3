import shutil

import pytest

from tests.converters.core.system.support import FLATBED, TIPPER, outcome
from tests.packages import zipped
from tests.support import run, tree, write


def convert_and_delete_the_sources():
    write({"src/a.truck": FLATBED, "src/b.trailer": TIPPER})
    assert run("convert", "src", "-o", "assets", "--to", "json").status == 0
    shutil.rmtree("src")
    return tree("assets")


def test_no_input_or_output_of_the_run_is_pruned_nor_later():
    convert_and_delete_the_sources()
    assert outcome("convert", "assets", "-o", "assets", "--to", "native", "--prune", least="note") == (0, [])
    kept = ["a.truck", "a.truck.json", "b.trailer", "b.trailer.json"]
    assert sorted(tree("assets")) == kept
    write({"other/c.truck": FLATBED})
    assert run("convert", "other", "-o", "assets", "--to", "json", "--prune").status == 0
    assert sorted(tree("assets")) == [*kept, "c.truck.json"]


def test_an_excluded_file_among_the_inputs_is_not_pruned():
    before = convert_and_delete_the_sources()
    assert run("convert", "assets", "-o", "assets", "--to", "native", "--prune", "--exclude", "b.*").status == 0
    assert tree("assets").items() >= before.items()


def test_a_named_input_is_not_pruned():
    convert_and_delete_the_sources()
    assert run("convert", "assets/a.truck.json", "-o", "assets", "--to", "native", "--prune").status == 0
    assert sorted(tree("assets")) == ["a.truck", "a.truck.json"]


@pytest.mark.parametrize("is_cached", [False, True])
def test_the_output_of_a_removed_member_is_pruned_and_that_of_a_damaged_one_is_not(is_cached):
    command = ["convert", "src", "-o", "out", "--to", "json", *["--cache", "cache"] * is_cached]
    write({"src/m.zip": zipped({"a.truck": FLATBED, "sub/b.truck": FLATBED, "c.truck": FLATBED})})
    assert run(*command).status == 0
    write({"src/m.zip": zipped({"a.truck": FLATBED, "c.truck": bytes(100)})})
    run(*command)
    run(*command, "--prune")
    assert "m.zip/c.truck.json" in tree("out")
    write({"src/m.zip": zipped({"a.truck": FLATBED})})
    assert run(*command).status == run(*command, "--prune").status == 0
    assert list(tree("out")) == ["m.zip/a.truck.json"]
