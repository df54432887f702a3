"""Version fields as projects write them."""

from pathlib import Path

import msgpack
import pytest

from tests.converters.kinds.support import NUMBER, TEXT, record, write_kind
from tests.support import run

RENAME = {"version": "1.10", "rename": "a", "to": "b"}


def kinds(schema=None, field="v"):
    more = {"files": ["*.thing.*"], "version-field": field}
    return "--kinds", write_kind(schema or record(b=NUMBER), RENAME, versions=["1.1", "1.2", "1.10", "2"], **more)


def migrated(name, text, version, *flags):
    Path(name).write_text(text, newline="")
    result = run("migrate", name, "--to-version", version, "--in-place", "--report", "json", *(flags or kinds()))
    return Path(name).read_text() if result.status == 0 else [one["code"] for one in result.findings]


@pytest.mark.parametrize(
    ("name", "text", "version", "expected"),
    [
        ("a.thing.json", '{"v": 1.1, "a": 1}', "1.2", '{"v": 1.2, "a": 1}'),
        ("a.thing.json", '{"v": 1.1, "a": 1}', "1.10", '{"v": "1.10", "b": 1}'),
        ("a.thing.json", '{"v": 1.10, "b": 1}', "2", '{"v": 2, "b": 1}'),
        ("a.thing.json", '{"v": 1.10, "b": 1}', "1.10", '{"v": 1.10, "b": 1}'),
        ("a.thing.json", '{"v": "1.1", "a": 1}', "2", '{"v": "2", "b": 1}'),
        ("a.thing.toml", "v = 1.10\nb = 1\n", "1.2", "v = 1.2\na = 1\n"),
        ("a.thing.yaml", "v: 1.10\nb: 1\n", "1.2", "v: 1.2\na: 1\n"),
        ("a.thing.json", '{"v": "1.9.3", "a": 1}', "2", '{"v": "2", "b": 1}'),
        ("a.thing.json", '{"v": "1.9.3", "a": 1}', "1.2", '{"v": "1.9.3", "a": 1}'),
        ("a.thing.json", '{"v": "2.1", "b": 1}', "2", ["unknown-version"]),
        ("a.thing.json", '{"v": "0.9", "a": 1}', "2", ["unknown-version"]),
        ("a.thing.json", '{"v": true, "a": 1}', "2", ["ambiguous-version"]),
    ],
)
def test_a_version_keeps_its_sort_and_counts_as_the_listed_one_before_it(name, text, version, expected):
    assert migrated(name, text, version) == expected


@pytest.mark.parametrize(("number", "codes"), [(1.2, []), (1.1, ["ambiguous-version"])])
def test_a_binary_number_is_a_version_only_if_it_can_be_no_other(number, codes):
    Path("a.thing.msgpack").write_bytes(msgpack.packb({"v": number, "a": 1}))
    assert [one["code"] for one in run("validate", "a.thing.msgpack", *kinds(), "--report", "json").findings] == codes


def test_the_schema_may_list_the_field_and_gives_a_new_one_its_sort():
    flags = kinds(record("head", head=record("v", v={"const": "2"}, by=TEXT), b=NUMBER), "head.v")
    assert migrated("a.thing.json", '{"head": {"v": "1.2"}, "a": 1}', "2", *flags) == '{"head": {"v": "2"}, "b": 1}'
    assert migrated("a.thing.json", '{"head": {}, "b": 1}', "2", *flags) == '{"head": {"v": "2"}, "b": 1}'
