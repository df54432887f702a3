"""Which losses the user has accepted. The kind of a loss is the type of the object that has it, and its field."""

from collections.abc import Iterator, Sequence

from rigform.converters.core.scope import Scope
from rigform.schemas.core.codes import BAD_SELECTOR
from rigform.schemas.core.document import Document
from rigform.schemas.core.findings import Finding, quote, usage_error
from rigform.schemas.core.outline import Outline
from rigform.schemas.core.pointer import from_pointer, paths_along

_Kind = tuple[str, str | None]
"""With no field, the whole object or something that it left out."""


def accepted_kinds(scope: Scope) -> list[_Kind]:
    """Parse `--accept-loss`. Raises UsageError."""
    kinds = []
    for text in scope.option("accept_loss"):
        type_name, dot, field = text.partition(".")
        if not type_name or (dot and not field) or any(mark in text for mark in "*/,"):
            message = f"--accept-loss takes one Type.field or Type, and not {quote(text)}; a loss says which it is"
            raise usage_error(BAD_SELECTOR, message)
        kinds.append((type_name, field or None))
    return kinds


def judged(losses: Sequence[Finding], document: Document, outline: Outline, scope: Scope) -> Iterator[Finding]:
    """An accepted one is a warning. Any other is an error that says how to accept it."""
    if not losses:
        return
    types = {found.path: found.type for found in outline.objects(document)}
    accepted = {(outline.identity(name), field and outline.identity(field)) for name, field in accepted_kinds(scope)}
    for loss in losses:
        kinds = _kinds_of(loss.path, types)
        identities = (
            (outline.identity(base), field and outline.identity(field))
            for name, field in kinds
            for base in outline.lineage(name)
        )
        if loss.severity == "warning" or not accepted.isdisjoint(identities):
            yield loss.changed(severity="warning", fix=None)
        else:
            advice = [f"To give it up, add --accept-loss {'.'.join(filter(None, kind))}." for kind in kinds[:1]]
            yield loss.changed(severity="error", fix=" ".join(filter(None, [*advice, loss.fix])) or None)


def _kinds_of(path: str, types: dict[str, str]) -> list[_Kind]:
    """A whole object is also a part of the field that holds it."""
    kinds: list[_Kind] = [(types[path], None)] if path in types else []
    holder = next((place for place in paths_along(path)[-2::-1] if place in types), None)
    return [*kinds, (types[holder], from_pointer(path.removeprefix(holder))[0])] if holder else kinds
