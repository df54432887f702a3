"""Choose among the registered exports."""

from rigform.converters.core.scope import Scope
from rigform.schemas.core.codes import BAD_CALL, WRONG_KIND
from rigform.schemas.core.document import Document, locate
from rigform.schemas.core.findings import DataError, Finding, usage_error


def export(name: str, document: Document, scope: Scope) -> tuple[Document | str, list[Finding]]:
    """A new document, or the text of a picture."""
    family = scope.kind_of(document.kind).family
    offered = [one for one in scope.registry.exports if one.name == name]
    for one in offered:
        if one.family == family:
            return one.make(document, scope)
    message = f"export {name} takes {' or '.join(one.subject for one in offered)}, and this is a {document.kind}"
    raise DataError(locate(document, [WRONG_KIND.finding(message)]))


def refuse_options_of_other_exports(name: str, scope: Scope) -> None:
    exports = scope.registry.exports
    own = {option for one in exports if one.name == name for option in one.options}
    for one in exports:
        for option in filter(scope.option, set(one.options) - own):
            raise usage_error(BAD_CALL, f"{scope.registry.options[option].flag} is for export {one.name}")
