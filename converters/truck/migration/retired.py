"""Delete what the target release no longer acts on, and keep what the source ignored from coming to life."""

from rigform.converters.truck.text.truck_lines import EditableLine, TruckLines
from rigform.schemas.core.findings import quote
from rigform.schemas.truck import codes
from rigform.schemas.truck.keyword import Keyword
from rigform.schemas.truck.old_reading import ignored_header
from rigform.schemas.truck.releases import has_reached

# sectionconfig is retired too, but it stays: it records the author's order of configurations.
_INERT_LINES = ("rollon", "set_skeleton_settings")
_SWALLOWING_LINES = ("slopebrake", "set_shadows")


def delete_retired_lines(truck: TruckLines) -> None:
    for index, line in enumerate(truck.lines):
        if not (line.keyword and line.is_keyword(*_INERT_LINES, *_SWALLOWING_LINES)):
            continue
        swallowed = truck.data_under(index) if line.is_keyword(*_SWALLOWING_LINES) else []
        if _is_idle(line, line.keyword, truck.release):
            _delete(truck, line.keyword, line, *swallowed)
        elif truck.source and _is_idle(line, line.keyword, truck.source):
            reason = f"it has no effect in {truck.source}, and would have one in {truck.release}"
            for one in (line, *swallowed):
                truck.report(one, codes.LINE_COMMENTED_OUT, f"{quote(one.text.strip())} became a comment: {reason}")
                truck.comment_out(one)


def delete_retired_blocks(truck: TruckLines) -> None:
    """The rows under an ignored header feed the block before it, so they go only if that block takes none of them."""
    for index, line in enumerate(truck.lines):
        keyword = ignored_header(line.text)
        if keyword is None or not _is_idle(line, keyword, truck.release):
            continue
        rows = truck.data_under(index, stop=lambda line: ignored_header(line.text) is not None)
        live = [row for row in (line, *rows) if row.is_row]
        if not live:
            _delete(truck, keyword, line, *rows)
            continue
        if line not in live:
            _delete(truck, keyword, line)
        message = (
            f"the game reads what stands under {keyword.name} as rows of {line.open_block and line.open_block.name}"
        )
        for row in live:
            truck.report(row, codes.LIVE_ROWS_KEPT, f"{message}, so these rows stay")


def _is_idle(line: EditableLine, keyword: Keyword, release: str) -> bool:
    return has_reached(release, keyword.retired) and not line.is_in_prose


def _delete(truck: TruckLines, keyword: Keyword, *lines: EditableLine) -> None:
    for line in lines:
        truck.delete(line)
        reason = f"{keyword.spelling} has no effect in {truck.release}"
        truck.report(line, codes.LINE_DELETED, f"deleted {line.quoted}: {reason}")
