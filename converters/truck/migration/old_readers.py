"""Spell a file so that a stricter, older parser reads what today's does."""

from rigform.converters.truck.text.draft import Draft
from rigform.schemas.core.findings import quote
from rigform.schemas.truck import codes
from rigform.schemas.truck.context import PROSE_BLOCKS
from rigform.schemas.truck.keyword import KeywordShape
from rigform.schemas.truck.lines import EntryLine
from rigform.schemas.truck.old_reading import Cause, divergences
from rigform.schemas.truck.releases import is_before
from rigform.schemas.truck.syntax.tokens import BLANKS, SEPARATORS

_LENIENT_SINCE = "0.4.5"
_STRICT_FORSET_IN = "2022.12"


def spell_for_old_readers(draft: Draft) -> None:
    if draft.release == _STRICT_FORSET_IN:
        _separate_forsets(draft)
    if is_before(draft.release, _LENIENT_SINCE):
        _put_title_first(draft)
        _match_keyword_case(draft)
        _end_at_the_end(draft)


def _separate_forsets(draft: Draft) -> None:
    for line, keyword in draft.with_values():
        after = line.text.lstrip(BLANKS)[len(keyword.name) :]
        if keyword.form is KeywordShape.PREFIX and (not after or after[0] not in SEPARATORS):
            text = EntryLine(line.entry, line.path, keyword, False).format()
            draft.report(
                line, codes.DOWNGRADED, f"{line.text.strip()!r} became {text!r}: {draft.release} needs a separator"
            )
            draft.set_text(line, text)


def _put_title_first(draft: Draft) -> None:
    for index, line in enumerate(draft.preamble):
        draft.insert(index, line.text, line.path)
        draft.report(line, codes.DOWNGRADED, f"moved below the title, which {draft.release} takes from line 1")
    draft.preamble = []


def _match_keyword_case(draft: Draft) -> None:
    for line in draft.lines:
        if line.keyword and not line.is_row and not line.text.lstrip(BLANKS).startswith(line.keyword.spelling):
            draft.rename_keyword(line, line.keyword.spelling)
            draft.report(
                line, codes.DOWNGRADED, f"{line.keyword.spelling} now has the letter case that {draft.release} needs"
            )


def _end_at_the_end(draft: Draft) -> None:
    *earlier, last = [line for line in draft.lines if line.keyword]
    first_final_end = len(earlier)
    while last.is_keyword("end") and first_final_end and earlier[first_final_end - 1].is_keyword("end"):
        first_final_end -= 1
    for line in earlier[:first_final_end]:
        if line.is_keyword("end"):
            draft.delete(line)
            draft.report(line, codes.DOWNGRADED, f"deleted an early end, where {draft.release} would stop reading")
    if not last.is_keyword("end"):
        added = draft.insert(len(draft.lines), "end", last.path)
        draft.report(added, codes.DOWNGRADED, f"added the final end that {draft.release} needs")


def close_prose_blocks(draft: Draft) -> None:
    """Today any keyword ends a description or a comment. An old release read on to that block's own end."""
    if not Cause.COMMENT.applies_to(draft.release):
        return
    for index, line in reversed(list(enumerate(draft.lines))):
        block = line.open_block.name if line.open_block else ""
        if block in PROSE_BLOCKS and line.keyword and not line.is_row and not line.is_keyword(f"end_{block}"):
            added = draft.insert(index, f"end_{block}", line.path)
            draft.report(added, codes.DOWNGRADED, f"added {added.text}, without which {draft.release} reads on")


def settle_other_readings(draft: Draft) -> None:
    for divergence in divergences([line.text for line in draft.lines], draft.node_names, draft.release):
        start, reason = draft.lines[divergence.start], divergence.describe()
        differing = [draft.lines[index] for index in divergence.differing if not draft.lines[index].is_foreign]
        if divergence.cause is Cause.HEADER and differing:
            draft.comment_out(start)
            draft.report(start, codes.DOWNGRADED, f"{quote(start.text[1:].strip())} became a comment: {reason}")
            continue
        for line in differing:
            if line.keyword is None:
                draft.report(
                    line, codes.LINE_COMMENTED_OUT, f"{quote(line.text)} was skipped, and is made a comment to stay so"
                )
                draft.comment_out(line)
            else:
                draft.report(line, codes.NOT_MIGRATED, f"{draft.release} reads this differently: {reason}")
