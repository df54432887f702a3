from rigform.converters import diff, dumps, load, loads
from tests.support import SAMPLES
from tests.truck.support import read


def test_forms_and_spellings_do_not_differ():
    document = load(SAMPLES / "tipper.trailer", exact=True)
    assert diff(document, loads(dumps(load(SAMPLES / "tipper.trailer"), "yaml"))) == []
    assert diff(read("beams\n0,1"), read("BEAMS\r\n 0 | 1,")) == []


def test_an_inserted_row_is_one_difference_and_a_changed_value_has_its_path():
    differences = diff(read("beams\n0,1\n1,2\n2,3"), read("beams\n5,5\n0,1\n1,2\n2,4"))
    assert [(found.change, found.path, found.old, found.new) for found in differences] == [
        ("added", "/data/body/0/rows/0", None, {"node_a": 5, "node_b": 5}),
        ("changed", "/data/body/0/rows/3/node_b", 3, 4),
    ]
