"""What the public pydantic models share: they come from a document, and go back with only what was set changed."""

from copy import deepcopy
from typing import Any, Self

from pydantic import BaseModel, ConfigDict, ModelWrapValidatorHandler, PrivateAttr, ValidationError, model_validator

from rigform.schemas.core.codes import WRONG_TYPE
from rigform.schemas.core.document import Document, locate
from rigform.schemas.core.findings import DataError
from rigform.schemas.core.floats import non_finite_name
from rigform.schemas.core.pointer import Steps, to_pointer


class DocumentModel(BaseModel):
    model_config = ConfigDict(strict=True, validate_assignment=True, populate_by_name=True, extra="ignore")

    _original: dict[str, Any] = PrivateAttr(default_factory=dict)
    _document: Document | None = PrivateAttr(default=None)

    @classmethod
    def _respell(cls, data: dict[str, Any]) -> dict[str, Any]:
        """The data with its usual spelling."""
        return data

    def _settle(self) -> Self:
        """Runs after each validation and assignment."""
        return self

    def _defaults_of(self, name: str) -> dict[str, Any]:
        """The defaults that the model in a field has there, in place of its own."""
        return {}

    @model_validator(mode="wrap")
    @classmethod
    def _remember_original(cls, data: Any, handler: ModelWrapValidatorHandler[Self]) -> Self:
        if not isinstance(data, dict):
            return handler(data)._settle()
        respelt = cls._respell(data)
        model = handler(respelt)
        attributes = {name for name, field in cls.model_fields.items() if field.validation_alias != name}
        model._original = {key: value for key, value in respelt.items() if key not in attributes}
        return model._settle()

    @classmethod
    def _from_part(cls, document: Document, data: dict[str, Any], at: Steps) -> Self:
        try:
            model = cls.model_validate(data)
        except ValidationError as error:
            faults = (WRONG_TYPE.finding(fault["msg"], to_pointer([*at, *fault["loc"]])) for fault in error.errors())
            raise DataError(locate(document, faults)) from None
        model._document = document
        return model

    def _data(self, outer_defaults: dict[str, Any] | None = None) -> dict[str, Any]:
        data = dict(self._original)
        for name, field in type(self).model_fields.items():
            key, value = str(field.validation_alias), _plain(getattr(self, name), self._defaults_of(name))
            default = (outer_defaults or {}).get(name, field.get_default(call_default_factory=True))
            if key in data and not isinstance(value, dict) and value == _without_nan_bits(data[key]):
                continue
            if name in self.model_fields_set or field.is_required() or value != _plain(default, None):
                data[key] = value
        return deepcopy(data)


def _plain(value: Any, defaults: dict[str, Any] | None) -> Any:
    if isinstance(value, DocumentModel):
        return value._data(defaults)
    if isinstance(value, list):
        return [_plain(item, None) for item in value]
    return non_finite_name(value) if isinstance(value, float) and value - value != 0 else value


def _without_nan_bits(value: Any) -> Any:
    """A Python float does not keep them."""
    if isinstance(value, list):
        return list(map(_without_nan_bits, value))
    return "nan" if isinstance(value, str) and value.startswith("nan:") else value
