"""All that plugins bring. Code is named with `lazy`, so that registering imports none of it."""

from collections.abc import Callable, Hashable, Iterable, Mapping, Sequence
from dataclasses import KW_ONLY, dataclass
from pathlib import Path
from typing import TYPE_CHECKING, Any, NamedTuple

from rigform.converters.core.form import Dialect, Form, Lookalike
from rigform.converters.core.options import Option
from rigform.schemas.core import codes
from rigform.schemas.core.contents import Contents, ShippedFile
from rigform.schemas.core.document import Document
from rigform.schemas.core.edits import Edit
from rigform.schemas.core.findings import Finding, quote
from rigform.schemas.core.kinds import Kind
from rigform.schemas.core.lazy import lazy
from rigform.schemas.core.rules import Rule

if TYPE_CHECKING:
    from rigform.converters.core.scope import Scope
    from rigform.converters.core.system.pieces import Pieces
    from rigform.schemas.model.view import StepFunction

_tree_form = lazy("rigform.converters.forms.tree_form:tree_form")


class KindFinder(NamedTuple):
    """Kinds that are too many to name one by one, or that depend on the options."""

    listed: Callable[["Scope"], Iterable[Kind]]
    """Those that are few enough to list."""
    described: Callable[["Scope", str], Kind | None]
    """The kind of a name, if there is a schema for it."""
    hint: str
    """Says what others there are."""
    undescribed: Callable[["Scope", str, Mapping[str, Any] | None], Kind | None] = lambda scope, name, data: None
    """The kind of a name that has no schema, if the data shows that it is no misspelling."""
    for_file: Callable[["Scope", str], Kind | None] = lambda scope, file: None
    """The kind whose `files` have a path."""
    pattern: str = "(?!)"
    """It matches the names of the listed ones that every installation has."""


class Route(NamedTuple):
    """Resolved versions to migrate between."""

    source: str | None
    target: str
    is_open_ended: bool
    """The target was given as `latest`."""


Migrator = Callable[[Kind, Document, Route, "Scope"], tuple[Document, list[Finding]]]
"""Gives a changed copy, with findings about places in the original."""


@dataclass(eq=False, repr=False)
class Package:
    """A format of files that hold other files."""

    name: str
    extensions: tuple[str, ...]
    magics: tuple[bytes, ...]
    rewrite: Callable[..., "bytes | Pieces"]
    """Gets the bytes, a `Visit`, and its own name inside another package. Gives the bytes with changed members,
    or what it got. Inside another package, it gets a view of them."""
    _: KW_ONLY
    shared_extensions: tuple[str, ...] = ()
    """Further extensions, which other programs use too."""
    may_be_member: bool = False
    """It is opened inside another package too."""
    list_files: Callable[[ShippedFile], Iterable[ShippedFile]] = lambda whole: ()
    """Gets the package, of which it reads no more than it must. Gives the members, with its own name before theirs."""


class Builder(NamedTuple):
    """What `pack` does for the outputs of one extension."""

    extension: str
    form: str
    """That which documents have in such a package."""
    build: Callable[..., tuple[bytes, list[Finding]]]
    """Gets the folder, the output's path, the excluded patterns, the version to check for, the policy and the scope."""


class MemberMeaning(NamedTuple):
    """What `diff` takes a member for."""

    key: Hashable
    """Equal for every name of one member. None for one that is only part of how the package is stored."""
    tree: Any = None
    """What it says, if it is no document and its bytes do not matter."""


class FileOutcome(NamedTuple):
    """What a job says of one of a mod's files, be it a document or not, and does with it."""

    file: ShippedFile
    shown_name: str
    """With the path, where the package has only its hash."""
    findings: list[Finding]
    new_name: str | None = None
    keeps_old_name: bool = False
    journal: Mapping[str, list[str]] = {}


class ModLayout(NamedTuple):
    """How a family's mods are known, and what it has to do with their files."""

    family: str
    find_folder: Callable[[Path], Path | None]
    """Gets the absolute path of any file. Gives the folder of the unpacked mod that it is part of."""
    is_own: Callable[[Contents], bool]
    check_files: Callable[[Contents, "Scope", str | None], Iterable[FileOutcome]] = lambda *arguments: ()
    """For `validate`, with the version that was asked for."""
    migrate_files: Callable[[Contents, "Scope", str], Iterable[FileOutcome]] = lambda *arguments: ()
    """For `migrate`, with the target."""
    check_stray: Callable[[ShippedFile], Iterable[Finding]] = lambda file: ()
    """For `validate`, with any file that is in no mod of this family."""
    switch: str | None = None
    """For mods that nothing marks: the option which says that each input's folder is one."""


@dataclass(eq=False, repr=False)
class Export:
    """A one-way product of a document."""

    name: str
    family: str
    subject: str
    """What it takes, as a message says it."""
    make: Callable[[Document, "Scope"], tuple[Document | str, list[Finding]]]
    """Gives a new document, or the text of a file whose extension is `name`."""
    options: tuple[str, ...] = ()
    """The options that are for this export alone."""


class _RuleSource(NamedTuple):
    plugin_name: str
    family: str | None
    load: Callable[[], Iterable[Rule]]


class Registry:
    """A plugin's `register(registry)` adds to this."""

    def __init__(self) -> None:
        self.kinds: dict[str, Callable[[Scope], Kind]] = {}
        self.kind_finders: list[KindFinder] = []
        self.kind_descriptions: list[tuple[str, Mapping[str, Any]]] = []
        """Each with the name of its plugin."""
        self.steps: dict[str, StepFunction] = {}
        self.forms: dict[str, Form] = {}
        self.dialects: list[Dialect] = []
        self.lookalikes: list[Lookalike] = []
        self.migrators: dict[str, Migrator] = {}
        self.menders: dict[str, Callable[[Document, Sequence[Edit]], Document]] = {}
        self.packages: list[Package] = []
        self.package_checks: list[tuple[str, Callable[..., None]]] = []
        self.package_additions: list[tuple[str, Callable[..., Mapping[str, bytes]]]] = []
        self.builders: list[Builder] = []
        self.member_meanings: list[Callable[[str, bytes], MemberMeaning | None]] = []
        self.mod_layouts: list[ModLayout] = []
        self.exports: list[Export] = []
        self.options: dict[str, Option] = {}
        self.commands: dict[str, str] = {}
        self.code_files: list[str] = []
        """The files of the plugins that are not rigform's own."""
        self.plugin_name = "rigform"
        """That of the plugin that is registering."""
        self._rules: list[_RuleSource] = []
        self.add_rules(None, lambda: codes.RULES)

    def add_kind(self, name: str, make: Callable[["Scope"], Kind]) -> None:
        _add(self.kinds, "kind", name.lower(), make)

    def add_kind_finder(self, finder: KindFinder) -> None:
        self.kind_finders.append(finder)

    def describe_kind(self, description: Mapping[str, Any]) -> None:
        """It is the data of a kind file. Its `schema` may be a pydantic model."""
        self.kind_descriptions.append((self.plugin_name, description))

    def add_step(self, name: str, function: "StepFunction") -> None:
        """For a change's `call` or `back`."""
        _add(self.steps, "step", name, function)

    def add_form(self, form: Form) -> None:
        for other in self.forms.values():
            for extension in set(form.extensions) & set(other.extensions):
                raise ValueError(f"the extension {extension} is that of {other.name}")
        _add(self.forms, "form", form.name.lower(), form)

    def add_tree_form(
        self,
        name: str,
        extensions: Sequence[str],
        *,
        parse: Callable[[bytes], Any],
        serialise: Callable[[dict[str, Any]], bytes],
        magic: bytes | None = None,
        is_binary: bool = False,
    ) -> None:
        """A form that holds the tree that JSON does. A file is known by its extension, or else by starting with `magic`."""
        self.add_form(_tree_form(name, extensions, parse, serialise, magic, is_binary))

    def add_dialect(self, dialect: Dialect) -> None:
        self.dialects.append(dialect)

    def add_lookalike(self, lookalike: Lookalike) -> None:
        self.lookalikes.append(lookalike)

    def add_rule(self, rule: Rule) -> None:
        self.add_rules(None, lambda: [rule])

    def add_rules(self, family: str | None, load: Callable[[], Iterable[Rule]]) -> None:
        """Rules that are loaded only for documents of one family, or to be explained."""
        self._rules.append(_RuleSource(self.plugin_name, family, load))

    def add_migrator(self, family: str, migrator: Migrator) -> None:
        _add(self.migrators, "migrator", family, migrator)

    def add_mender(self, kind: str, mender: Callable[[Document, Sequence[Edit]], Document]) -> None:
        """For a kind whose mends reach further than its tree. It gives a changed copy."""
        _add(self.menders, "mender", kind, mender)

    def add_package(self, package: Package) -> None:
        self.packages.append(package)

    def add_package_check(self, package: str, check: Callable[..., None]) -> None:
        """`validate` calls it with a package's bytes, its list of members and the `Visit`."""
        self.package_checks.append((package, check))

    def add_package_additions(self, package: str, add: Callable[..., Mapping[str, bytes]]) -> None:
        """It gives the members that keep a job's journal. It gets a function that reads a member, and the `Visit`."""
        self.package_additions.append((package, add))

    def add_builder(self, builder: Builder) -> None:
        self.builders.append(builder)

    def builder_for(self, output_name: str) -> Builder:
        """A name that no builder is for gets a zip."""
        names = (output_name.lower(), ".zip")
        return next(builder for name in names for builder in self.builders if name.endswith(builder.extension))

    def packed_forms(self) -> list[str]:
        """Those that documents have in the packages that `pack` builds."""
        companions = (name for name, form in self.forms.items() if form.is_companion)
        return [*dict.fromkeys(builder.form for builder in self.builders), *companions]

    def add_member_meaning(self, meaning_of: Callable[[str, bytes], MemberMeaning | None]) -> None:
        """It gets a member's name and content."""
        self.member_meanings.append(meaning_of)

    def add_mod_layout(self, layout: ModLayout) -> None:
        self.mod_layouts.append(layout)

    def add_export(self, export: Export) -> None:
        self.exports.append(export)

    def add_option(self, option: Option) -> None:
        _add(self.options, "option", option.name, option)

    def add_command(self, name: str, function: str) -> None:
        """`function` is `module:attribute`. A name of two words is a command in a group."""
        _add(self.commands, "command", name, function)

    def rules(self, family: str | None = None) -> list[Rule]:
        """All of them, or those that may apply to a family."""
        wanted = (source for source in self._rules if family is None or source.family in (None, family))
        return [rule for source in wanted for rule in source.load()]

    def rules_by_code(self) -> dict[str, Rule]:
        """This loads every rule. Raises ValueError if two have one code."""
        table: dict[str, Rule] = {}
        for rule in self.rules():
            if rule.code in table:
                raise ValueError(f"the code {quote(rule.code)} is that of a rule of {self.plugin_of(rule.code)}")
            table[rule.code] = rule
        return table

    def plugin_of(self, code: str) -> str:
        return next(source.plugin_name for source in self._rules for rule in source.load() if rule.code == code)


def _add(table: dict[str, Any], what: str, name: str, value: object) -> None:
    if name in table:
        raise ValueError(f"there is already a {what} {quote(name)}")
    table[name] = value
