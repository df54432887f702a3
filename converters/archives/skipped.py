"""Members that rigform does not read, although their names say that it should."""

from rigform.converters.archives import PACKAGE_EXTENSIONS, Visit, package_kind
from rigform.converters.forms.mistakes import refuse_mistaken_file
from rigform.converters.forms.recognition import may_have_been_ours, why_suspect
from rigform.schemas.findings import DataError


def warn_if_suspect(name: str, head: bytes, visit: Visit) -> None:
    if (
        name.lower().endswith(PACKAGE_EXTENSIONS)
        or may_have_been_ours(name, head)
        or why_suspect(name, lambda: head, lambda: head)
    ):
        visit.report("member-skipped", "warning", f"the member was not examined: {_cause(head)}", name)


def _cause(head: bytes) -> str:
    if package_kind(head):
        return "it is a package inside a package; take it out first"
    if head and not any(head):
        return "it starts with nothing but zeros"
    try:
        refuse_mistaken_file(head)
    except DataError as error:
        return error.findings[0].message
    return "its content is not what its name says"
