"""What an editor says of a keyword and its arguments."""

from rigform.schemas.core.outline import FieldNote
from rigform.schemas.truck.keyword import Keyword
from rigform.schemas.truck.releases import RELEASES
from rigform.schemas.truck.shape import describe_argument
from rigform.schemas.truck.syntax.arguments import Argument


def _versions(*parts: Keyword | Argument) -> str:
    """The releases in which all of them have an effect."""
    since = max((part.since for part in parts), key=RELEASES.index)
    retired = min(filter(None, (part.retired for part in parts)), key=RELEASES.index, default=None)
    return f"{since} on" + (f", with no effect since {retired}" if retired else "")


def keyword_note(keyword: Keyword) -> FieldNote:
    fields = ", ".join(argument.name for argument in keyword.arguments)
    meaning = keyword.meaning + f"\nFields: {fields}." * bool(fields)
    return FieldNote(keyword.spelling, keyword.form.value, meaning, versions=_versions(keyword))


def argument_note(keyword: Keyword, argument: Argument) -> FieldNote:
    meaning = describe_argument(argument) + (f" Unit: {argument.unit}." if argument.unit else "")
    return FieldNote(argument.name, argument.type.label, meaning, argument.default, _versions(keyword, argument))
