"""No reader or writer changes a value without saying so."""

from copy import deepcopy

import pytest

from rigform.converters import diff, dumps, loads, migrate
from rigform.schemas import Document, validate
from tests.converters.league.support import GROUP, group
from tests.converters.truck.support import block, body_text, truck
from tests.support import DATA_FORMS, EXPORTS, errors, export, kind_for, refusal, run

MASS = "/data/body/0/rows/0/dry_mass"
VALUE = "/data/entries/0/a"


def with_mass(mass):
    return truck(block("globals", {"dry_mass": mass, "load_mass": 0}))


def typed_mass(form, spelling):
    return dumps(with_mass(777), form).replace(b"777", spelling.encode())


def line_of_mass(form):
    return 1 + dumps(with_mass(777), form).partition(b"777")[0].count(b"\n")


def bin_with(wire_type, value):
    entries = [{"$name": "One", "$class": "A", "a": value}]
    return Document(
        "league-bin", None, {"type": "PROP", "version": 3, "entries": entries, "types": {"A": {"a": wire_type}}}
    )


@pytest.mark.parametrize("form", ["json", "yaml"])
@pytest.mark.parametrize("spelling", ["1e400", "-1.5E+400", "1e-400", f"0.{'0' * 400}1"], ids=lambda text: text[:9])
def test_a_number_that_no_double_holds_is_reported(form, spelling):
    document, findings = loads(typed_mass(form, spelling)), []
    dumps(document, "msgpack", on_finding=findings.append)
    assert [(found.code, found.path, found.line) for found in findings] == [("not-kept", MASS, line_of_mass(form))]
    assert "not-kept" in {finding.code for finding in validate(document)}


def test_such_a_number_is_not_replaced_in_place(tmp_path):
    (path := tmp_path / "a.json").write_bytes(content := typed_mass("json", "1e400"))
    assert run("migrate", path, "--to-version", "latest", "--in-place").status == 1
    assert path.read_bytes() == content


def test_such_a_number_is_a_loss_in_another_file_too(tmp_path):
    (path := tmp_path / "a.json").write_bytes(typed_mass("json", "1e400"))
    results = [run("convert", path, "--to", "yaml", "--report", "json", *flags) for flags in ([], ["--allow-loss"])]
    outcomes = [(one.status, bool(one.stdout), [found["code"] for found in one.findings]) for one in results]
    assert outcomes == [(1, False, ["loss"]), (0, True, ["not-kept"])]


def test_zero_infinity_and_text_that_looks_like_a_number_are_not_reported():
    rows = "[{dry_mass: 0.0e-400, load_mass: .inf}]"
    document = loads(f"title: 12e45678\nbody: [{{keyword: globals, rows: {rows}}}]\n", kind="truck")
    findings = []
    assert b'"12e45678"' in dumps(document, "json", on_finding=findings.append)
    assert findings == []


@pytest.mark.parametrize("form", ["bin", "ritobin"])
@pytest.mark.parametrize(
    ("wire_type", "value", "place"),
    [
        ("f32", 1e-46, ""), ("f32", "nan:0x3f800000", ""), ("f32", "nan:0x7f800000", ""), ("vec2", [1.0, -1e-46], "/1"),
        ("list[f32]", [1e-46], "/0"), ("vec2", ["nan:0x00000000", 1.0], "/0"), ("vec2", [True, 1.0], "/0"),
        ("rgba", [0, 0, 0, True], "/3"), ("u64", "1_0", ""), ("string", {"$bytes": "/w==", "note": 1}, "/note"),
    ],
)  # fmt: skip
def test_what_a_bin_would_hold_as_another_value_is_refused(form, wire_type, value, place):
    assert refusal(dumps, bin_with(wire_type, value), form).path == VALUE + place


@pytest.mark.parametrize("value", [1e-45, -0.0, "nan:0x7fc00001"])
def test_the_values_next_to_those_are_kept(value):
    (entry,) = loads(dumps(bin_with("vec2", [value, 1.0]), "bin")).data["entries"]
    assert repr([value, 1.0]) in map(repr, entry.values())


@pytest.mark.parametrize("value", [1e-46, "nan:0x3f800000"])
def test_what_a_truck_would_hold_as_another_number_is_refused(value):
    assert refusal(dumps, with_mass(value), "truck").path == MASS


def test_text_that_the_game_reads_as_other_text_is_reported():
    findings = []
    body_text(truck({"keyword": "default_skin", "skin_name": "a b"}), findings)
    assert findings == []
    body_text(truck({"keyword": "default_skin", "skin_name": "a_b"}), findings)
    assert [(found.code, found.path) for found in findings] == [("not-kept", "/data/body/0/skin_name")]


@pytest.mark.parametrize("form", DATA_FORMS)
@pytest.mark.parametrize(("value", "meant"), [(123, "0x0000007b"), (123.0, "0x0000007b"), ("123", "123")])
def test_an_integer_where_a_hash_belongs_stays_that_hash(form, value, meant):
    assert loads(dumps(group(tag=value), form)) == Document(GROUP, None, {"tag": meant})


@pytest.mark.parametrize("form", ["json", "yaml"])
@pytest.mark.parametrize("digits", [4300, 4301])
def test_a_file_with_a_very_long_integer_is_refused_at_its_line(form, digits):
    finding = refusal(loads, typed_mass(form, "9" * digits))
    assert (finding.line, finding.message) == (line_of_mass(form), "a number has 4,300 digits or more")


JOBS = {
    "validate": validate,
    "migrate": lambda document: migrate(document, "latest"),
    "inspect": lambda document: kind_for(document).summarise(document),
    "defaults": lambda document: kind_for(document).with_defaults(document),
    "diff": lambda document: diff(document, deepcopy(document)),
    **{form: lambda document, form=form: dumps(document, form) for form in DATA_FORMS},
}
TRUCK_JOBS = {
    "truck": lambda document: dumps(document, "truck"),
    **{target: lambda document, target=target: export(target, document) for target in EXPORTS},
}
BIN_JOBS = {form: lambda document, form=form: dumps(document, form) for form in ("bin", "ritobin")}


@pytest.mark.parametrize("job", JOBS | TRUCK_JOBS)
def test_a_very_long_integer_in_an_edited_truck_is_refused_by_path(job):
    document = truck(block("beams", {"node_a": 10**4300, "node_b": 0}))
    assert refusal((JOBS | TRUCK_JOBS)[job], document).path == "/data/body/0/rows/0/node_a"


@pytest.mark.parametrize("job", JOBS | BIN_JOBS)
def test_a_very_long_integer_in_an_edited_bin_is_refused_by_path(job):
    document = bin_with("map[u8,u8]", [{"key": -(10**4300), "value": 1}])
    assert refusal((JOBS | BIN_JOBS)[job], document).path == f"{VALUE}/0/key"


def test_thousands_of_digits_in_a_trucks_text_are_a_finding():
    document = truck(block("beams", {"node_a": "1" * 5000, "node_b": 0}))
    assert any(finding.path.startswith("/data/body/0/rows/0") for finding in errors(validate(document)))


@pytest.mark.parametrize("job", JOBS)
def test_a_very_long_integer_in_an_edited_jolt_vehicle_is_refused_by_path(job):
    document = Document("jolt-vehicle", "0.3", {"vehicle": {"maxTorque": 10**4300}})
    assert refusal(JOBS[job], document).path == "/data/vehicle/maxTorque"
