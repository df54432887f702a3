"""Real trucks, driven in Jolt."""

import pytest

from rigform.converters import load
from rigform.schemas.truck.replay import Replay
from rigform.schemas.truck.vehicle.numbering import NODES_PER_RAY
from tests.converters.jolt.engine import FULL_THROTTLE, SETTLE, drive
from tests.converters.jolt.from_truck.test_export import assert_drives_well, exported
from tests.converters.truck.support import is_real
from tests.node import needs_node
from tests.support import CORPUS, needs_corpus, run

pytestmark = needs_corpus


@needs_node
@pytest.mark.parametrize("name", ["b6b0UID-semi", "95bbUID-agoras", "95bbUID-agoral"])
def test_the_stock_vehicles_drive_well(name):
    assert_drives_well(exported(CORPUS / f"truck/files/stock/{name}.truck")[0])


@needs_node
def test_every_road_vehicle_settles_drives_and_turns():
    replays = {path: Replay(load(path)) for path in sorted(CORPUS.glob("truck/files/*/*")) if is_real(path)}
    powered = [
        path
        for path, replay in replays.items()
        if replay.all("engine") and any(line["propulsion"] for line in replay.all(*NODES_PER_RAY))
    ]
    odd = {
        path: run("export", "jolt", path)
        for path in powered
        if "monorail" in path.name or path.name in ("Polaris_GP2.5.0.truck", "test.truck")
    }
    assert (len(powered), len(odd)) == (36, 4)
    assert all(result.status == 0 or "not-drivable" in result.stderr for result in odd.values())
    ordinary = [path for path in powered if path not in odd]
    results = drive(*((exported(path)[0], [SETTLE, FULL_THROTTLE, (3, 0.3, 0.5, 0)]) for path in ordinary))
    for path, result in zip(ordinary, results, strict=True):
        settled, flat_out, turn = result["legs"]
        assert (result["assertions"], settled["speed"] < 0.05, settled["tilt"] < 10) == ([], True, True), path
        assert (flat_out["top_speed"] > 5, turn["turned_right"] > 10, turn["tilt"] < 15) == (True, True, True), path
