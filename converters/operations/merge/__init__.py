"""Merge the changes that two sides made to one document."""

from bisect import insort
from collections.abc import Iterable
from copy import deepcopy
from dataclasses import replace
from typing import Literal

from rigform.converters.core.scope import Scope
from rigform.converters.core.system.collector import collector_paused
from rigform.converters.core.writing import own_form, reread
from rigform.converters.operations.merge.comments import comments_of, left_behind, with_their_comments
from rigform.converters.operations.merge.markers import with_markers
from rigform.converters.operations.merge.reporting import (
    as_conflict,
    as_settled,
    finding_of,
    new_errors,
    only_in_theirs,
)
from rigform.converters.operations.merge.rules import BASE, OURS, THEIRS, ItemRules, Sides
from rigform.converters.operations.merge.spelling import have_one_spelling, with_their_spelling
from rigform.converters.operations.merge.streams import as_streams_alike
from rigform.converters.operations.merge.trees import Change, TreeMerge
from rigform.converters.operations.merge.versions import at_one_version
from rigform.schemas.core.copying import copied
from rigform.schemas.core.diff.pairing import is_same
from rigform.schemas.core.document import Document, Revision, edit_log_of, locate, origin_of, with_origin
from rigform.schemas.core.edits import EditLog
from rigform.schemas.core.findings import DataError, Finding, has_errors
from rigform.schemas.core.pointer import paths_along
from rigform.schemas.core.source import TextSource
from rigform.schemas.model.fields import ABSENT

Side = Literal["ours", "theirs"]


def merge(
    base: Document | None,
    ours: Document,
    theirs: Document,
    scope: Scope,
    *,
    to_version: str | None = None,
    prefer: Side | None = None,
    allow_loss: bool = False,
) -> Revision:
    """Merge, or raise DataError with the conflicts."""
    result = Merge(base, ours, theirs, scope, to_version=to_version, prefer=prefer, allow_loss=allow_loss)
    if has_errors(result.findings):
        raise DataError(finding for finding in result.findings if finding.severity != "note")
    return Revision(result.document, result.findings)


class Merge:
    """Ours, with their changes. An error among its `findings` is a conflict that is not settled."""

    @collector_paused()
    def __init__(
        self,
        base: Document | None,
        ours: Document,
        theirs: Document,
        scope: Scope,
        *,
        to_version: str | None = None,
        prefer: Side | None = None,
        allow_loss: bool = False,
    ) -> None:
        """Without a base, all that the sides have counts as added. Raises RigformError."""
        self._has_base, self._allow_loss = base is not None, allow_loss
        sides = as_streams_alike(Sides(base or ours, ours, theirs))
        sides = sides if base else sides._replace(base=with_origin(sides.ours, source=None))
        self._sides, self.findings = at_one_version(sides, scope, to_version, allow_loss=allow_loss)
        family = scope.family_of(ours.kind)
        self._rules: ItemRules = (family.item_rules if family and family.item_rules else ItemRules)(self._sides, scope)
        self.document, findings, faults = self._settled_for(THEIRS if prefer == "theirs" else OURS)
        self._has_choices = has_errors(findings) and not prefer
        if not any(is_same(self.document.data, side.data) for side in self._sides[OURS:]):
            explained = {fault.path for fault in faults}
            errors = new_errors(self.document, self._sides, scope, to_version)
            faults += (as_conflict(one) for one in errors if explained.isdisjoint(paths_along(one.path)))
        self._faulty_paths = [fault.path for fault in faults if fault.severity == "error"]
        self.findings += [as_settled(one, prefer) for one in findings] if prefer else findings
        self.findings += self._placed(faults, with_origin(self.document, is_derived=True))
        self.findings += only_in_theirs(self._sides)

    def with_markers(self) -> bytes | None:
        """Write our form with git's markers round each conflict. None if it cannot have them. Raises DataError."""
        if own_form(self.document).is_binary:
            return None
        other = self._settled_for(THEIRS)[0] if self._has_choices else self.document
        ours, theirs = (reread(one, allow_loss=self._allow_loss) for one in (self.document, other))
        return with_markers(ours, theirs, self._faulty_paths, self._sides, self._rules)

    def _settled_for(self, preferred: int) -> tuple[Document, list[Finding], list[Finding]]:
        """Merge, with each conflict settled for one side. The second findings are about the result, and not located."""
        rules, ours = self._rules, self._sides.ours
        trees = TreeMerge(rules, preferred, has_base=self._has_base)
        envelope = trees.merged(_envelopes(self._sides), "")
        tree = trees.merged(rules.trees if self._has_base else rules.trees._replace(base=ABSENT), "/data")
        findings = self._placed((finding_of(change, rules) for change in trees.changes), ours)
        if self._has_base and _is_all_theirs(self._sides):
            origin = origin_of(ours)
            theirs = with_origin(self._sides.theirs, file=origin.file, context=origin.context, contents=origin.contents)
            return replace(theirs, data=copied(theirs.data), _edit_log=EditLog()), findings, []
        data, faults = rules.finish(tree)
        merged = replace(ours, version=envelope.get("version"), data=copied(data), schema_link=envelope.get("$schema"))
        merged._edit_log = (
            EditLog() if origin_of(ours).is_derived else _removals(edit_log_of(ours), trees.changes, preferred)
        )
        merged, more = self._with_their_text(merged, preferred)
        return merged, findings + more, list(faults)

    def _with_their_text(self, merged: Document, preferred: int) -> Revision:
        """Bring along what is no data: spellings and comments."""
        sides, findings = self._sides, list[Finding]()
        if not isinstance(origin_of(sides.ours).source, TextSource):
            return Revision(merged, left_behind(sides))
        has_comments = comments_of(sides.base) or comments_of(sides.theirs)
        if has_comments or have_one_spelling(sides):
            merged = reread(merged, allow_loss=self._allow_loss)
        if have_one_spelling(sides):
            merged, findings = with_their_spelling(sides, merged, self._rules)
        merged, more = with_their_comments(sides, merged, self._rules, preferred) if has_comments else (merged, [])
        return Revision(merged, findings + more)

    def _placed(self, findings: Iterable[Finding], document: Document) -> list[Finding]:
        return locate(document, self._rules.kind.outline().labelled(document, findings))


def _envelopes(sides: Sides[Document]) -> list[dict[str, str]]:
    """A side whose form has no place for a key of the envelope has not changed it."""
    envelopes: list[dict[str, str]] = []
    for side in sides:
        own = {key: value for key, value in {"version": side.version, "$schema": side.schema_link}.items() if value}
        has_envelope = not (origin_of(side).bare or own_form(side).is_native)
        envelopes.append(own if has_envelope or not envelopes else envelopes[BASE] | own)
    return envelopes


def _is_all_theirs(sides: Sides[Document]) -> bool:
    """Whether ours is still the base, text and all, so that their file is the result as it stands."""
    base, ours = (getattr(origin_of(side).source, "text", None) for side in sides[:THEIRS])
    is_one_form = len({(origin_of(side).form, origin_of(side).bare) for side in sides}) == 1
    return is_one_form and base == ours and sides.base == sides.ours and is_same(sides.base.data, sides.ours.data)


def _removals(earlier: EditLog, changes: Iterable[Change], preferred: int) -> EditLog:
    """Note which of our items went, so that the text loses those and not their likes."""
    log = EditLog(deepcopy(earlier.removed))
    for (_, ours, theirs), is_conflict, *_ in changes:
        if ours.is_item and theirs.value is ABSENT and not (is_conflict and preferred == OURS):
            holder, _, index = earlier.path_as_read(ours.path).rpartition("/")
            insort(log.removed.setdefault(holder, []), int(index))
    return log
