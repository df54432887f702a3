"""What the pipeline knows of a job: its products, and what it says that it needs."""

from collections import Counter
from collections.abc import Callable, Iterable, Mapping
from dataclasses import dataclass, field, replace
from pathlib import Path
from typing import ClassVar, Literal, NamedTuple, Self

from rigform.converters.core.documents import read_document
from rigform.converters.core.family import FileOutcome
from rigform.converters.core.form import Form
from rigform.converters.core.scope import Context, JobLog, Scope, context_of
from rigform.converters.packages.contents import mod_folder_of
from rigform.schemas.core.contents import Contents
from rigform.schemas.core.document import Bare, Document, origin_of
from rigform.schemas.core.findings import Finding
from rigform.schemas.core.references import Links


class Product(NamedTuple):
    content: bytes
    extension: str
    """The extension that a file of this content should have."""
    form: str | None = None
    """The name of the form. None for a package or an export."""
    is_binary: bool = False
    keeps_name: bool = False
    """The file's kind is known by its name, whatever the extension."""
    shows_errors: bool = False
    """It is written despite the job's errors, since it is where the user mends them."""

    @classmethod
    def of(cls, content: bytes, document: Document, form: Form, bare: Bare | None = None) -> "Product":
        keeps_name = bare is not None and origin_of(document).form == form.name
        return cls(content, form.extension_of(document), form.name, form.is_binary, keeps_name)

    def file_name(self, input_name: str, scope: Scope) -> str:
        """`a.trailer` becomes `a.trailer.yaml`, and back."""
        name = Path(input_name)
        if self.form is None:
            return name.name + self.extension * (not self.keeps_name)
        form, named, stem = scope.form_named(self.form), scope.form_for_path(name), Path(name.stem)
        if named is form or self.keeps_name:
            return name.name
        if scope.form_for_path(stem) is form:
            return stem.name
        base = stem if named and not named.is_native else Path(name.name)
        # A game finds its binary file by the hash of its path, so `a.py` must become `a.bin`.
        is_replaced = form.is_native and form.is_binary and scope.form_for_path(base) is not None
        return (base.stem if is_replaced else base.name) + self.extension


@dataclass(eq=False, repr=False)
class Outcome:
    """What a job made of one document."""

    findings: list[Finding] = field(default_factory=list)
    product: Product | None = None
    text: str = ""
    journal: dict[str, list[str]] = field(default_factory=dict)
    losses: list[Finding] = field(default_factory=list)
    """What the product does not keep of the only copy. Nothing hides these."""
    files_read: list[Path] = field(default_factory=list)
    """The other files that this document alone led to."""
    counts: Counter[str] = field(default_factory=Counter)
    """Whatever the job counts. `conclude` gets the sums."""
    hint: str | None = None
    links: Links | None = None


def extend_journal(journal: dict[str, list[str]], more: Mapping[str, list[str]]) -> None:
    for option, lines in more.items():
        journal.setdefault(option, []).extend(lines)


@dataclass(frozen=True, kw_only=True)
class Job:
    """What a command does with each of its inputs."""

    context: Context = field(default_factory=Context)

    in_packages: ClassVar[Literal["reads", "extracts", "rewrites"]] = "reads"
    """Whether the products of a package's members go to a folder, or back into the package."""
    takes_packages_whole: ClassVar[bool] = False
    """It runs on a package, and not on each of its members."""
    gives_verdicts: ClassVar[bool] = False
    """The job's errors judge the data, and are not the reason why it failed. Packages are judged too."""
    is_all_or_nothing: ClassVar[bool] = False
    """No output is written unless all are."""
    moves_files: ClassVar[bool] = False
    """It moves a mod's files with the references to them, so in place it changes all of a folder or nothing."""
    reaches_dependents: ClassVar[bool] = False
    """The files that lean on one that it changes follow, though they were not named. Only for a `ChangingJob`."""

    @property
    def scope(self) -> Scope:
        return self.context.scope

    def prepare(self) -> None:
        """Refuse faulty options once, and not for each input."""
        if self.context.form:
            self.scope.form_named(self.context.form)
        self.scope.check_options()

    def takes_companions(self, form: Form) -> bool:
        return True

    def passes_over(self, name: str) -> bool:
        """Whether to skip a file or a member that was found, and not named."""
        form = self.scope.form_for_path(name)
        return bool(form and form.is_companion and not self.takes_companions(form))

    def check_package(self) -> None:
        """Raise UsageError if the job's options do not suit a package."""

    def reading_context(self) -> Context:
        return self.context

    def read(self, raw: bytes, file: str) -> Document:
        return read_document(raw, replace(self.reading_context(), file=file, log=JobLog()))

    def run(self, raw: bytes, file: str, *, replaces: bool = False, target: str | None = None) -> Outcome:
        """Read and process one file. `replaces` says that the product will take its place. Raises RigformError."""
        document = self.read(raw, file)
        outcome = self.process_for(document, target, raw if replaces else None)
        outcome.files_read += context_of(document).log.files_read
        outcome.hint = origin_of(document).hint
        return outcome

    def mod_folder_of(self, file: str, depth: int = 0) -> Path | None:
        return mod_folder_of(file, self.scope, depth)

    def within(self, contents: Contents | None) -> Self:
        """The same job, for the documents of one mod."""
        return replace(self, context=replace(self.context, contents=contents)) if contents else self

    def process_files(self, contents: Contents) -> Iterable[FileOutcome]:
        """What becomes of a mod's files as files. Raises RigformError."""
        return ()

    def stray_findings(self, path: Path) -> list[Finding]:
        """Check a file that is in no mod. One with findings is not read as a document."""
        return []

    def process(self, document: Document) -> Outcome:
        raise NotImplementedError

    def process_for(self, document: Document, target: str | None, replaced: bytes | None) -> Outcome:
        """Process a document for the file that the user named. `replaced` is the input, if the product takes its place."""
        return self.process(document)

    def conclude(self, counts: Counter[str], file: str | None) -> None:
        """Raise RigformError if a whole run has failed. With one input, `file`, this comes before it is written."""

    def output_name(self, input_name: str, read_all: Callable[[], bytes]) -> str | None:
        return None

    def files_read(self) -> Iterable[Path]:
        """The other files that its results depend on, as far as it has read them."""
        return self.scope.steering_files()
