"""Rules about how much a vehicle may have."""

from collections.abc import Iterable, Iterator

from rigform.schemas.truck import codes
from rigform.schemas.truck.keywords.limits import LIMITS, Limit
from rigform.schemas.truck.releases import LATEST, in_words
from rigform.schemas.truck.replay import Replay
from rigform.schemas.truck.rules.configurations import SwitchedVehicle
from rigform.schemas.truck.rules.faults import Fault
from rigform.schemas.truck.vehicle.spawn import MAX_NODES

_MOST_OF_SUBMESHES = 3000


def passed_limits(replay: Replay, limits: Iterable[Limit] = LIMITS) -> dict[Limit, Fault]:
    """In any configuration."""
    if not (limits := list(limits)):
        return {}
    choices: list[str | None] = [*replay.configurations] or [None]
    vehicle = SwitchedVehicle(replay, choices[0])
    found: dict[Limit, Fault] = {}
    for choice in choices:
        vehicle.switch_to(choice)
        found |= {limit: fault for limit in limits if (fault := _passes(vehicle, limit))}
    return found


def _passes(vehicle: SwitchedVehicle, limit: Limit) -> Fault | None:
    what, most, keywords, outcome, releases = limit
    spawned = [vehicle.nodes] if what == "nodes" else [vehicle.common_beams, vehicle.beams]
    count = vehicle.count(*keywords) if keywords else sum(map(len, spawned))
    if count <= most:
        return None
    lines = vehicle.rows(*keywords) if keywords else [part.line for parts in spawned for part in parts]
    where = "" if LATEST in releases else f" in {in_words(releases)}"
    return Fault(codes.OVER_LIMIT, lines[most], f"there are {count} {what} and past {most} the game {outcome}{where}")


def check_vehicle(vehicle: SwitchedVehicle, release: str) -> Iterator[Fault]:
    yield from (fault for limit in LIMITS if release in limit.releases and (fault := _passes(vehicle, limit)))
    for line in vehicle.oversized[:1]:
        if line["rays"] <= 25:
            yield Fault(
                codes.OVER_LIMIT, line, f"with this wheel there are over {MAX_NODES} nodes, and the game may crash"
            )
    for keyword, what in (("texcoords", "texture coordinates"), ("cab", "triangles")):
        count = 0
        for submesh in vehicle.rows("submesh"):
            copies = 3 if any(line.name == "backmesh" for line in submesh.attached) else 1
            count += copies * sum(line.name == keyword for line in submesh.attached)
            if count > _MOST_OF_SUBMESHES:
                message = f"with this submesh there are {count} {what}, counting backmesh thrice, and past {_MOST_OF_SUBMESHES} the game drops the rest"
                yield Fault(codes.OVER_LIMIT, submesh, message)
                break
