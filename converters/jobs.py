"""One input through one job: read it, change or check it, and give back bytes and findings."""

from dataclasses import dataclass, field, replace
from pathlib import Path
from typing import TYPE_CHECKING

from rigform.converters.exports import ExportOptions, export
from rigform.converters.forms import FORMS, Form, ReadOptions, form_named, read_document, write_document
from rigform.converters.migrations import migrate
from rigform.schemas.document import Document, origin_of
from rigform.schemas.findings import Finding
from rigform.schemas.kinds import kind_of
from rigform.schemas.validation import validate

if TYPE_CHECKING:
    from rigform.schemas.user_schema import UserSchema

_PICTURE = Form("svg", "", (".svg",), "")


@dataclass(frozen=True)
class Product:
    content: bytes
    form: Form
    extension: str
    """The extension that a file of this content should have."""
    is_export: bool = False

    def file_name(self, input_name: str) -> str:
        """`a.trailer` becomes `a.trailer.yaml`, and back."""
        name = Path(input_name)
        if self.is_export:
            return name.name + self.extension
        if any(name.suffix.lower() in form.extensions for form in FORMS.values() if not form.is_native):
            if name.suffix.lower() in self.form.extensions:
                return name.name
            name = Path(name.stem)
        return name.name if name.suffix.lower() in self.form.extensions else name.name + self.extension


@dataclass(frozen=True)
class Outcome:
    findings: list[Finding] = field(default_factory=list)
    product: Product | None = None


@dataclass(frozen=True, kw_only=True)
class Job:
    reading: ReadOptions = field(default_factory=ReadOptions)

    def run(self, raw: bytes, file: str) -> Outcome:
        """Raises RigformError."""
        return self.process(read_document(raw, replace(self.reading, file=file)))

    def process(self, document: Document) -> Outcome:
        raise NotImplementedError


@dataclass(frozen=True, kw_only=True)
class Convert(Job):
    to_form: str | None = None
    defaults: bool = False

    def process(self, document: Document) -> Outcome:
        form = form_named(self.to_form or origin_of(document).form or "json")
        if self.defaults:
            document = replace(document, data=kind_of(document.kind).with_defaults(document))
            if not self.reading.names and kind_of(document.kind).family == "league":
                from rigform.converters.hash_lists import respell_document

                respell_document(document, self.reading)
        content, findings = write_document(document, form)
        return Outcome(findings, Product(content, form, _extension(document, form)))


@dataclass(frozen=True, kw_only=True)
class Migrate(Convert):
    to_version: str
    from_version: str | None = None
    allow_loss: bool = False

    def process(self, document: Document) -> Outcome:
        migration = migrate(document, self.to_version, from_version=self.from_version, allow_loss=self.allow_loss)
        written = super().process(migration.document)
        return replace(written, findings=migration.findings + written.findings)


@dataclass(frozen=True, kw_only=True)
class Validate(Job):
    version: str | None = None
    schema: "UserSchema | None" = None
    ignored: frozenset[str] = frozenset()

    def process(self, document: Document) -> Outcome:
        findings = validate(document, self.version, schema=self.schema)
        return Outcome([finding for finding in findings if finding.code not in self.ignored])


@dataclass(frozen=True, kw_only=True)
class Export(Job):
    target: str
    options: ExportOptions
    to_form: str | None = None

    def process(self, document: Document) -> Outcome:
        result, findings = export(self.target, document, self.options)
        if isinstance(result, str):
            return Outcome(findings, Product(result.encode(), _PICTURE, ".svg", is_export=True))
        form = form_named(self.to_form or "json")
        return Outcome(
            findings,
            Product(write_document(result, form)[0], form, f".{self.target}{form.extensions[0]}", is_export=True),
        )


def _extension(document: Document, form: Form) -> str:
    layout = document.data.get("layout", {}) if form.name == "truck" else {}
    return str(layout.get("extension", form.extensions[0]))
