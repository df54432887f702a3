"""What a value becomes when its field changes."""

from contextlib import suppress
from fractions import Fraction
from typing import Any

from rigform.schemas.model.changelog import show
from rigform.schemas.model.fields import NoImage
from rigform.schemas.model.steps import Convert


def image_of(value: Any, step: Convert) -> Any:
    """Raises NoImage."""
    if value is None and step.new.takes(None) and not _listed(None, step):
        return None
    if step.wraps < 0:
        if not isinstance(value, list) or len(value) != 1:
            raise NoImage("there is room for exactly one item")
        (value,) = value
    value = mapped(value, step)
    return step.new.retyped([value] if step.wraps > 0 else value, step.old)


def _listed(value: Any, step: Convert) -> list[tuple[Any, Any]]:
    return [pair for pair in step.values if step.old.is_same(value, pair[0])] or [
        pair for pair in step.values if step.new.is_same(value, pair[1])
    ]


def mapped(value: Any, step: Convert) -> Any:
    """A value that the table leaves out stays, unless that would give it another's meaning."""
    for old, new in _listed(value, step):
        if not step.old.is_same(value, old):
            raise NoImage(f"the table does not have it, and there it stands for {show(old)}")
        return new
    if isinstance(value, list) and (step.values or step.scale):
        return [mapped(item, step) for item in value]
    if isinstance(value, dict) and step.scale:
        return {key: mapped(item, step) for key, item in value.items()}
    if step.scale and isinstance(value, int | float) and not isinstance(value, bool):
        return _scaled(value, step.scale)
    return value


def _scaled(number: float, scale: Fraction) -> float:
    """In decimal, as people wrote both: 110 times 0.01 is 1.1."""
    exact = Fraction(repr(number)) * scale
    if exact.denominator == 1 and abs(exact) < 2**63:
        return int(exact)
    with suppress(OverflowError):
        if nearest := float(exact):
            return nearest
    raise NoImage("scaled, it does not fit a number")
