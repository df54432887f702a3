"""The expression language: what it gives, what it refuses, and its bounds."""

import pytest

from rigform.schemas import Tagged
from rigform.schemas.model.expressions.evaluation import Failed, Omitted, evaluate
from rigform.schemas.model.expressions.syntax import BadExpression, Expression

NAMES = {"value": 1.1, "x": 2, "teams": "red, blue", "at": {"y": 3, "__class__": "own"}}
NAMES |= {"raw": b"hi", "tagged": Tagged("!m", 2), "boxed": Tagged("!m", {"y": 1}), "big": 1000}


def value_of(text):
    return evaluate(Expression(text), NAMES.__getitem__)


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("value * 3", 3.3),
        ("0.1 + 0.2", 0.3),
        ("6 / x", 3),
        ("12345678901234567890123 + 1", 12345678901234567890124),
        ("(1 << 64) + 1 - 2**64", 1),
        ("[tagged * 2, tagged == 2, str(tagged), len(boxed), boxed.y]", [4, True, "2", 1, 1]),
        ("[big is 1000, big is not 1000, 1 is True]", [True, False, False]),
        ("round(2.675, 2)", 2.68),
        ("(x, at.y)", [2, 3]),
        ("at.__class__", "own"),
        ("[one.strip().upper() for one in teams.split(',') if one]", ["RED", "BLUE"]),
        ("{key: 1 for key, _ in at.items() if len(key) < 2}", {"y": 1}),
        ("'big' if x > 1 and not value in [1] else 'small'", "big"),
        ("'-'.join(sorted([str(x), teams[:3]]))", "2-red"),
        ("sum([0.1] * 3) + min(x, abs(-5)) + int('7')", 9.3),
        ("at.get('z', None)", None),
        ("hue('#FF000080', 120)", "#00FF0080"),
        ("hue([1.0, 0.5, 0, 0.25], 180)", [0, 0.5, 1, 0.25]),
        ("hue([255, 0, 0], 240)", [0, 0, 255]),
    ],
)
def test_values(text, expected):
    assert value_of(text) == expected


@pytest.mark.parametrize(
    "text",
    [
        *("value +", "x = 1", "(y := 1)", "lambda: 1", "f'{x}'", "b'x'", "1j", "...", "[*teams]", "{**at}", "{1, 2}"),
        *("open('a')", "__import__('os')", "teams.format(x)", "teams.encode()", "max(x, key=abs)", "[len][0](teams)"),
        "-" * 60 + "1",
        "1+" * 1000 + "1",
    ],
)
def test_what_the_language_lacks_is_refused_unevaluated(text):
    with pytest.raises(BadExpression):
        Expression(text)


@pytest.mark.parametrize(
    "text", ["teams.__class__", "x.real", "1 / 0", "teams * value", "at['z']", "int(teams)", "'%s' % x"]
)
def test_a_failure_names_the_expression(text):
    with pytest.raises(Failed, match="fails: "):
        value_of(text)


@pytest.mark.parametrize(
    "text",
    [
        "9 ** 9 ** 9",
        "1 << 10 ** 9",
        "[0] * 10 ** 9",
        "[[0] * 2000] * 2000",
        "[0 for a in [0] * 2000 for b in [0] * 2000]",
        "''.join(['a'] * 9999).replace('a', ''.join(['b'] * 9999))",
        "''.join(['a'] * 9999).join(['b'] * 9999)",
        "round(value, 10 ** 9)",
    ],
)
def test_nothing_runs_or_grows_without_bound(text):
    with pytest.raises(Failed):
        value_of(text)


def test_a_field_that_a_child_lacks_is_omitted():
    with pytest.raises(Omitted):
        value_of("at.z")


def test_a_result_shares_nothing_with_the_data():
    assert value_of("at") is not NAMES["at"]


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("str(raw)", 'str takes text, a number, true or false, and not !!binary "aGk="'),
        ("str(None)", "str takes text, a number, true or false, and not null"),
        ("x.split(',')", "2 has no method split"),
        ("None * 2", "arithmetic takes numbers, and not null"),
        ("'3' * 2", 'arithmetic takes numbers, and not "3"'),
        ("[a for a, b in ['a=b=c'.split('=')]]", '["a", "b", "c"] does not have 2 items'),
        ("{a: 0 for a, (b, c) in [[1, [2]]]}", "[2] does not have 2 items"),
    ],
)
def test_a_value_of_the_wrong_sort_gives_no_result(text, cause):
    with pytest.raises(Failed) as raised:
        value_of(text)
    assert str(raised.value).partition(" fails: ")[2] == cause
