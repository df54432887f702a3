"""The schema of each release, under pydantic and under the stock jsonschema validator."""

import json
import random
from copy import deepcopy
from functools import cache

import pytest
from jsonschema import Draft202012Validator

from rigform.converters import dumps, load, loads
from rigform.schemas import json_schema, validate
from rigform.schemas.published import published_schema
from rigform.schemas.truck.checking import schema_findings
from rigform.schemas.truck.keywords import KEYWORDS
from rigform.schemas.truck.lines import body_lines
from rigform.schemas.truck.releases import RELEASES
from tests.converters.truck.support import EVERY_KEYWORD, PROP, SAMPLE_TRUCKS, block, read, truck
from tests.properties import check_reading
from tests.support import errors, run


@cache
def published(release):
    return Draft202012Validator(json.loads(published_schema("truck", release).read_bytes()))


def stock_verdict(data, release):
    return published(release).is_valid({"rigform": 1, "kind": "truck", "data": data})


@pytest.mark.slow
@pytest.mark.parametrize("release", RELEASES)
def test_each_release_has_a_sound_schema_that_its_starter_meets(release):
    Draft202012Validator.check_schema(published(release).schema)
    starter = run("new", "truck", "--for-version", release, "--to", "json").stdout
    assert published(release).is_valid(json.loads(starter))
    assert errors(validate(loads(starter))) == []


def test_the_schema_explains_each_argument():
    definitions = json_schema("truck")["$defs"]
    assert definitions["cinecam.row"]["properties"]["spring"] == {
        "description": "The stiffness of its beams. Unit: N/m.",
        "default": 8000,
        "$ref": "#/$defs/float",
    }
    for keyword in KEYWORDS.values():
        assert definitions[f"keyword.{keyword.name}"]["description"]
        assert all(argument.meaning for argument in keyword.arguments)


@pytest.mark.slow
@pytest.mark.parametrize("path", [*SAMPLE_TRUCKS, EVERY_KEYWORD], ids=lambda path: path.name)
def test_samples_meet_the_schema_with_and_without_defaults(path):
    for flags in ([], ["--exact"], ["--defaults"]):
        tree = json.loads(run("convert", path, "--to", "json", *flags).stdout)
        assert published("2026.01").is_valid(tree)
        assert schema_findings(tree["data"]) == []


ODD_VALUES = [
    None, True, False, 0, 1, -1, -3, 2, 5, 26, 49, 85, 1.0, 0.5, -0.9, 1e39, 2**31, 10**400, "", "x", "a b", "a\n", "inf",
    "inf\n", "l", "s", "j", "d", "u", "h", "\n", "viscous", "beacon", "dashboard", "gear1", "rpm", "tacho\n", "beams",
    "shocks3", "author", "rollon", "flexmesh_standard", [], [1], [1, 2], [[1, 2]], ["open"], ["viscous"], ["gear1"], {},
    {"text": ""}, {"comment": 1},
]  # fmt: skip


def mutate(data, generator):
    containers = [data, data["body"], *(line.entry for line in body_lines(data))]
    containers += [value for entry in containers[2:] for value in entry.values() if isinstance(value, list)]
    container = generator.choice(containers + containers[2:] * 2)
    value = deepcopy(generator.choice(ODD_VALUES))
    if isinstance(container, list):
        container[generator.randrange(len(container) + 1) :] = generator.choice([[], [value]])
        return
    siblings = [argument.name for line in body_lines(data) if line.keyword for argument in line.keyword.arguments]
    key = generator.choice([*container] * 6 + ["source", "newline", "text", "keyword", "layout", *siblings[:30]])
    if generator.random() < 0.25:
        container.pop(key, None)
    else:
        container[key] = value


@pytest.mark.slow
@pytest.mark.parametrize("release", ["0.36", "0.39", "2020.01", "2026.01"])
@pytest.mark.parametrize("path", [*SAMPLE_TRUCKS, EVERY_KEYWORD], ids=lambda path: path.name)
def test_pydantic_and_jsonschema_agree_on_mutations(path, release):
    generator, verdicts = random.Random(f"{path.name} {release}"), []
    body = load(path).data["body"]
    for _ in range(1200 if path == EVERY_KEYWORD else 200):
        entry = deepcopy(generator.choice(body))
        del entry.get("rows", [])[4:]
        data = {"title": "Title", "body": [entry]}
        mutate(data, generator)
        verdicts.append(not schema_findings(data, release))
        assert verdicts[-1] == stock_verdict(data, release), data
    assert 0 < sum(verdicts) < len(verdicts)


@pytest.mark.parametrize(
    ("text", "before", "added"),
    [
        ("shocks3\n" + "1," * 15, "0.4.7", "2020.01"),
        ("nodes2", "0.37", "0.38"),
        ("beams\nset_default_minimass 5", "0.4.7", "2020.01"),
        ("hydros\n0, 1, 1, nj", "2022.04", "2022.12"),
        ("flares\n0, 1, 2, 0, 0, d", "2020.01", "2021.10"),
        ("axles\nd(v)", "0.4.7", "2020.01"),
        ("cinecam\n" + "1," * 14, "0.4.7", "2020.01"),
        (PROP + "add_animation 1, 0, 0, source: gear3", "2022.12", "2026.01"),
    ],
)
def test_what_a_release_lacks_says_when_it_was_added(text, before, added):
    document = read(text)
    (finding,) = [finding for finding in validate(document, before) if finding.code == "not-in-version"]
    assert f"added in {added}" in finding.message
    assert not stock_verdict(document.data, before)
    assert schema_findings(document.data, added) == []
    assert stock_verdict(document.data, added)


def test_old_releases_have_48_command_keys():
    data = read("commands\n0, 1, 1, 1, 2, 48, 49").data
    assert [finding.path for finding in schema_findings(data, "0.39")] == ["/data/body/0/rows/0/extend_key"]
    assert schema_findings(data, "0.4.0") == []


@pytest.mark.parametrize(
    ("entry", "code", "suggestion"),
    [
        (block("beams", {"node_a": 0, "node_b": 1, "optoins": "i"}), "unknown-field", "options"),
        (block("beams", {"node_a": 0, "nodeb": 1}), "misspelt-field", "node_b"),
        (block("beems"), "unknown-keyword", "beams"),
        (block("Beams"), "unknown-keyword", "beams"),
        (block("animators", {"node_a": 0, "node_b": 1, "factor": 1, "sources": ["acel"]}), "unknown-value", "accel"),
    ],
)
def test_a_misspelling_gives_one_finding_with_the_right_word(entry, code, suggestion):
    (finding,) = [finding for finding in validate(truck(entry)) if finding.path != "/data"]
    assert finding.code == code
    assert f"did you mean '{suggestion}'?" in finding.message


@pytest.mark.parametrize("form", ["truck", "json", "yaml", "msgpack"])
def test_a_finding_has_the_place_in_its_own_form(form):
    raw = dumps(read("\nbeams\n0, 1\ncommands\n;keys\n0, 1, 1, 1, 2, 1, 9876"), form)
    (finding,) = [finding for finding in validate(loads(raw)) if finding.code == "rejected-row"]
    assert finding.path == "/data/body/2/rows/1/extend_key"
    if form == "msgpack":
        assert raw[finding.offset :].startswith(b"\xcd" + (9876).to_bytes(2))
    else:
        assert b"9876" in raw.splitlines()[finding.line - 1]


def test_a_value_that_the_game_replaces_is_still_reported():
    document = read("wheels\n0.5, 0.2, 4, 0, 2, 9999, 7, 0, 1, 40, 1000, 10, face band")
    for copy in (document, loads(dumps(document, "yaml"))):
        assert [finding.severity for finding in validate(copy) if finding.code == "bad-code"] == ["error"]


@pytest.mark.parametrize(
    "entry",
    [
        {"keyword": "comment", "rows": [1.5]},
        {"keyword": "end", "rows": 5},
        {
            "keyword": "nodes",
            "rows": [{"keyword": "extcamera", "comment": 1}, {"keyword": "speedlimiter", "max_speed": None}],
        },
        {"comment": "a", "keyword": []},
        {"comment": "a", "keyword": "nodes", "rows": 1},
    ],
)
def test_misplaced_values_of_any_type_break_no_job(entry):
    check_reading(json.dumps({"rigform": 1, "kind": "truck", "data": {"title": "T", "body": [entry]}}).encode(), "json")
