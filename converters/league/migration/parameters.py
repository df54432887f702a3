"""A chain's parameters: between Start and End pairs, under either name, and scaled curves."""

import math
from collections.abc import Sequence
from typing import Any, NamedTuple

from rigform.converters.league.migration.old_tree.curves import Profile, setting
from rigform.converters.league.migration.old_tree.tree import Object, Property, Untyped
from rigform.converters.league.migration.report import Report, show
from rigform.schemas.core.codes import COMES_INTO_EFFECT, CONVERTED, DROPPED, VERSION_NEEDED
from rigform.schemas.core.floats import shortest_float32, to_float32
from rigform.schemas.league import codes
from rigform.schemas.league.dynamics import BUILT_IN, CHAIN_PROPERTIES, PARAMETERS, Parameter
from rigform.schemas.league.hashing import name_hash
from rigform.schemas.league.timeline import Version
from rigform.schemas.league.wire_types import wire_type

_DECLARED = BUILT_IN.classes[CHAIN_PROPERTIES].properties
_F32, _FLOATS = wire_type("f32"), wire_type("list2[f32]")
_TOLERANCE = 2.0**-22
"""Two units in the last place of a 32-bit float, as a share of the parameter's value."""


class Representation(NamedTuple):
    """One of the ways in which a parameter has been stored."""

    stem: str
    keys: tuple[str, ...]

    def exists_in(self, version: Version) -> bool:
        return _DECLARED[name_hash(self.keys[0])].at(version.build) is not None

    def held_by(self, chain: Object) -> list[Property]:
        return [held for held in chain.properties if held.hash in map(name_hash, self.keys)]


def move_parameters(chain: Object, sources: Sequence[Version], target: Version, report: Report) -> None:
    for parameter in PARAMETERS:
        pairs = [Representation(stem, (stem + "Start", stem + "End")) for stem in parameter.pairs]
        forms = [*pairs, Representation(parameter.name, (parameter.name,))]
        present = [form for form in forms if form.held_by(chain)]
        new = next((form for form in forms if form.exists_in(target)), None)
        # Of several, only one was in effect. The catalogue's rules deal with the others.
        in_effect = [form for form in present if any(map(form.exists_in, sources))]
        if len(in_effect) > 1:
            stems = " and ".join(form.keys[0] for form in in_effect)
            report.say(
                chain,
                VERSION_NEEDED,
                f"the version decides which of {stems} counts. Say it with --from-version",
            )
            continue
        old = next(iter(in_effect), None if new in present else next(reversed(present), None))
        if old is None or old == new or not all(_is_declared(CHAIN_PROPERTIES, held) for held in old.held_by(chain)):
            continue
        if new and not in_effect:
            message = (
                f"{old.keys[0]} had no effect in {sources[-1].label}, and its conversion has one in {target.label}"
            )
            report.say(old.held_by(chain)[0], COMES_INTO_EFFECT, message)
        for held in new.held_by(chain) if new else ():
            report.loss(held, f"{held.key} {show(held.value)} had no effect, and gives way to {old.keys[0]}")
            chain.properties.remove(held)
        for scaled in (scaled for held in old.held_by(chain) for scaled in held.objects()):
            _drop_strangers(scaled, report)
        _move(chain, parameter, old, new, target, report)


def _is_declared(class_hash: int, held: Property) -> bool:
    """Whether the class has the property, with this type and class."""
    history = BUILT_IN.properties(class_hash, None).get(held.hash)
    if history is None or any(isinstance(item, Untyped) for item in [held.value, *held.items()]):
        return False
    revision = history.nearest(None)
    return held.type == revision.type and all(inner.class_hash == revision.holds for inner in held.objects())


def _drop_strangers(found: Object, report: Report) -> None:
    """A pair has no room for whatever else a curve's objects hold."""
    kept: dict[int, Property] = {}
    for held in found.properties:
        if not _is_declared(found.class_hash, held) or kept.setdefault(held.hash, held) is not held:
            report.loss(held, f"{held.key} {show(held.value)} cannot stay: a pair has no place for it")
    found.properties = list(kept.values())
    for inner in (inner for held in found.properties for inner in held.objects()):
        _drop_strangers(inner, report)


def _move(
    chain: Object,
    parameter: Parameter,
    old: Representation,
    new: Representation | None,
    target: Version,
    report: Report,
) -> None:
    held = old.held_by(chain)
    profile = Profile.of(Object(chain.class_name, held), parameter)
    before = " and ".join(f"{part.key} {show(part.value)}" for part in held)
    for scaled in (scaled for part in held for scaled in part.objects()):
        if profile.curve is None and setting(scaled, "CurveScaledFloat", "Curve") is not None:
            report.say(held[0], DROPPED, f"the curve of {before} was not in use, and is left out", "warning")
    if new is None:
        is_default = profile.is_sound and set(profile.sample(profile.sample_positions())) == {parameter.default}
        reason = f"{target.label} has no {parameter.name} in any form"
        if is_default:
            report.say(held[0], DROPPED, f"{reason}; {before} was its default, and is left out")
        else:
            report.loss(held[0], f"{before} cannot stay: {reason}")
        made = []
    elif len(old.keys) == len(new.keys):
        made = [
            Property(new.stem + part.key[len(old.stem) :], part.type, part.value, part.path) for part in _respelt(held)
        ]
    elif len(new.keys) == 1:
        made = [_curve_from_pair(profile, new.stem, held[0], before, report)]
    else:
        made = _pair_from_curve(profile, new, held[0], before, report)
    if new is not None:
        after = " and ".join(f"{part.key} {show(part.value)}" for part in made)
        renamed = "; no source says whether its formula changed with its name" if old.stem != new.stem else ""
        report.say(held[0], CONVERTED, f"{before} became {after}{renamed}")
    position = chain.properties.index(held[0])
    chain.properties = [
        *chain.properties[:position],
        *made,
        *(part for part in chain.properties[position:] if part not in held),
    ]


def _respelt(held: list[Property]) -> list[Property]:
    return [Property(_DECLARED[part.hash].spelling, part.type, part.value, part.path) for part in held]


def _note_blend(place: Property, report: Report) -> None:
    report.say(place, codes.LINEAR_BLEND, "a Start and End pair is taken to blend linearly, which no source confirms")


def _curve_from_pair(profile: Profile, name: str, place: Property, before: str, report: Report) -> Property:
    start, end = to_float32(profile.value), to_float32(profile.value if profile.end is None else profile.end)
    # The curve is clamped to 0..1, so it can only scale down from the end with the greater magnitude.
    value = max(start, end, key=abs)
    scaled = Object("CurveScaledFloat", [Property("value", _F32, shortest_float32(value))], path=place.path)
    if not (math.isfinite(start) and math.isfinite(end)) and repr(start) != repr(end):
        report.loss(place, f"{before} has no form as a curve, since an end is not finite")
    elif start != end and math.isfinite(value):
        if start * end < 0:
            report.loss(place, f"{before} has no form as a curve, since its ends differ in sign; one end becomes 0")
        factors = [shortest_float32(max(half / value, 0.0) + 0.0) for half in (start, end)]
        curve = Object("CurveFloat", [Property("times", _FLOATS, [0.0, 1.0]), Property("values", _FLOATS, factors)])
        scaled.properties.append(Property("Curve", wire_type("pointer"), curve))
        _note_blend(place, report)
    return Property(name, wire_type("embed"), scaled, place.path)


def _pair_from_curve(
    profile: Profile, new: Representation, place: Property, before: str, report: Report
) -> list[Property]:
    places = profile.sample_positions()
    samples = profile.sample(places)
    start, end = samples[0], samples[-1]
    straight = Profile(start, end=end).sample(places)
    if not profile.is_sound:
        report.loss(place, f"{before} has a malformed curve, so only its value can stay")
    elif profile.curve and any(
        not abs(one - other) <= _TOLERANCE * abs(profile.value) for one, other in zip(samples, straight, strict=True)
    ):
        report.loss(place, f"{before} is not a straight line, so only its values at the root and the tips can stay")
    elif start != end and profile.curve:
        _note_blend(place, report)
    return [
        Property(key, _F32, _tidiest(half, profile.value), place.path)
        for key, half in zip(new.keys, (start, end), strict=True)
    ]


def _tidiest(number: float, value: float) -> Any:
    """The shortest decimal that gives the same factor of `value`, so that going up and back restores what was typed."""
    if not value or not math.isfinite(number) or number == value:
        return shortest_float32(number)
    factor = to_float32(number / value)
    candidates = (float(f"{number:.{digits}g}") for digits in range(1, 8))
    fitting = (candidate for candidate in candidates if to_float32(to_float32(candidate) / to_float32(value)) == factor)
    return shortest_float32(next(fitting, number))
