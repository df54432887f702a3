"""What can be done to one file's content. A job is plain data, so that it can be sent to a worker."""

import json
from collections.abc import Callable, Iterable
from dataclasses import dataclass, field, replace
from functools import lru_cache
from pathlib import Path
from typing import TYPE_CHECKING

from rigform.converters.exports import ExportOptions, export
from rigform.converters.forms import FORMS, Form, ReadOptions, form_for_path, form_named, read_document, write_document
from rigform.converters.migrations import LOSS, migrate
from rigform.schemas.document import Document, locate, origin_of
from rigform.schemas.findings import DataError, Finding, usage_error
from rigform.schemas.kinds import kind_for, kind_of
from rigform.schemas.validation import validate

if TYPE_CHECKING:
    from rigform.schemas.user_schema import UserSchema

_UNKEPT_CODES = ("comments-dropped", "not-kept")


@dataclass(frozen=True)
class Product:
    content: bytes
    form: Form | None
    """None for a package or a picture."""
    extension: str
    """The extension that a file of this content should have."""
    is_export: bool = False

    @property
    def is_binary(self) -> bool:
        return self.form.is_binary if self.form else not self.is_export

    def file_name(self, input_name: str) -> str:
        """`a.trailer` becomes `a.trailer.yaml`, and back."""
        name = Path(input_name)
        if self.is_export or self.form is None:
            return name.name + self.extension
        if name.suffix.lower() in self.form.extensions:
            return name.name
        is_derived = any(name.suffix.lower() in form.extensions for form in FORMS.values() if not form.is_native)
        stem = Path(name.stem)
        if stem.suffix.lower() in self.form.extensions:
            return stem.name
        base = stem if is_derived else Path(name.name)
        # The game finds a binary file by the hash of its path, so `a.py` must become `a.bin`.
        is_replaced = self.form.is_native and self.form.is_binary and form_for_path(base) is not None
        return (base.stem if is_replaced else base.name) + self.extension


@dataclass(frozen=True)
class Outcome:
    findings: list[Finding] = field(default_factory=list)
    product: Product | None = None
    text: str = ""
    hashed_names: list[str] = field(default_factory=list)
    losses: list[Finding] = field(default_factory=list)
    """What the product does not keep of the only copy. Nothing hides these."""


@dataclass(frozen=True, kw_only=True)
class Job:
    reading: ReadOptions = field(default_factory=ReadOptions)

    def prepare(self) -> None:
        """Refuse faulty options once, and not for each input."""
        if self.reading.form:
            form_named(self.reading.form)
        if self.reading.hashes or self.reading.meta_db:
            from rigform.converters.hash_lists import index_league_data

            index_league_data(self.reading)

    def read(self, raw: bytes, file: str) -> Document:
        return read_document(raw, replace(self.reading, file=file))

    def run(
        self, raw: bytes, file: str, *, replaces: bool = False, neighbours: frozenset[str] = frozenset()
    ) -> Outcome:
        """`replaces` says that the product will take the input's place. Raises RigformError."""
        return self.process(self.read(raw, file))

    def process(self, document: Document) -> Outcome:
        raise NotImplementedError

    def output_name(self, input_name: str, read_all: Callable[[], bytes]) -> str | None:
        return None

    def data_fingerprint(self) -> str:
        """Of the files that all its results depend on."""
        from rigform.schemas.league.data.locations import fingerprint, hash_list_files, history_files

        return fingerprint([*history_files(self.reading.meta_db), *hash_list_files(self.reading.hashes)])

    def files_read(self) -> Iterable[Path]:
        """The other files that its results depend on, as far as it has read them."""
        return ()


@dataclass(frozen=True, kw_only=True)
class Convert(Job):
    to_form: str | None = None
    defaults: bool = False
    allow_loss: bool = False

    def run(
        self, raw: bytes, file: str, *, replaces: bool = False, neighbours: frozenset[str] = frozenset()
    ) -> Outcome:
        if replaces and self.defaults:
            raise usage_error("output-collision", "--defaults is one-way, so it does not replace its own source")
        document = self.read(raw, file)
        origin, form = origin_of(document), self._form_for(document)
        changed, findings = self.change(document)
        stays = replaces and form.name == origin.form
        is_unversioned = form.is_native or origin.bare
        if (
            stays
            and self.keeps_unchanged_files
            and changed.data == document.data
            and (is_unversioned or changed.version == document.version)
        ):
            return Outcome(findings, Product(raw, form, _extension(document, form)))
        origin_of(changed).write_bare = stays and origin.bare
        written = self._write(changed)
        losses = self._losses(written.findings) if replaces else []
        findings += [finding for finding in written.findings if finding not in losses]
        return replace(written, findings=findings, losses=losses, hashed_names=origin_of(changed).hashed_names)

    @property
    def keeps_unchanged_files(self) -> bool:
        return False

    def change(self, document: Document) -> tuple[Document, list[Finding]]:
        if not self.defaults:
            return document, []
        document = replace(document, data=kind_for(document).with_defaults(document))
        if not self.reading.names and kind_of(document.kind).is_league_data:
            from rigform.converters.hash_lists import respell_document

            respell_document(document, self.reading)
        return document, []

    def process(self, document: Document) -> Outcome:
        changed, findings = self.change(document)
        written = self._write(changed)
        return replace(written, findings=findings + written.findings)

    def output_name(self, input_name: str, read_all: Callable[[], bytes]) -> str | None:
        if self.to_form and self.to_form != "truck":
            return Product(b"", FORMS[self.to_form], FORMS[self.to_form].extensions[0]).file_name(input_name)
        document = self.read(read_all(), input_name)
        return Product(b"", form := self._form_for(document), _extension(document, form)).file_name(input_name)

    def _form_for(self, document: Document) -> Form:
        return form_named(self.to_form or origin_of(document).form or "json")

    def _write(self, document: Document) -> Outcome:
        form = self._form_for(document)
        content, findings = write_document(document, form)
        return Outcome(findings, Product(content, form, _extension(document, form)))

    def _losses(self, findings: list[Finding]) -> list[Finding]:
        """Over the only copy, what the output does not keep is a loss."""
        losses = [finding for finding in findings if finding.code in _UNKEPT_CODES]
        if losses and not self.allow_loss:
            raise DataError(
                replace(loss, code=LOSS, severity="error", message=f"{loss.message}, so the file is not replaced")
                for loss in losses
            )
        return losses


@dataclass(frozen=True, kw_only=True)
class Migrate(Convert):
    to_version: str
    from_version: str | None = None
    rules: tuple[Path, ...] = ()

    def prepare(self) -> None:
        super().prepare()
        if self.rules:
            from rigform.converters.migrations.league.rules import load_rules

            load_rules(self.rules)

    def files_read(self) -> Iterable[Path]:
        return self.rules

    def read(self, raw: bytes, file: str) -> Document:
        return read_document(raw, replace(self.reading, file=file, version=self.from_version))

    @property
    def keeps_unchanged_files(self) -> bool:
        return True

    def change(self, document: Document) -> tuple[Document, list[Finding]]:
        return migrate(
            document, self.to_version, from_version=self.from_version, allow_loss=self.allow_loss, rules=self.rules
        )


@dataclass(frozen=True, kw_only=True)
class Validate(Job):
    version: str | None = None
    schemas: tuple[Path, ...] = ()

    def prepare(self) -> None:
        super().prepare()
        _user_schemas.cache_clear()
        _user_schemas(self.schemas)

    def run(
        self, raw: bytes, file: str, *, replaces: bool = False, neighbours: frozenset[str] = frozenset()
    ) -> Outcome:
        document = read_document(raw, replace(self.reading, file=file, version=self.version))
        findings = validate(document, self.version)
        if self.schemas:
            findings += locate(
                document, (found for schema in _user_schemas(self.schemas) for found in schema.check(document))
            )
            findings.sort(key=lambda finding: finding.line or 0)
        if neighbours and document.kind == "truck":
            from rigform.converters.archives.assets import missing_assets

            findings += missing_assets(document, neighbours)
        return Outcome(findings)

    def files_read(self) -> Iterable[Path]:
        return [file for schema in _user_schemas(self.schemas) for file in schema.files]


@lru_cache(maxsize=1)
def _user_schemas(paths: tuple[Path, ...]) -> "list[UserSchema]":
    if not paths:
        return []
    from rigform.converters.side_files import load_schema

    return list(map(load_schema, paths))


@dataclass(frozen=True, kw_only=True)
class Inspect(Job):
    """Its text is one line of JSON for each document."""

    configuration: str | None = None

    def process(self, document: Document) -> Outcome:
        summary = kind_for(document).summarise(document, self.configuration)
        facts = {"file": origin_of(document).file, "kind": document.kind, "version": document.version, **summary.facts}
        return Outcome(text=json.dumps([facts, summary.lines]) + "\n")


@dataclass(frozen=True, kw_only=True)
class Export(Job):
    target: str
    options: ExportOptions
    to_form: str | None = None

    def process(self, document: Document) -> Outcome:
        result, findings = export(self.target, document, self.options)
        findings = origin_of(document).doubts + findings
        if isinstance(result, str):
            return Outcome(findings, Product(result.encode(), None, ".svg", is_export=True))
        form = form_named(self.to_form or "json")
        content, more = write_document(result, form)
        return Outcome(findings + more, Product(content, form, f".{self.target}{form.extensions[0]}", is_export=True))

    def files_read(self) -> Iterable[Path]:
        return [Path(self.options.override)] if self.options.override else []


def _extension(document: Document, form: Form) -> str:
    layout = document.data.get("layout", {}) if form.name == "truck" else {}
    return str(layout.get("extension", form.extensions[0]))
