"""What stands in a file many times is read, checked and written once. Each place must still get its own result."""

import pytest

from rigform.converters import dumps, loads
from rigform.schemas import Document, RigformError
from tests.converters.league.support import text_file
from tests.support import refusal


def holding(wire_type, *values):
    entries = [{"$name": f"E{index}", "$class": "A", "a": value} for index, value in enumerate(values)]
    return Document(
        "league-bin", None, {"type": "PROP", "version": 3, "entries": entries, "types": {"A": {"a": wire_type}}}
    )


def faults(work, *arguments):
    with pytest.raises(RigformError) as raised:
        work(*arguments)
    return raised.value.findings


def test_equal_lines_give_values_that_share_nothing():
    body = "a: vec2 = { 1, 2 }\nb: list[vec2] = {\n{ 1, 2 }\n}\nc: map[vec2,embed] = {\n{ 1, 2 } = B {\n}\n}\nd: embed = B {}\n"
    first, second = loads(text_file(f'"One" = A {{\n{body}}}\n"Two" = A {{\n{body}}}')).data["entries"]
    for value in (first["a"], first["b"][0], first["c"][0]["key"], first["c"][0]["value"], first["d"]):
        value.clear()
    assert (second["a"], second["b"], second["d"]) == ([1, 2], [[1, 2]], {"$class": "B"})
    assert second["c"] == [{"key": [1, 2], "value": {"$class": "B"}}]


def test_a_faulty_line_is_reported_wherever_it_stands():
    found = faults(loads, "A {\n  a: u8 = 300\n  b: u8 = 1\n  a: u8 = 300\n}")
    assert [(one.line, one.column) for one in found] == [(2, 11), (4, 11)]


def test_a_string_that_runs_over_a_line_is_read_whole_each_time():
    text = 'A {\na: list[string] = {\n"x\\\ny"\n"x\\\nz"\n}\nb: u8 = 300\n}'
    assert refusal(loads, text).line == 8
    assert loads(text.replace("300", "3")).data["a"] == ["x\ny", "x\nz"]


def test_more_distinct_lines_than_are_remembered():
    numbers = [*range(40_000), 0, 39_999]
    assert loads(dumps(holding("list[u32]", numbers), "ritobin")).data["entries"][0]["a"] == numbers


@pytest.mark.parametrize("form", ["bin", "ritobin"])
def test_values_that_are_equal_in_python_are_told_apart(form):
    zeros = loads(dumps(holding("vec2", [0.0, 1.0], [-0.0, 1.0]), form))
    assert [repr([*entry.values()][-1]) for entry in zeros.data["entries"]] == ["[0.0, 1.0]", "[-0.0, 1.0]"]
    found = faults(dumps, holding("vec2", [0.0, 1.0], [0.0, True], [0.0, True]), form)
    assert [one.path for one in found] == ["/data/entries/1/a/1", "/data/entries/2/a/1"]


def test_a_loss_is_reported_wherever_it_stands():
    found = []
    dumps(
        holding("embed", *[{"$class": "B", "b": "nan:0x7fc00001", "$types": {"b": "f32"}}] * 2),
        "ritobin",
        on_finding=found.append,
    )
    assert [one.path for one in found] == ["/data/entries/0/a/b", "/data/entries/1/a/b"]


def test_an_object_that_passed_is_too_deep_further_down():
    inner = deep = {"$class": "A", "a": {"$class": "A"}}
    for _ in range(98):
        deep = {"$class": "A", "a": deep}
    assert refusal(dumps, holding("embed", inner, deep), "bin").code == "too-deep"


def test_a_string_that_no_bin_can_hold_is_mended_in_its_text():
    document = loads(f'A {{\n  a: string = "{"x" * 70_000}" # Long.\n}}\n')
    document.data["a"] = "x"
    assert dumps(document) == b'A {\n  a: string = "x" # Long.\n}\n'


@pytest.mark.parametrize("start", ["", "A {\n"])
def test_a_line_that_was_read_is_too_deep_further_down(start):
    """Properties without a class are an object too."""
    assert refusal(loads, start + "a: embed = A {\n" * 100 + "}\n" * (100 + bool(start))).line == 100 + bool(start)
