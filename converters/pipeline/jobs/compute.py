"""Set the values that a selector means to what an expression gives for each."""

from collections.abc import Callable
from dataclasses import dataclass, replace
from typing import Any

from rigform.converters.operations.edit.match import Match, OnePerMatch, check_together
from rigform.converters.operations.edit.selection import Search
from rigform.converters.pipeline.jobs.base import Outcome
from rigform.converters.pipeline.jobs.edit import EditingJob, outermost
from rigform.schemas.core.codes import BAD_VALUE, EDITED, NOT_EXAMINED
from rigform.schemas.core.diff.pairing import is_same
from rigform.schemas.core.document import Document, locate
from rigform.schemas.core.findings import DataError, did_you_mean, quote, usage_error
from rigform.schemas.core.values import show
from rigform.schemas.model.expressions.evaluation import Failed, Omitted, This, evaluate
from rigform.schemas.model.expressions.syntax import BadExpression, Expression


@dataclass(frozen=True, kw_only=True)
class ComputeJob(EditingJob):
    value: str

    def prepare(self) -> None:
        super().prepare()
        self._expression()

    def _expression(self) -> Expression:
        try:
            return Expression(self.value)
        except BadExpression as error:
            raise usage_error(BAD_VALUE, str(error)) from None

    def change(self, document: Document) -> tuple[Document, Outcome]:
        """Each value is computed from the document as it was, before any is set."""
        search, expression = Search(document, self.selector, with_omitted=True), self._expression()
        matches, counts = self.counted(search)
        due, values, notes = list[Match](), OnePerMatch(), []
        for match in outermost(matches):
            try:
                look_up = _names_around(match, search, expression)
                if not is_same(value := evaluate(expression, look_up), _value_of(match, search)):
                    due.append(match)
                    values.append(value)
            except Omitted as name:
                message = f"this stays as it is, since {name} is left out and has no default"
                notes.append(match.finding(NOT_EXAMINED.finding(message, severity="note")))
            except Failed as error:
                raise DataError(locate(document, [match.finding(BAD_VALUE.finding(str(error)))])) from None
        check_together(due, [values])
        for match, value in zip(due, values, strict=True):
            old, place = None if match.is_omitted else show(match.value), match.finding(EDITED.finding(""))
            match.set(value)
            notes.append(
                replace(place, message=f"{old} became {show(match.value)}" if old else f"{show(match.value)} is added")
            )
        return document, Outcome(locate(document, notes), counts=counts)


def _value_of(match: Match, search: Search) -> Any:
    return search.default_at(match.full_path) if match.is_omitted else match.value


def _names_around(match: Match, search: Search, expression: Expression) -> Callable[[str], Any]:
    """The names are the fields of the object that has the match, or that it is. Raises UsageError for any other."""
    values, declared = search.fields_around(match.full_path)
    known = {search.identity(name): name for name in (*declared, *values)}
    for name, *_ in expression.paths if declared else ():
        if name not in ("value", "this") and search.identity(name) not in known:
            hint = did_you_mean(name, known.values()) or "; for text, put it in quotes"
            raise usage_error(BAD_VALUE, f"the expression names {quote(name)}, which is no field there{hint}")
    this = This({name: default for name, default in declared.items() if default is not None} | values)

    own = _value_of(match, search)

    def look_up(name: str) -> Any:
        if name == "value" and own is None and match.is_omitted:
            raise Omitted("it")
        return own if name == "value" else this if name == "this" else this[known.get(search.identity(name), name)]

    return look_up
