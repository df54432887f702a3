"""Rules about things that a spawned vehicle can have only one of."""

import re
from collections.abc import Iterator

from rigform.schemas.core.findings import quote
from rigform.schemas.truck import codes
from rigform.schemas.truck.replay import ReplayedLine
from rigform.schemas.truck.rules.faults import Fault
from rigform.schemas.truck.vehicle.spawn import Vehicle

_SEAT = re.compile("(?!.*(?:leftmirror|rightmirror|dashboard))seat")


def _is_seat(prop: ReplayedLine) -> bool:
    return _SEAT.match(prop["mesh"]) is not None


def check_vehicle(vehicle: Vehicle) -> Iterator[Fault]:
    for keyword, rule in (
        ("managedmaterials", codes.DUPLICATE_MATERIAL),
        ("customdashboardinputs", codes.DUPLICATE_DASHBOARD_INPUT),
    ):
        seen: set[str] = set()
        for line in vehicle.rows(keyword):
            if line["name"] in seen:
                yield Fault(rule, line, f"{quote(line['name'])} is taken, so the game ignores this row", "name")
            seen.add(line["name"])
    for line in vehicle.rows("props", where=_is_seat)[1:]:
        yield Fault(codes.SECOND_SEAT, line, "the game puts the driver on the first seat, and not on this one")
    models = vehicle.rows("submesh_groundmodel")
    for line in models:
        if line.module != models[0].module:
            yield Fault(
                codes.SECOND_GROUND_MODEL, line, f"the root's {quote(models[0]['ground_model'])} wins over this one"
            )
