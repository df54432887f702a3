"""Say where ritobin text is faulty, and find the place from which it is safe to read on."""

import re
from typing import Any

from rigform.converters.core.system.text import line_at
from rigform.converters.league.ritobin.lexer import END, Lexer, Mark
from rigform.converters.league.ritobin.scalars import SCALAR_PARSERS
from rigform.schemas.core.codes import BAD_SYNTAX
from rigform.schemas.core.decimal_comma import comma_hint
from rigform.schemas.core.findings import DataError, Finding
from rigform.schemas.core.rules import Rule

_MOST_FAULTS = 20


class BadType(ValueError):
    def __init__(self, reason: str, token_count: int) -> None:
        super().__init__(reason)
        self.token_count = token_count


class Faults:
    def __init__(self, lexer: Lexer) -> None:
        self._lexer = lexer
        self.findings: list[Finding] = []

    def note(self, error: ValueError, rule: Rule = BAD_SYNTAX) -> None:
        """The fault is at the token that was taken last, or in the type that ends with it."""
        text, tokens = self._lexer.text, self._lexer.taken(error.token_count or 1 if isinstance(error, BadType) else 1)
        first, end = tokens[0].start, tokens[-1].start + len(tokens[-1].text.removesuffix("\n"))
        start, line = text.rfind("\n", 0, first) + 1, line_at(text, first)
        place: dict[str, Any] = {}
        if "\n" not in text[start:end]:
            place = {"column": first - start + 1, "end_line": line, "end_column": end - start + 1}
        hint = comma_hint(text[start:].partition("\n")[0]) if rule is BAD_SYNTAX else ""
        self.findings.append(rule.finding(f"not valid ritobin text: {error}{hint}", line=line, **place))

    def recover(self, error: ValueError, start: Mark, sign: str) -> None:
        """Go on after a faulty property or entry. Stop if that could bring faults that only follow from this one."""
        self.note(error)
        skipped, following = self._lexer.item_from(start, sign)
        # Where a brace is lost, only a line with a plain value is sure not to be the place.
        is_plain = re.fullmatch(r"\w+:(\w+)=[^{}\n]*\n+", "".join(token.text for token in skipped))
        is_safe = (is_plain and is_plain[1] in SCALAR_PARSERS) or self._lexer.has_paired_braces
        if following.start <= self._lexer.taken()[0].start or following.text == END or not is_safe:
            raise DataError(self.findings)
        if len(self.findings) == _MOST_FAULTS:
            message = f"the text after the first {_MOST_FAULTS} faults was not read"
            note = BAD_SYNTAX.finding(message, severity="note", line=self.findings[-1].line)
            raise DataError([*self.findings, note])
        self._lexer.skip_to(following)
