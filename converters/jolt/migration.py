"""Migrate a Jolt vehicle between the library's two dialects."""

from collections.abc import Iterator
from copy import deepcopy
from dataclasses import replace
from typing import Any

from rigform.converters.core.registry import Route
from rigform.converters.core.scope import Scope
from rigform.schemas.core.codes import CONVERTED, DEFAULT_WRITTEN, LOSS, NOT_EXAMINED
from rigform.schemas.core.document import Document, locate, origin_of
from rigform.schemas.core.findings import DataError, Finding, quote
from rigform.schemas.core.kinds import Kind
from rigform.schemas.jolt.data import all_groups, apparent_version, tidied, vehicle_type
from rigform.schemas.jolt.declare import MOTORCYCLE, NEW, OLD, WHEELED
from rigform.schemas.jolt.options import BODY, OLD_TYPES, VEHICLE

_VEHICLE, _VELOCITY, _POSITION = "/data/vehicle", "numVelocityStepsOverride", "numPositionStepsOverride"


def migrate_document(kind: Kind, document: Document, route: Route, scope: Scope) -> tuple[Document, list[Finding]]:
    source, target, _ = route
    if faults := kind.check_structure(replace(document)):
        raise DataError(locate(document, faults))
    data = deepcopy(tidied(document.data))
    changes_dialect = (source or apparent_version(data)) != target
    findings = list(_rename(data, target))
    if changes_dialect:
        findings += [*_keep_lean_angle(data, target), *_keep_solver_steps(data["vehicle"], target)]
    findings += _merge_body(data) if target == OLD else _split_off_body(data)
    old = origin_of(document)
    return replace(document, version=target, data=data, _origin=old.derived()), findings


def _note(path: str, message: str) -> Finding:
    return CONVERTED.finding(message, path)


def _rename(data: dict[str, Any], target: str) -> Iterator[Finding]:
    for group, values, path in list(all_groups(data, OLD)):
        renamed = {}
        for key, value in values.items():
            new = group.by_any_name[key].name_in(target) if key in group.by_any_name else key
            if key not in group.by_any_name:
                yield NOT_EXAMINED.finding(
                    f"{quote(key)} is not a known option, and is kept as it is",
                    f"{path}/{key}",
                )
            if new != key and new in values:
                yield LOSS.finding(f"{key} {quote(value, 2000)} cannot stay beside {new}", f"{path}/{key}")
                continue
            if new != key:
                yield _note(f"{path}/{key}", f"{key} became {new}")
            renamed[new] = value
        values.clear()
        values.update(renamed)


def _keep_lean_angle(data: dict[str, Any], target: str) -> Iterator[Finding]:
    if vehicle_type(data) == MOTORCYCLE and "maxLeanAngle" not in data["vehicle"]:
        old = data["vehicle"]["maxLeanAngle"] = VEHICLE.by_any_name["maxLeanAngle"].default_in(
            OLD if target == NEW else NEW
        )
        hint = "; Jolt takes that as radians, so you may want 0.785" if target == NEW else ""
        message = f"the default of maxLeanAngle differs, so the old {old} is written out{hint}"
        yield DEFAULT_WRITTEN.finding(message, _VEHICLE, severity="warning" if hint else "note")


def _keep_solver_steps(vehicle: dict[str, Any], target: str) -> Iterator[Finding]:
    velocity, position = vehicle.get(_VELOCITY, 0), vehicle.get(_POSITION, 0)
    if velocity == position:
        return
    reason = f"0.2 sends {_VELOCITY}, {velocity}, in its place"
    if target == OLD or position:
        yield LOSS.finding(f"{_POSITION} {position} cannot stay: {reason}", f"{_VEHICLE}/{_POSITION}")
    else:
        yield _note(f"{_VEHICLE}/{_VELOCITY}", f"{_POSITION} became {velocity}: {reason}")
    vehicle[_POSITION] = velocity


def _move(keys: list[str], source: dict[str, Any], target: dict[str, Any], path: str, where: str) -> Iterator[Finding]:
    for key in keys:
        value = source.pop(key)
        if target.setdefault(key, value) != value:
            yield LOSS.finding(f"{key} {quote(value)} cannot stay: {where} has {quote(target[key])}", f"{path}/{key}")
        else:
            yield _note(f"{path}/{key}", f"{key} moved to {where}")


def _merge_body(data: dict[str, Any]) -> Iterator[Finding]:
    body, kind = data.pop("body", {}), vehicle_type(data)
    yield from _move(list(body), body, data["vehicle"], "/data/body", "vehicle")
    if "type" not in data["vehicle"] and kind in OLD_TYPES:
        data["vehicle"] = {"type": OLD_TYPES.index(kind), **data["vehicle"]}
        yield _note(_VEHICLE, f"the vehicle gained type {OLD_TYPES.index(kind)}, which is {kind}")


def _split_off_body(data: dict[str, Any]) -> Iterator[Finding]:
    vehicle, kind = data["vehicle"], vehicle_type(data)
    if keys := [key for key in vehicle if key in BODY.by_any_name]:
        yield from _move(keys, vehicle, data.setdefault("body", {}), _VEHICLE, "body")
    if "type" not in vehicle:
        return
    number = vehicle.pop("type")
    if number not in range(len(OLD_TYPES)) or data.get("type", kind) != kind:
        yield LOSS.finding(
            f"type {quote(number)} cannot stay: the document says {data.get('type', WHEELED)}",
            f"{_VEHICLE}/type",
        )
        return
    if kind != WHEELED:
        data["type"] = kind
    yield _note(f"{_VEHICLE}/type", f"type {number} left the options, and the document is of type {kind}")
