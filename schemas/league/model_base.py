"""What the pydantic models of League's classes share."""

from copy import deepcopy
from dataclasses import replace
from typing import Annotated, Any, ClassVar, Self

from pydantic import (
    BaseModel,
    BeforeValidator,
    ConfigDict,
    Field,
    ModelWrapValidatorHandler,
    PrivateAttr,
    ValidationError,
    model_validator,
)

from rigform.schemas.document import Document, locate
from rigform.schemas.findings import DataError, Finding, data_error
from rigform.schemas.floats import FLOAT32_MAX, as_float, non_finite_name
from rigform.schemas.league.dynamics import BUILT_IN
from rigform.schemas.league.fit import class_findings, examined_objects
from rigform.schemas.league.hashing import NAME, name_hash
from rigform.schemas.league.unpacking import build_of, sound_tree
from rigform.schemas.pointer import to_pointer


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


class LeagueModel(BaseModel):
    """An object of the latest version, in which every omitted property shows its default."""

    model_config = ConfigDict(strict=True, validate_assignment=True, populate_by_name=True, extra="ignore")

    _inner_defaults: ClassVar[dict[str, dict[str, Any]]] = {}
    """For a field that holds an embed, the defaults that it has there in place of its class's own."""
    _original: dict[str, Any] = PrivateAttr(default_factory=dict)
    _place: str | None = PrivateAttr(default=None)
    _document: Document | None = PrivateAttr(default=None)

    @classmethod
    def from_document(cls, document: Document) -> Self:
        """Raises RigformError if the document is of another class, or has properties that the latest version lacks."""
        if name_hash(document.kind) != name_hash(cls.__name__):
            raise data_error("wrong-kind", f"this is a {document.kind}, not a {cls.__name__}")
        _refuse_misfits(
            document, BUILT_IN.timeline.latest.build, "the models are of the latest version, so migrate first"
        )
        for history in BUILT_IN.properties(name_hash(cls.__name__), None).values():
            own, latest = history.at(build_of(document) or 0), history.revisions[-1]
            if own and own.default != latest.default:
                raise data_error(
                    "not-in-version", f"{history.spelling} has another default in {document.version}; migrate first"
                )
        try:
            model = cls.model_validate(document.data)
        except ValidationError as error:
            faults = (
                Finding("wrong-type", "error", fault["msg"], to_pointer(["data", *fault["loc"]]))
                for fault in error.errors()
            )
            raise DataError(locate(document, faults)) from None
        model._document = document
        return model

    def to_document(self) -> Document:
        """A copy of the document that this came from, in which only what was set has changed."""
        blank = Document(type(self).__name__, BUILT_IN.timeline.latest.label, {})
        document = replace(self._document or blank, data=self._data())
        if build := build_of(document):
            _refuse_misfits(document, build, f"the document is for {document.version}, so migrate it first")
        return document

    @model_validator(mode="wrap")
    @classmethod
    def _take_any_spelling(cls, data: Any, handler: ModelWrapValidatorHandler[Self]) -> Self:
        if not isinstance(data, dict):
            return handler(data)._with_inner_defaults()
        aliases = {
            name_hash(str(field.validation_alias)): str(field.validation_alias) for field in cls.model_fields.values()
        }
        respelt = {aliases.get(name_hash(key), str(key)): value for key, value in data.items()}
        if len(respelt) < len(data) or "$fields" in data:
            raise ValueError("a property stands twice")
        model = handler(respelt)
        by_attribute = cls.model_fields.keys() - aliases.values()
        model._original = {key: value for key, value in respelt.items() if key not in by_attribute}
        return model._with_inner_defaults()

    def _with_inner_defaults(self) -> Self:
        for name, defaults in self._inner_defaults.items():
            inner = getattr(self, name)
            omitted = defaults.keys() - inner.model_fields_set
            if inner._place in (None, name):
                inner._place = name
                inner.__dict__.update({key: defaults[key] for key in omitted})
            else:
                # It comes from another field. A copy keeps the values that it showed there.
                self.__dict__[name] = inner.model_copy(update={key: getattr(inner, key) for key in omitted}, deep=True)
                self.__dict__[name]._place = name
        return self

    def _data(self, outer_defaults: dict[str, Any] | None = None) -> dict[str, Any]:
        data = dict(self._original)
        for name, field in type(self).model_fields.items():
            key, value = str(field.validation_alias), _plain(getattr(self, name), self._inner_defaults.get(name))
            default = (outer_defaults or {}).get(name, field.get_default(call_default_factory=True))
            if key in data and not isinstance(value, dict) and value == _without_nan_bits(data[key]):
                continue
            if name in self.model_fields_set or value != _plain(default, None):
                data[key] = value
        return deepcopy(data)


def _plain(value: Any, defaults: dict[str, Any] | None) -> Any:
    if isinstance(value, LeagueModel):
        return value._data(defaults)
    if isinstance(value, list):
        return [_plain(item, None) for item in value]
    return non_finite_name(value) if isinstance(value, float) and value - value != 0 else value


def _without_nan_bits(value: Any) -> Any:
    """A Python float does not keep them."""
    if isinstance(value, list):
        return list(map(_without_nan_bits, value))
    return "nan" if isinstance(value, str) and value.startswith("nan:") else value


def _refuse_misfits(document: Document, build: int, advice: str) -> None:
    findings = [
        replace(finding, message=f"{finding.message}; {advice}")
        for found in examined_objects(BUILT_IN, sound_tree(document), build)
        for finding in class_findings(BUILT_IN, found, build)
        if finding.severity == "error"
    ]
    if findings:
        raise DataError(locate(document, findings))
