"""What the pydantic models of a Jolt vehicle are built on."""

from dataclasses import replace
from typing import Any, Self

from pydantic import Field

from rigform.schemas.core.codes import NOT_IN_VERSION, WRONG_KIND
from rigform.schemas.core.document import Document
from rigform.schemas.core.findings import data_error
from rigform.schemas.jolt.data import GROUPS_BY_NAME, apparent_version, tidied, tidy_options
from rigform.schemas.jolt.declare import NEW
from rigform.schemas.model.document_model import DocumentModel


class Vector(DocumentModel):
    x: float = Field(validation_alias="x")
    y: float = Field(validation_alias="y")
    z: float = Field(validation_alias="z")


class Curve(DocumentModel):
    keys: list[list[float]] = Field(validation_alias="keys")
    """Pairs of x and y, in rising order of x."""


class JoltModel(DocumentModel):
    """Options of the latest version, in which every omitted one shows its default."""

    @classmethod
    def _respell(cls, data: dict[str, Any]) -> dict[str, Any]:
        respelt: dict[str, Any] = tidy_options(GROUPS_BY_NAME[cls.__name__], data)
        return respelt


class VehicleModel(JoltModel):
    """Has `body` beside the options of the constraint."""

    @classmethod
    def from_document(cls, document: Document) -> Self:
        """Read a document. Raises RigformError if it is of another kind or of an old version."""
        if document.kind != "jolt-vehicle":
            raise data_error(WRONG_KIND, f"this is a {document.kind}, not a jolt-vehicle")
        if (document.version or apparent_version(document.data)) not in (NEW, "latest"):
            raise data_error(NOT_IN_VERSION, "the models are of the latest version, so migrate first")
        data = tidied(document.data)
        return cls._from_part(
            document, data.get("vehicle", {}) | ({"body": data["body"]} if "body" in data else {}), ("data", "vehicle")
        )

    def to_document(self) -> Document:
        """A copy of the document that this came from, in which only what was set has changed."""
        document, vehicle = self._document or Document("jolt-vehicle", NEW, {}), self._data()
        body = {"body": vehicle.pop("body")} if "body" in vehicle else {}
        return replace(document, data=document.data | {"vehicle": vehicle} | body)
