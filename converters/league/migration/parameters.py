"""The step for a chain's parameters: between Start and End pairs, under either name, and scaled curves."""

import math
from functools import partial
from typing import Any, NamedTuple

from rigform.converters.league.migration.editor import LeagueEditor
from rigform.converters.league.migration.repairs import league_step
from rigform.schemas.core.codes import COMES_INTO_EFFECT, CONVERTED, DROPPED, LOSS, NOT_EXAMINED, VERSION_NEEDED
from rigform.schemas.core.floats import as_float, shortest_float32, to_float32
from rigform.schemas.league import codes
from rigform.schemas.league.catalogue.dynamics import BUILT_IN, CHAIN_PROPERTIES, PARAMETERS, Parameter
from rigform.schemas.league.catalogue.timeline import Version
from rigform.schemas.league.changes.field import WireField
from rigform.schemas.league.document.curves import Profile, setting
from rigform.schemas.league.document.walk import Object, Property
from rigform.schemas.league.wire.hashing import name_hash
from rigform.schemas.league.wire.values import UNREADABLE
from rigform.schemas.model.fields import show

_CHAIN = BUILT_IN.classes[CHAIN_PROPERTIES]
_TOLERANCE = 2.0**-22
"""Two units in the last place of a 32-bit float, as a share of the parameter's value."""


class Representation(NamedTuple):
    """One of the ways in which a parameter has been stored."""

    stem: str
    keys: tuple[str, ...]

    def exists_in(self, version: Version) -> bool:
        return _CHAIN.properties[name_hash(self.keys[0])].at(version.build) is not None

    def held_by(self, chain: Object) -> list[Property]:
        hashes = set(map(name_hash, self.keys))
        return chain.properties(lambda slot: slot.hash in hashes)


@league_step
def move_parameters(chain: Object, editor: LeagueEditor) -> None:
    if chain.class_hash != CHAIN_PROPERTIES:
        editor.say_of(chain, NOT_EXAMINED, f"this step is for League's {_CHAIN.spelling} only")
        return
    for parameter in PARAMETERS:
        _move_parameter(chain, parameter, editor)


def _move_parameter(chain: Object, parameter: Parameter, editor: LeagueEditor) -> None:
    sources, target = editor.plan.sources, editor.plan.target
    pairs = [Representation(stem, (stem + "Start", stem + "End")) for stem in parameter.pairs]
    forms = [*pairs, Representation(parameter.name, (parameter.name,))]
    present = [form for form in forms if form.held_by(chain)]
    new = next((form for form in forms if form.exists_in(target)), None)
    # Of several, only one was in effect. The derived steps deal with the others.
    in_effect = [form for form in present if any(map(form.exists_in, sources))]
    if len(in_effect) > 1:
        stems = " and ".join(form.keys[0] for form in in_effect)
        editor.say_of(chain, VERSION_NEEDED, f"the version decides which of {stems} counts. Say it with --from-version")
        return
    old = next(iter(in_effect), None if new in present else next(reversed(present), None))
    if old is None or old == new or not all(_is_declared(CHAIN_PROPERTIES, held) for held in old.held_by(chain)):
        return
    if new and not in_effect:
        message = f"{old.keys[0]} had no effect in {sources[-1].label}, and its conversion has one in {target.label}"
        editor.say_of(old.held_by(chain)[0], COMES_INTO_EFFECT, message)
    for held in new.held_by(chain) if new else ():
        editor.lose_property(held, f"it had no effect, and gives way to {old.keys[0]}")
    for scaled in (scaled for held in old.held_by(chain) for scaled in held.objects()):
        _drop_unknown_fields(scaled, editor)
    _Conversion(chain, parameter, old, editor).to(new)


def _is_declared(class_hash: int, held: Property) -> bool:
    """Whether the class has the property, with this type and class."""
    history = BUILT_IN.properties(class_hash, None).get(held.hash)
    if history is None or held.read() is UNREADABLE:
        return False
    revision = history.nearest(None)
    return held.type == revision.type and all(inner.class_hash == revision.holds for inner in held.objects())


def _drop_unknown_fields(found: Object, editor: LeagueEditor) -> None:
    """A pair has no room for whatever else a curve's objects hold."""
    kept: dict[int, Property] = {}
    for held in found.properties():
        if not _is_declared(found.class_hash, held) or kept.setdefault(held.hash, held) is not held:
            editor.lose_property(held, "a pair has no place for it")
    for inner in (inner for held in kept.values() for inner in held.objects()):
        _drop_unknown_fields(inner, editor)


class _Conversion:
    """Converts one parameter of one chain."""

    def __init__(self, chain: Object, parameter: Parameter, old: Representation, editor: LeagueEditor) -> None:
        self._chain, self._parameter, self._old, self._editor = chain, parameter, old, editor
        self._held = old.held_by(chain)
        self._say = partial(editor.say_of, self._held[0])
        self._before = _describe([(part.key, part.value) for part in self._held])
        first, *end = (setting(chain, _CHAIN.spelling, key) for key in old.keys)
        self._profile = (
            Profile(as_float(first), end=as_float(end[0])) if end else Profile.of_scaled(first, parameter.default)
        )

    def to(self, new: Representation | None) -> None:
        old, before = self._old, self._before
        for scaled in (scaled for part in self._held for scaled in part.objects()):
            if self._profile.curve is None and setting(scaled, "CurveScaledFloat", "Curve") is not None:
                self._say(DROPPED, f"the curve of {before} was not in use, and is left out", "warning")
        made: list[tuple[str, Any]] = []
        if new is None:
            self._drop()
        elif len(old.keys) == len(new.keys):
            new_keys = dict(zip(map(name_hash, old.keys), new.keys, strict=True))
            made = [(new_keys[part.hash], part.value) for part in self._held]
        else:
            made = list(zip(new.keys, self._pair() if new.keys[1:] else [self._curve()], strict=True))
        if new is not None:
            renamed = "; no source says whether its formula changed with its name" if old.stem != new.stem else ""
            self._say(CONVERTED, f"{before} became {_describe(made)}{renamed}")
        fields = (WireField(name=key, revision=_CHAIN.properties[name_hash(key)].nearest(None)) for key, _ in made)
        self._editor.substitute(self._chain, self._held, list(zip(fields, (value for _, value in made), strict=True)))

    def _drop(self) -> None:
        profile, parameter = self._profile, self._parameter
        reason = f"{self._editor.plan.target.label} has no {parameter.name} in any form"
        if profile.is_sound and set(profile.sample(profile.sample_positions())) == {parameter.default}:
            self._say(DROPPED, f"{reason}; {self._before} was its default, and is left out")
        else:
            self._say(LOSS, f"{self._before} cannot stay: {reason}")

    def _note_blend(self) -> None:
        self._say(codes.LINEAR_BLEND, "a Start and End pair is taken to blend linearly, which no source confirms")

    def _curve(self) -> dict[str, Any]:
        profile, before = self._profile, self._before
        start, end = to_float32(profile.value), to_float32(profile.value if profile.end is None else profile.end)
        # The curve is clamped to 0..1, so it can only scale down from the end with the greater magnitude.
        value = max(start, end, key=abs)
        scaled: dict[str, Any] = {"$class": "CurveScaledFloat", "value": shortest_float32(value)}
        if not (math.isfinite(start) and math.isfinite(end)) and repr(start) != repr(end):
            self._say(LOSS, f"{before} has no form as a curve, since an end is not finite")
        elif start != end and math.isfinite(value):
            if start * end < 0:
                self._say(LOSS, f"{before} has no form as a curve, since its ends differ in sign; one end becomes 0")
            factors = [shortest_float32(max(half / value, 0.0) + 0.0) for half in (start, end)]
            scaled["Curve"] = {"$class": "CurveFloat", "times": [0.0, 1.0], "values": factors}
            self._note_blend()
        return scaled

    def _pair(self) -> list[Any]:
        profile, before = self._profile, self._before
        samples = profile.sample(places := profile.sample_positions())
        start, end = samples[0], samples[-1]
        deviations = (
            abs(one - other) for one, other in zip(samples, Profile(start, end=end).sample(places), strict=True)
        )
        if not profile.is_sound:
            self._say(LOSS, f"{before} has a malformed curve, so only its value can stay")
        elif profile.curve and not all(deviation <= _TOLERANCE * abs(profile.value) for deviation in deviations):
            self._say(LOSS, f"{before} is not a straight line, so only its values at the root and the tips can stay")
        elif start != end and profile.curve:
            self._note_blend()
        return [_tidiest(half, profile.value) for half in (start, end)]


def _describe(properties: list[tuple[str, Any]]) -> str:
    return " and ".join(f"{key} {show(_without_classes(value))}" for key, value in properties)


def _without_classes(value: Any) -> Any:
    is_object = isinstance(value, dict)
    return {key: _without_classes(inner) for key, inner in value.items() if key != "$class"} if is_object else value


def _tidiest(number: float, value: float) -> Any:
    """The shortest decimal that gives the same factor of `value`, so that going up and back restores what was typed."""
    if not value or not math.isfinite(number) or number == value:
        return shortest_float32(number)
    factor = to_float32(number / value)
    candidates = (float(f"{number:.{digits}g}") for digits in range(1, 8))
    fitting = (candidate for candidate in candidates if to_float32(to_float32(candidate) / to_float32(value)) == factor)
    return shortest_float32(next(fitting, number))
