"""Carry rows across the quirks and limits that only one of two releases has."""

from rigform.converters.truck.text.draft import Draft, EditableLine
from rigform.schemas.core.findings import quote
from rigform.schemas.truck import codes
from rigform.schemas.truck.keywords.limits import LIMITS
from rigform.schemas.truck.quirks import QUIRKS, Case, Harm, Quirk, Rewrite
from rigform.schemas.truck.releases import LATEST
from rigform.schemas.truck.rules.limits import passed_limits
from rigform.schemas.truck.rules.whole_file import release_dependent


def _cases(draft: Draft, quirks: list[Quirk]) -> list[tuple[Quirk, Case, EditableLine]]:
    present = {keyword.name for _, keyword in draft.with_values()}
    if not (quirks := [quirk for quirk in quirks if present.intersection(quirk.keywords)]):
        return []
    replay = draft.replay()
    found = [(quirk, case, draft.lines[case.line.index]) for quirk in quirks for case in quirk.cases(replay)]
    return [(quirk, case, line) for quirk, case, line in found if not line.is_foreign]


def leave_quirks(draft: Draft, source: str | None) -> None:
    """Keep what the source release made of each row. Without a source, say where that would matter."""
    if source is None:
        doubtful = [quirk for quirk in QUIRKS if quirk.harm is Harm.NONE]
        for quirk, case, line in _cases(draft, doubtful):
            if case.leaving:
                message = f"{quirk.describe()}; name the release that the file is for with --from-version"
                draft.report(line, release_dependent, message)
        return
    # In every release, commands become commands2, which have none of their own quirks.
    left = [
        quirk
        for quirk in QUIRKS
        if source in quirk.releases and (draft.release not in quirk.releases or quirk.keywords == ("commands",))
    ]
    _rewrite(
        draft, [(quirk, case.field, line, case.leaving) for quirk, case, line in _cases(draft, left) if case.leaving]
    )


def enter_quirks(draft: Draft, source: str | None) -> None:
    entered = [
        quirk for quirk in QUIRKS if draft.release in quirk.releases and (source or LATEST) not in quirk.releases
    ]
    rewrites = []
    for quirk, case, line in _cases(draft, [quirk for quirk in entered if source or quirk.harm is not Harm.NONE]):
        if case.entering:
            rewrites.append((quirk, case.field, line, case.entering))
        elif quirk.harm in (Harm.LOSS, Harm.CRASH):
            draft.report_loss(line, f"{quote(line.text.strip(), 2000)} does not work: {quirk.describe()}", case.field)
        else:
            draft.report(line, release_dependent, quirk.describe())
    _rewrite(draft, rewrites)


def _rewrite(draft: Draft, rewrites: list[tuple[Quirk, str | None, EditableLine, Rewrite]]) -> None:
    values = {line: line.entry for _, _, line, _ in rewrites}
    for quirk, field, line, rewrite in rewrites:
        old = quote(line.text.strip(), 2000)
        if rewrite.values is None:
            draft.comment_out(line)
        else:
            values[line] = values[line] | dict(rewrite.values)
            draft.set_values(line, values[line])
        message = f"{old} became {quote(line.text.strip(), 2000)}: {quirk.describe()}"
        if rewrite.is_loss:
            draft.report_loss(line, message, field)
        else:
            draft.report(line, codes.REPAIRED, message)
    if rewrites:
        draft.accept_edits()


def report_new_limits(draft: Draft, source: str | None) -> None:
    known = [limit for limit in LIMITS if (source or LATEST) in limit.releases]
    tighter = [
        limit
        for limit in LIMITS
        if draft.release in limit.releases
        and not any(other.what == limit.what and other.most <= limit.most for other in known)
    ]
    for fault in passed_limits(draft.replay(), tighter).values() if tighter else ():
        draft.report_loss(draft.lines[fault.order], fault.message)
