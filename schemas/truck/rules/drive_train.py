"""Rules about the wheels and the drive train of a spawned vehicle."""

from collections.abc import Iterator
from itertools import pairwise

from rigform.schemas.core.codes import UNKNOWN_WHEEL
from rigform.schemas.truck import codes
from rigform.schemas.truck.rules.configurations import SwitchedVehicle
from rigform.schemas.truck.rules.faults import Fault
from rigform.schemas.truck.vehicle.drive_train import declared_axles, engine_of, torque_rows, transfer_case_fault
from rigform.schemas.truck.vehicle.numbering import NODES_PER_RAY
from rigform.schemas.truck.vehicle.spawn import Vehicle


def check_vehicle(vehicle: SwitchedVehicle) -> Iterator[Fault]:
    yield from _engine(vehicle)
    rows = vehicle.rows(*NODES_PER_RAY)
    for line in filter(vehicle.is_sound, rows):
        if len(set(vehicle.nodes_of(line, "axle_node_a", "axle_node_b"))) == 1:
            outcome = (
                "the wheel has no axis"
                if line.name == "flexbodywheels"
                else "the game skips the wheel, and later generated nodes shift"
            )
            yield Fault(codes.SAME_AXLE_NODES, line, f"both axle nodes are the same, so {outcome}", "axle_node_b")
    driven = [line for line in rows if line["propulsion"]]
    if not driven and (engine := vehicle.last("engine")) and vehicle.type == "land vehicle":
        has_pump = vehicle.count("commands", "commands2", "rotators", "rotators2")
        message = "no wheel has propulsion, so the engine drives nothing" + " but the hydraulics" * bool(has_pump)
        yield Fault(codes.NOTHING_DRIVEN, engine, message, severity="note" if has_pump or not rows else None)
    if len(driven) % 2 and vehicle.rows("engine"):
        yield Fault(
            codes.ODD_DRIVEN_WHEELS,
            driven[-1],
            f"the number of driven wheels is {len(driven)}, so one has no partner for a differential",
            "propulsion",
        )
    for line in vehicle.rows("wheeldetachers"):
        if line["wheel_index"] >= len(rows):
            yield Fault(
                UNKNOWN_WHEEL,
                line,
                f"there are {len(rows)} wheels, counted from 0, so the game skips the row",
                "wheel_index",
            )
    yield from _axles(vehicle)


def _engine(vehicle: Vehicle) -> Iterator[Fault]:
    engine, options = engine_of(vehicle), vehicle.last("engoption")
    if engine is None:
        for keyword in ("engoption", "engturbo", "torquecurve"):
            for line in vehicle.rows(keyword)[:1]:
                yield Fault(codes.NO_ENGINE, line, f"there is no engine, so the game skips {keyword}")
    elif options and options["stall_rpm"] > engine.idle_rpm:
        yield Fault(
            codes.STALL_ABOVE_IDLE,
            options,
            f"idle is {engine.idle_rpm:g} rpm, so the game lowers stall_rpm to {engine.stall_rpm:g}",
            "stall_rpm",
        )
    rows = torque_rows(vehicle)
    for earlier, later in pairwise(rows) if all("rpm" in line.row for line in rows) else ():
        if later["rpm"] <= earlier["rpm"]:
            outcome = (
                "the game never finishes loading" if later["rpm"] == earlier["rpm"] else "the game uses a flat curve"
            )
            yield Fault(
                codes.TORQUE_ORDER, later, f"{later['rpm']:g} rpm comes after {earlier['rpm']:g}, so {outcome}", "rpm"
            )


def _axles(vehicle: SwitchedVehicle) -> Iterator[Fault]:
    axles, case = declared_axles(vehicle), vehicle.last("transfercase")
    for axle in axles:
        for field, wheel in zip(("wheel_1", "wheel_2"), axle.wheels, strict=True):
            if wheel is None and axle.line and vehicle.is_sound(axle.line):
                what = (
                    f"no wheel has the axle nodes {axle.line[field]}"
                    if field in axle.line.row
                    else f"{field} is missing"
                )
                yield Fault(UNKNOWN_WHEEL, axle.line, f"{what}, so the game wires the differential wrongly", field)
    if case and (reason := transfer_case_fault(case, len(axles))):
        yield Fault(codes.UNKNOWN_AXLE, case, f"the game skips the transfer case: {reason}")
    for line in vehicle.rows("interaxles"):
        pair = {line["axle_a"], line["axle_b"]}
        if len(pair) == 1 or not all(1 <= number <= len(axles) for number in pair):
            yield Fault(
                codes.UNKNOWN_AXLE, line, f"the game skips the row: it needs two different axles from 1 to {len(axles)}"
            )
        elif case and pair == {case["axle_a"], case["axle_b"]}:
            yield Fault(codes.UNKNOWN_AXLE, line, "the game skips the row: the transfer case already joins these axles")
