"""What the configurations share is checked once, and each is still judged as a whole."""

from rigform.schemas import validate
from rigform.schemas.truck.vehicle.spawn import Vehicle
from tests.converters.truck.support import read

ROOT = "globals\n1,0\nnodes\n0,0,0,0\n1,1,0,0\n2,0,1,0\nbeams\n0,1\n"


def section(name, body):
    return f"section -1 {name}\n{body}\nend_section\n"


def messages(text, code):
    return [finding.message for finding in validate(read(text)) if finding.code == code]


def test_a_section_sees_the_roots_beams_and_not_those_of_the_section_before():
    text = ROOT + section("a", "beams\n1,2") + section("b", "beams\n1,0\n2,1") + section("c", "railgroups\n1,0,1,2")
    (duplicate,), (rail,) = messages(text, "duplicate-beam"), messages(text, "bad-rail")
    assert duplicate.endswith("in configuration 'b'")
    assert rail.startswith("no beam joins 1 and 2")


def test_a_row_of_the_root_that_reaches_a_sections_node_is_judged_in_each_configuration():
    text = ROOT + section("a", "nodes2\ntip,5,5,5") + section("b", "beams\n1,2") + "beams\n0,tip\n"
    (message,) = messages(text, "absent-node")
    assert message.endswith("in configuration 'b'")


def test_the_root_is_spawned_once_however_many_sections_there_are(monkeypatch):
    spawned, add_node = [], Vehicle._add_node
    monkeypatch.setattr(Vehicle, "_add_node", lambda *args, **more: spawned.append(1) or add_node(*args, **more))
    validate(read(ROOT + "".join(section(f"s{number}", "beams\n1,2") for number in range(20))))
    assert len(spawned) == 3
