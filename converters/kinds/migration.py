"""Migrate a document of a user's kind, and hold the result against the target's schema."""

from collections import Counter
from collections.abc import Callable, Iterator, Mapping, Sequence
from contextlib import suppress
from dataclasses import replace
from functools import cache, partial
from itertools import chain, combinations
from typing import Any, cast

from rigform.converters.core.documents import read_document
from rigform.converters.core.family import Route
from rigform.converters.core.scope import Scope, context_of
from rigform.converters.core.writing import rewritten
from rigform.converters.forms.source import TreeText
from rigform.schemas.core import codes
from rigform.schemas.core.copying import deep_copy
from rigform.schemas.core.diff.pairing import fingerprint, is_same
from rigform.schemas.core.document import Document, derived, is_stream, origin_of, placed_at
from rigform.schemas.core.findings import DataError, Finding
from rigform.schemas.core.pointer import paths_along, value_at
from rigform.schemas.model.changes.call import Call
from rigform.schemas.model.changes.move import Move
from rigform.schemas.model.changes.rename_type import RenameType
from rigform.schemas.model.changes.step import Step
from rigform.schemas.model.conversion import Spelling
from rigform.schemas.model.fields import ABSENT
from rigform.schemas.model.json_schema.kind import UserKind
from rigform.schemas.model.plain_tree import PlainTree
from rigform.schemas.model.view import Report, StepFunction


def migrate_document(kind: UserKind, document: Document, route: Route, scope: Scope) -> tuple[Document, list[Finding]]:
    spelling, trees, findings = _spelling_in(document), [], list[Finding]()
    for path, record, _, field in kind.records(document):

        def own_spelling(inner: str, number: Any, path: str = path) -> str | None:
            return spelling(path + inner.removeprefix("/data"), number)

        migrate = partial(
            migrate_between, kind, record, target=route.target, functions=scope.registry.steps, spelling=own_spelling
        )
        source = (is_stream(document) and kind.own_version(record)) or route.source
        migrated, found = (
            migrate(source) if source else _from_any_version(migrate, record, kind.fitting_versions(record))
        )
        findings += placed_at(path, found)
        if source == route.target and record.version not in (None, "latest"):
            migrated.version = record.version  # It may lie between two listed ones.
        if not is_stream(document):
            return migrated, findings
        if field and not field.is_free_in(migrated.data, route.target):
            findings += placed_at(path, [codes.UNWRITABLE.finding(f"the record has no room for {field}", field.path)])
            field = None
        trees.append(field.put(migrated.data, migrated.version or route.target) if field else migrated.data)
    return derived(document, data=trees), findings


def _from_any_version(
    migrate: Callable[[str], tuple[Document, list[Finding]]], document: Document, fitting: list[str]
) -> tuple[Document, list[Finding]]:
    """Migrate a document that gives no version, if all that it fits lead to the same."""
    results = list(map(migrate, fitting))
    if len({fingerprint(migrated.data) for migrated, _ in results}) != 1:
        cause = f"it fits {', '.join(fitting)}, where it means different things" if fitting else "it fits none"
        message = f"the document does not give its version, and {cause}. Say which with --from-version"
        return document, [codes.VERSION_NEEDED.finding(message, "/data")]
    migrated, findings = results[-1]
    note = codes.VERSION_INFERRED.finding(f"no version was given, and the data fits {', '.join(fitting)}", "/data")
    return migrated, [note, *findings] if findings else []


def _may_rename_back(steps: Sequence[Step]) -> bool:
    moves = combinations((step for step in steps if isinstance(step, Move)), 2)
    is_reused = any(one.source[-1].name in {field.name for field in later.target} for one, later in moves)
    return is_reused or any(isinstance(step, Call | RenameType) for step in steps)


def _came_back(finding: Finding, old: Document, new: Document) -> bool:
    """A field that was renamed, and then renamed back, has not changed."""
    if finding.code != codes.RENAMED.code:
        return False
    after = value_at({"data": new.data}, finding.path, ABSENT)
    return after is not ABSENT and is_same(value_at({"data": old.data}, finding.path, ABSENT), after)


def migrate_between(
    kind: UserKind,
    document: Document,
    source: str,
    target: str,
    functions: Mapping[str, StepFunction],
    spelling: Spelling = lambda path, number: None,
) -> tuple[Document, list[Finding]]:
    migrated = derived(document, version=target, data=deep_copy(document.data))
    tree = PlainTree(migrated.data, Report(functions), spelling)
    tree.run(steps := kind.model.steps_between(source, target))
    findings = tree.report.findings
    if _may_rename_back(steps):
        findings = [one for one in findings if not _came_back(one, document, migrated)]
    if not (steps and (faults := kind.validate(migrated, target))):
        return migrated, findings
    old_faults = kind.validate(document, source)
    kept = (
        codes.NOT_EXAMINED.finding(f"{fault.message}; that is not valid in {source}, and is carried along", fault.path)
        for fault in old_faults
    )
    new = (
        codes.LOSS.finding(f"the result is not valid in {target}: {fault.message}", path)
        for fault, path in _new_faults(old_faults, [(fault, tree.first_path(fault.path)) for fault in faults])
    )
    return migrated, [*kept, *findings, *new]


def _new_faults(olds: list[Finding], news: list[tuple[Finding, str]]) -> Iterator[tuple[Finding, str]]:
    """List the faults that no old one accounts for: by its place, or as a missing field that moved."""
    left = Counter(fault.path for fault in olds)
    missing = dict.fromkeys(fault.path for fault in olds if fault.code == codes.MISSING_FIELD.code)
    for fault, path in news:
        others = missing if fault.code == codes.MISSING_FIELD.code else ()
        related = (other for other in others if other in paths_along(path) or path in paths_along(other))
        if place := next((one for one in chain([path, path.removesuffix("/0")], related) if left[one]), None):
            left[place] -= 1
        else:
            yield fault, path


def _spelling_in(document: Document) -> Spelling:
    @cache
    def source() -> TreeText | None:
        """A document may have changed since it was read, so its paths lead only into the text that it would give."""
        context, origin = context_of(document), origin_of(document)
        if isinstance(origin.source, TreeText) and origin.form:
            with suppress(DataError):
                content = rewritten(document)
                return cast(TreeText, origin_of(read_document(content, replace(context, kind=document.kind))).source)
        return None

    def spelling(path: str, number: Any) -> str | None:
        # An earlier step may have put the number into a list, or taken it out of one.
        places = (path, path.removesuffix("/0"), f"{path}/0")
        text = source()
        return next(filter(None, (text.typed_text(place, number) for place in places)), None) if text else None

    return spelling
