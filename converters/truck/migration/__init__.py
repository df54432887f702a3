"""Migrate a truck between game releases, so that the game builds the same vehicle."""

from rigform.converters.core.registry import Route
from rigform.converters.core.scope import Scope
from rigform.converters.truck.migration import (
    old_readers,
    release_quirks,
    repairs,
    respellings,
    retired,
    successors,
    too_new,
)
from rigform.converters.truck.migration.remaining import remaining_errors
from rigform.converters.truck.text.draft import Draft
from rigform.schemas.core.document import Document
from rigform.schemas.core.findings import Finding
from rigform.schemas.core.kinds import Kind
from rigform.schemas.truck.releases import LATEST

# Exact rewrites come first, so that only what they leave counts as a loss.
_RULES = (
    retired.delete_retired_lines,
    retired.delete_retired_blocks,
    successors.move_to_successors,
    successors.move_to_predecessors,
    respellings.respell_values,
    respellings.drop_node_signs,
    respellings.end_gear_lists,
    respellings.set_format_version,
    too_new.remove_keywords,
    too_new.number_named_nodes,
    too_new.remove_values,
    old_readers.spell_for_old_readers,
    old_readers.close_prose_blocks,
    old_readers.settle_other_readings,
)


def migrate_document(kind: Kind, document: Document, route: Route, scope: Scope) -> tuple[Document, list[Finding]]:
    source, target, _ = route
    draft = Draft(document, target)
    if source is None and repairs.refuse_if_ambiguous(draft):
        return document, draft.findings
    repairs.restore_old_meaning(draft, source or LATEST)
    release_quirks.leave_quirks(draft, source)
    for rule in _RULES:
        draft.apply(rule)
    release_quirks.enter_quirks(draft, source)
    release_quirks.report_new_limits(draft, source)
    migrated = draft.finish()
    return migrated, [*draft.findings, *remaining_errors(kind, draft, migrated)]
