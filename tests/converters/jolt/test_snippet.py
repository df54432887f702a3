"""The manual's snippet passes what `@gamebop/physics` 0.5.2 was seen to require."""

from pathlib import Path

from tests.converters.jolt.from_truck.test_export import FLATBED, exported
from tests.manual import examples
from tests.node import needs_node, run_script
from tests.schemas.jolt.test_kind import car
from tests.support import ROOT


@needs_node
def test_the_snippet_gives_the_body_real_vectors_and_each_vehicle_its_type():
    (snippet,) = examples(ROOT / "docs/jolt.md", "js")
    export = exported(FLATBED)[0]
    turned = car(vehicle_type="motorcycle", body={"shapeRotation": {"x": 0, "y": 0, "z": 1, "w": 0}}).data
    documents = [{"data": data} for data in (export, turned, {"type": "tracked", "vehicle": {}})]
    request = {"snippet": snippet, "documents": documents}
    truck, motorcycle, tank = run_script(Path(__file__).with_name("snippet.mjs"), "playcanvas@2.8.0", request)

    # The library calls `equals` on the offsets and the rotation.
    vectors = {
        key: {"Vec3": list(export["body"][key].values())} for key in ("halfExtent", "shapePosition", "massOffset")
    }
    assert (truck["body"], truck["vehicle"]) == (export["body"] | vectors, export["vehicle"])
    assert motorcycle["body"]["shapeRotation"] == {"Quat": [0, 0, 1, 0]}
    assert [record["type"] for record in (truck, motorcycle, tank)] == [9, 11, 10]
    # Without a body of its own it must still move, and Jolt asserts against a track ratio of 0.
    assert (tank["body"], tank["input"]) == ({"motionType": 1, "objectLayer": 1}, [1, 1, 1, 0])
