"""Check a League document against its own types, whatever the version."""

import re
from collections.abc import Mapping
from dataclasses import dataclass, replace
from functools import cache, cached_property
from typing import Any

from rigform.schemas.core.codes import OUT_OF_RANGE, WRONG_LENGTH
from rigform.schemas.core.document import Document, altered, locate, unread_data
from rigform.schemas.core.findings import DataError, Finding
from rigform.schemas.core.integers import refuse_long_integers
from rigform.schemas.core.pointer import from_pointer
from rigform.schemas.league import codes
from rigform.schemas.league.catalogue.classes import Catalogue
from rigform.schemas.league.catalogue.dynamics import BUILT_IN
from rigform.schemas.league.document.census import Census
from rigform.schemas.league.document.structure_pass import StructurePass
from rigform.schemas.league.document.walk import Walker
from rigform.schemas.league.wire.encoding import Encoding
from rigform.schemas.league.wire.shapes import bin_shape
from rigform.schemas.model import shapes
from rigform.schemas.model.shapes.checker import Checker

_COPYABLE_CODES = (OUT_OF_RANGE.code, WRONG_LENGTH.code, codes.UNTYPED_PROPERTY.code)
"""Faults that JSON, YAML and msgpack can hold, though a bin cannot. The rest are faults of structure."""
_NAMING = re.compile(r"/(?:\$class|\$name|\$fields/\d+/key)\Z")
"""Any fault here is one of structure, since the object or the property cannot be made out."""


@dataclass
class Checked:
    walker: Walker
    """Of the document with each value in its usual spelling. That shares all else with the given one."""
    findings: list[Finding]
    is_tidy: bool
    """Every key and hash already had its usual spelling, and nothing is left to the class history."""

    @cached_property
    def census(self) -> Census:
        return Census(self.walker)


def pass_over(document: Document, catalogue: Catalogue = BUILT_IN, encoding: Encoding | None = None) -> StructurePass:
    """The catalogue gives the types and classes that the document leaves out."""
    if encoding and (unread := unread_data(document)):
        streamed = altered(document, data=unread.stream()[0])
        (done := StructurePass(Walker(streamed, catalogue), encoding)).run()
        if not (done.findings or done.respellings):
            return done
    done = StructurePass(Walker(document, catalogue), encoding or Encoding())
    if faults := [] if done.walker.root else _header_faults(document.data):
        done.walker, done.findings = Walker(replace(document, data={}), catalogue), faults
    else:
        done.run()
    if done.respellings:  # A class or a key may be among them, which changes what the rest means.
        again = pass_over(replace(document, data=_with_values(document.data, done.respellings)), catalogue, encoding)
        again.is_tidy &= done.is_tidy
        return again
    if done.findings:  # No type holds such a number, so sound data needs no search.
        refuse_long_integers(document)
    return done


def structure_faults(findings: list[Finding]) -> list[Finding]:
    return [finding for finding in findings if finding.code not in _COPYABLE_CODES or _NAMING.search(finding.path)]


def check_document(document: Document, catalogue: Catalogue = BUILT_IN) -> Checked:
    if unread_data(document):  # What the reader of a bin leaves unread is sound, and has the usual spelling.
        return Checked(Walker(document, catalogue), [], is_tidy=True)
    done = pass_over(document, catalogue)
    return Checked(done.walker, done.findings, done.is_tidy)


def sound(document: Document, catalogue: Catalogue = BUILT_IN) -> Checked:
    """Check a document. Raises DataError unless the structure is sound."""
    checked = check_document(document, catalogue)
    if faults := structure_faults(checked.findings):
        raise DataError(locate(document, faults))
    return checked


def encode(document: Document, encoding: Encoding) -> StructurePass:
    """Write a native form. Raises DataError at any fault, since a native form cannot hold a faulty value either."""
    done = pass_over(document, encoding=encoding)
    if done.findings:
        raise DataError(locate(document, done.findings))
    return done


@cache
def _header_checker() -> Checker:
    return Checker(bin_shape(shapes.Anything()))


def _header_faults(data: Mapping[str, Any]) -> list[Finding]:
    return [
        codes.BAD_HEADER.finding(fault.message, fault.path) if fault.code in _COPYABLE_CODES else fault
        for fault in _header_checker().check(data, at=("data",))
    ]


def _with_values(data: dict[str, Any], values: Mapping[str, Any]) -> dict[str, Any]:
    """A copy with other values. Only the containers on the way to each path are copied."""
    data = dict(data)
    copies = set()
    for path, value in values.items():
        holder: Any = data
        *way, last = from_pointer(path)[1:]
        for step in way:
            key = step if isinstance(holder, dict) else int(step)
            if id(inner := holder[key]) not in copies:
                inner = holder[key] = dict(inner) if isinstance(inner, dict) else list(inner)
                copies.add(id(inner))
            holder = inner
        holder[last if isinstance(holder, dict) else int(last)] = value
    return data
