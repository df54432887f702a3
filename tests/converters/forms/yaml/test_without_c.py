"""Not every Python has ruamel.yaml's C parser. Without it, YAML reads the same."""

import tomllib

import pytest
from packaging.requirements import Requirement

from rigform.converters import dumps, loads
from rigform.converters.forms.yaml import events
from rigform.converters.forms.yaml.reader import parse_yaml
from tests.support import ROOT, SAMPLES, refusal


@pytest.fixture(autouse=True, params=["as installed", "without C"])
def _parser(request, monkeypatch):
    if request.param == "without C":
        monkeypatch.setattr(events, "CParser", None)


def test_only_pythons_with_a_wheel_ask_for_the_c_parser():
    listed = map(Requirement, tomllib.loads((ROOT / "pyproject.toml").read_text())["project"]["dependencies"])
    (parser,) = [one for one in listed if one.name == "ruamel.yaml.clib" or "oldlibyaml" in one.extras]
    assert [not parser.marker or parser.marker.evaluate({"python_version": one}) for one in ("3.14", "3.15")] == [
        True,
        False,
    ]


@pytest.mark.parametrize(
    ("text", "value"),
    [
        ("a:\t1\t# c\nb\t: [x\ty,\tz]\t\n", {"a": 1, "b": ["x\ty", "z"]}),
        ("a: x\n \ty\n \t\nb: &n\t2\nc: *n\t\n", {"a": "x y", "b": 2, "c": 2}),
        ('a:\t"x\\\ty\t\n\tz"\n', {"a": "x\ty z"}),
        ("a: |\t# c\n  \tx\ty\t\n", {"a": "\tx\ty\t\n"}),
        ("a: 1\x85b:\u2028  c: 2\n", {"a": 1, "b": {"c": 2}}),
        ("a: 1\n\t\nb: 2\n", {"a": 1, "b": 2}),
        ("a: |\n \n  \n  x\n", {"a": "\n\nx\n"}),
    ],
)
def test_tabs_and_unusual_line_breaks(text, value):
    assert parse_yaml(text) == value


@pytest.mark.parametrize("text", ["a:\n\tb: 1\n", "a: x\n\ty\n"])
def test_a_tab_is_no_indentation(text):
    finding = refusal(parse_yaml, text)
    assert (finding.code, finding.line) == ("bad-syntax", 2)


def test_an_edit_leaves_the_tabs_around_it():
    text = (SAMPLES / "cape.yaml").read_bytes().replace(b": ", b":\t")
    document = loads(text)
    document.data["JointTreeGroups"][0]["ChainProperties"]["Damping"]["value"] = 0.25
    assert dumps(document) == text.replace(b"0.3", b"0.25")
