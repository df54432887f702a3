"""Self-contained pictures: no script, no link and no outside font."""

from rigform.converters.exports import ExportOptions
from rigform.schemas.document import Document, locate
from rigform.schemas.findings import DataError, Finding
from rigform.schemas.kinds import kind_of


def export(document: Document, options: ExportOptions) -> tuple[str, list[Finding]]:
    if document.kind == "truck":
        from rigform.converters.exports.svg.truck import draw_truck

        return draw_truck(document, options.configuration), []
    if kind_of(document.kind).is_league_data:
        from rigform.converters.exports.svg.chains import draw_chains

        if picture := draw_chains(document):
            return picture, []
    raise DataError(locate(document, [Finding("wrong-kind", "error", "only a truck or a dynamics group can be drawn")]))
