"""Tell a truck's author what the game will really do."""

from collections.abc import Iterator

from rigform.schemas.core.codes import NOT_CHECKED
from rigform.schemas.core.findings import Finding, quote
from rigform.schemas.core.rules import Rule
from rigform.schemas.core.silencing import Silencer
from rigform.schemas.truck.replay import Replay
from rigform.schemas.truck.rules import (
    blocks,
    drive_train,
    frames,
    limits,
    physics,
    quantities,
    references,
    release_quirks,
    rows,
    structure,
    tokens,
    visuals,
    whole_file,
)
from rigform.schemas.truck.rules.configurations import SwitchedVehicle
from rigform.schemas.truck.rules.faults import Fault, to_findings
from rigform.schemas.truck.rules.mends import mend_of
from rigform.schemas.truck.vehicle.numbering import Numbering

_VEHICLE_CHECKS = (
    whole_file.check_vehicle,
    references.check_vehicle,
    structure.check_vehicle,
    drive_train.check_vehicle,
    visuals.check_vehicle,
    frames.check_vehicle,
)
_COSTLY_CHECKS = (physics.check_vehicle, frames.check_forsets)


def lint(replay: Replay, release: str, is_silenced: Silencer = lambda code, path: False) -> list[Finding]:
    numbering = Numbering(replay.lines)
    misplaced = [
        *blocks.find_misplaced_rows(replay, release),
        *whole_file.find_overlong_lines(replay),
        *whole_file.find_conflict_markers(replay),
    ]
    faults = [
        *misplaced,
        *whole_file.check(replay, release),
        *blocks.check(replay, release),
        *tokens.check(replay, release),
        *release_quirks.check(replay, release),
        *references.check(replay, numbering),
        *rows.check(replay, release),
        *quantities.check(replay),
        *frames.check_texcoords(replay),
        *_in_every_configuration(replay, numbering, release),
    ]
    blamed = {line: fault for fault in misplaced for line in (fault.line, *fault.related) if not isinstance(line, str)}
    # Silencing a cause silences what follows from it.
    hushed: set[object] = {fault for fault in faults if is_silenced(fault.rule.code, fault.path)}
    hushed |= {line for line, fault in blamed.items() if fault in hushed}
    faults = [fault for fault in faults if fault not in hushed and fault.line not in hushed]
    for fault in faults:
        fault.autofix = mend_of(fault, replay, numbering, release)
    return replay.unwritable + to_findings(faults, blamed)


def _in_every_configuration(replay: Replay, numbering: Numbering, release: str) -> Iterator[Fault]:
    choices: list[str | None] = [*replay.configurations] or [None]
    vehicle = SwitchedVehicle(replay, choices[0], numbering)
    yield from references.check_common(vehicle)
    yield from structure.check_common(vehicle)
    yield from frames.check_common(vehicle)
    found: dict[tuple[Rule, str, str], tuple[Fault, dict[str | None, None]]] = {}
    if len(choices) > (most := physics.MOST_CONFIGURATIONS):
        message = f"of {len(choices)} configurations, the physics and the forsets were checked in the first {most} only"
        yield Fault(NOT_CHECKED, "/data", message, severity="note")
    for place, choice in enumerate(choices):
        vehicle.switch_to(choice)
        checks = (*_VEHICLE_CHECKS, *(_COSTLY_CHECKS if place < most else ()))
        for fault in (
            *limits.check_vehicle(vehicle, release),
            *(fault for check in checks for fault in check(vehicle)),
        ):
            found.setdefault((fault.rule, fault.path, fault.message), (fault, {}))[1][choice] = None
    for fault, where in found.values():
        if len(where) < len(choices):
            fault.message += f", in configuration {', '.join(map(quote, list(where)[:5]))}"
        yield fault
