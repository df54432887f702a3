"""Where YAML readers could disagree, ours gives ruamel.yaml's value or a message."""

import pytest
from ruamel.yaml import YAML

from rigform.converters import load
from rigform.converters.forms.yaml.reader import parse_yaml
from tests.support import ROOT, refusal


def test_two_merge_keys_are_refused():
    finding = refusal(load, ROOT / "tests/cases/two-merge-keys.yaml")
    assert (finding.code, finding.line) == ("repeated-key", 11)


@pytest.mark.parametrize(
    "text",
    [
        "mass: &wheel:front 40\nother: *wheel:front\n",
        "- {x: 1}\n- &a:b c\n",
        "a: &x [&x 1]\nb: *x\n",
        "a: !!float 3\nb: !!int '3'\nc: ! text\nd: !!str 3\n",
        "a: &a {x: 1}\nb: &b {x: 2, z: 3}\nc: {<<: [*a, *b], '<<': 4}\n",
        "{!!str <<: {x: 1}}",
        "'': 1\n",
        "%YAML 1.1\n---\n- {mass: 10, lit: true, name: 'no'}\n",
        f"a: 0x{'f' * 400}\n",
    ],
)
@pytest.mark.filterwarnings("ignore::ruamel.yaml.error.ReusedAnchorWarning")
def test_the_value_is_that_of_ruamel(text):
    assert repr(parse_yaml(text)) == repr(YAML(typ="safe", pure=True).load(text))


@pytest.mark.parametrize(
    ("text", "value"),
    [("[?x, {?y: 1}]", ["?x", {"?y": 1}]), ("{a\n  b\n  : 1}", {"a b": 1}), ("a: |\n  x\n   ", {"a": "x\n \n"})],
)
def test_where_ruamel_departs_from_the_standard_the_standard_holds(text, value):
    assert parse_yaml(text) == value


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("a: 1\nb: {<<: {}, <<: {x: 1}}\n", "twice"),
        ("a: 1\n: 2\n", "key is missing"),
        ("- {'': 1}\n- {? : 2}\n", "key is missing"),
        ("a: 1\nb: ! 40\n", "tag"),
        ("a: 1\nb: !!int heavy\n", "tag"),
        ("a: 1\nb: !!int 1.5\n", "tag"),
        ("a: 1\nb: !!bool 0\n", "tag"),
        ("a: 1\nb: !!map [1]\n", "tag"),
        ("b: 1\nc: {!mine b: 2}\n", "tag"),
        ("a: &x 1\nb: &x [*x]\n", "anchor"),
        ("%YAML 1.1\n--- {mass: 010}\n", "YAML 1.1"),
        ("%YAML 1.1\n--- {lit: off}\n", "YAML 1.1"),
    ],
)
def test_what_has_no_agreed_value_is_refused_at_its_line(text, cause):
    finding = refusal(parse_yaml, text)
    assert finding.line == 2
    assert cause in finding.message
