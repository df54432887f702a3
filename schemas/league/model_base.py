"""What the pydantic models of League's classes share."""

from dataclasses import replace
from functools import cache
from typing import Annotated, Any, Self

from pydantic import (
    BeforeValidator,
    Field,
    PrivateAttr,
)

from rigform.schemas.core.codes import NOT_IN_VERSION, WRONG_KIND
from rigform.schemas.core.document import Document, locate
from rigform.schemas.core.findings import DataError, Finding, data_error
from rigform.schemas.core.floats import FLOAT32_MAX, as_float
from rigform.schemas.league.catalogue.dynamics import BUILT_IN, PROPERTIES
from rigform.schemas.league.document.fit import fit_errors
from rigform.schemas.league.document.slots import build_of
from rigform.schemas.league.document.structure import sound
from rigform.schemas.league.wire.hashing import NAME, name_hash
from rigform.schemas.model.document_model import DocumentModel


def _float32(value: Any) -> Any:
    if isinstance(value, str) and value.partition(":")[0] in ("inf", "-inf", "nan"):
        return as_float(value)
    if isinstance(value, int | float) and FLOAT32_MAX < abs(value) < float("inf"):
        raise ValueError("too large for a 32-bit float")
    return value


def _hash(value: Any) -> Any:
    if type(value) in (int, str) and not 0 <= NAME.number(value) < 2**32:
        raise ValueError("does not fit 32 bits")
    return NAME.tidy(value) if type(value) in (int, str) else value


F32 = Annotated[float, BeforeValidator(_float32)]
U8 = Annotated[int, Field(ge=0, le=2**8 - 1)]
U16 = Annotated[int, Field(ge=0, le=2**16 - 1)]
Vec3 = Annotated[list[F32], Field(min_length=3, max_length=3)]
Hash = Annotated[str, BeforeValidator(_hash)]
"""A name, or `0x` and its hash."""


class LeagueModel(DocumentModel):
    """An object of the latest version, in which every omitted property shows its default."""

    _place: str | None = PrivateAttr(default=None)

    @classmethod
    def from_document(cls, document: Document) -> Self:
        """Make a model. Raises RigformError if the document is of another class, or has properties that the model lacks."""
        if name_hash(document.kind) != name_hash(cls.__name__):
            raise data_error(WRONG_KIND, f"this is a {document.kind}, not a {cls.__name__}")
        misfits = _misfits(document, BUILT_IN.timeline.latest.build)
        _refuse(document, misfits, "the models are of the latest version, so migrate first")
        for history in BUILT_IN.properties(name_hash(cls.__name__), None).values():
            own, latest = history.at(build_of(document) or 0), history.revisions[-1]
            if own and own.default != latest.default:
                raise data_error(
                    NOT_IN_VERSION, f"{history.spelling} has another default in {document.version}; migrate first"
                )
        return cls._from_part(document, document.data, ("data",))

    def to_document(self) -> Document:
        """A copy of the document that this came from, in which only what was set has changed."""
        blank = Document(type(self).__name__, BUILT_IN.timeline.latest.label, {})
        document = replace(self._document or blank, data=self._data())
        if build := build_of(document):
            _refuse(document, _misfits(document, build), f"the document is for {document.version}, so migrate it first")
        return document

    @classmethod
    def _respell(cls, data: dict[str, Any]) -> dict[str, Any]:
        keys = {
            name_hash(str(field.validation_alias)): str(field.validation_alias) for field in cls.model_fields.values()
        }
        respelt = {keys.get(name_hash(key), key): value for key, value in data.items()}
        if len(respelt) < len(data) or "$fields" in data:
            raise ValueError("a property stands twice")
        return respelt

    def _defaults_of(self, name: str) -> dict[str, Any]:
        return _inner_defaults(type(self)).get(name, {})

    def _settle(self) -> Self:
        for name, defaults in _inner_defaults(type(self)).items():
            inner = self.__dict__[name]
            omitted = defaults.keys() - inner.model_fields_set
            if inner._place in (None, name):
                inner._place = name
                inner.__dict__.update({key: defaults[key] for key in omitted})
            else:
                # It comes from another field. A copy keeps the values that it showed there.
                self.__dict__[name] = inner.model_copy(update={key: inner.__dict__[key] for key in omitted}, deep=True)
                self.__dict__[name]._place = name
        return self


@cache
def _inner_defaults(model: type[LeagueModel]) -> dict[str, dict[str, Any]]:
    """For each field that holds an embed, the defaults that it has there in place of its class's own."""
    keys = {name: str(field.validation_alias) for name, field in model.model_fields.items()}
    defaults = {name: PROPERTIES[key].nearest(None).default for name, key in keys.items() if key in PROPERTIES}
    return {name: default for name, default in defaults.items() if default and isinstance(default, dict)}


def _misfits(document: Document, build: int) -> list[Finding]:
    return fit_errors(BUILT_IN, sound(document).walker.objects(), build)


def _refuse(document: Document, misfits: list[Finding], advice: str) -> None:
    if misfits:
        raise DataError(locate(document, [replace(one, message=f"{one.message}; {advice}") for one in misfits]))
