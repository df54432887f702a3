"""The part of the structure's check that judges and encodes plain values, and keeps all that there is to say."""

import marshal
from collections.abc import Callable
from dataclasses import replace
from functools import cache, partial
from typing import Any

from rigform.schemas.core.codes import NOT_KEPT, WRONG_TYPE
from rigform.schemas.core.document import origin_of
from rigform.schemas.core.findings import Finding, quote
from rigform.schemas.core.pointer import to_pointer
from rigform.schemas.core.rules import Rule
from rigform.schemas.league.document.walk import Walker
from rigform.schemas.league.wire.encoding import Encoded, Encoding
from rigform.schemas.league.wire.types import HASHERS
from rigform.schemas.league.wire.values import value_checker

_MOST_REMEMBERED, _LONGEST_REMEMBERED = 2**12, 2**10
_UNSHARED = 2
"""The last version of marshal whose bytes depend on the value alone. Unlike `==`, they tell 1 from true and 0 from -0."""

Place = tuple[Any, Any]
"""The place of what holds it, and the step from there. Few places ever need their path."""
DATA: Place = (None, "data")
Visit = Callable[[Any, Place, int], bytes]
"""Checks and encodes a value. Takes it, its place, and the depth of any objects in it."""


def _path(place: Place) -> str:
    steps = []
    while place:
        place, step = place
        steps.append(step)
    return to_pointer(steps[::-1])


class ValuePass:
    def __init__(self, walker: Walker, encoding: Encoding) -> None:
        self.walker, self._encoding = walker, encoding
        self.findings: list[Finding] = []
        self.respellings: dict[str, Any] = {}
        self.is_tidy = True
        self.encoded = Encoded()
        """It is of use only if there are no findings and no respellings."""
        self._visit_of_item = cache(lambda item: self._remembering(partial(self._plain, item)))
        self._passed: list[dict[bytes, bytes]] = []
        self._remarks = 0
        """How many findings, warnings and respellings there have been."""

    def _fault(self, rule: Rule, message: str, place: Place) -> bytes:
        self.findings.append(rule.finding(message, _path(place)))
        self._remarks += 1
        return self._encoding.null()

    def _misfit(self, expected: str, value: Any, place: Place) -> bytes:
        return self._fault(WRONG_TYPE, f"expected {expected}, found {quote(value)}", place)

    def _remembering(self, visit: Visit, *, of_objects: bool = False) -> Visit:
        """Most values of a file stand in it many times. One that nothing was said about is not visited again."""
        passed: dict[bytes, bytes] = {}
        self._passed.append(passed)
        dumps = marshal.dumps

        def visit_once(value: Any, place: Place, depth: int) -> bytes:
            try:
                key = dumps((value, depth) if of_objects else value, _UNSHARED)
            except ValueError:  # It has a subclass of a plain type.
                key = b""
            if (encoded := passed.get(key)) is None:
                remarks, encoded = self._remarks, visit(value, place, depth)
                if key and remarks == self._remarks and len(key) < _LONGEST_REMEMBERED:
                    if len(passed) == _MOST_REMEMBERED:
                        passed.clear()
                    passed[key] = encoded
            return encoded

        return visit_once

    def _forget(self) -> None:
        """The visits refer to each other, so only the collector would free what they remember."""
        for passed in self._passed:
            passed.clear()

    def _plain(self, item: str, value: Any, place: Place, depth: int = 0) -> bytes:
        if item in HASHERS and isinstance(value, (int, float)):
            # In YAML, an unquoted 010 or 1e3 is a name. Hex is a hash, and so is a number as any writer spells it.
            origin = origin_of(self.walker.document)
            typed = (
                origin.source.unquoted_text(_path(place), value) if origin.source and not origin.is_derived else None
            )
            if typed and not (typed == repr(value) and value % 1 == 0):
                return self._respell(place, typed, is_same=False)
            if not 0 <= value < 256 ** HASHERS[item].width:
                return self._misfit("a name or a hash", value, place)  # Copied to YAML, it would become a name.
        verdict = value_checker(item)(value)
        if verdict is None:
            warnings: list[str] = []
            encoded = self._encoding.plain(item, value, warnings)
            for message in warnings:
                self.encoded.unkept.append(NOT_KEPT.finding(message, _path(place)))
                self._remarks += 1
            return encoded
        if not verdict.faults:
            return self._respell(place, verdict.value, is_same=verdict.value == value)
        self.findings += [replace(fault, path=_path(place) + fault.path) for fault in verdict.faults]
        self._remarks += 1
        return self._encoding.null()

    def _respell(self, place: Place, value: Any, *, is_same: bool) -> bytes:
        self.respellings[_path(place)] = value
        self.is_tidy &= is_same
        self._remarks += 1
        return b""
