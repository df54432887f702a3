"""What every style of report does."""

import json
from abc import ABC, abstractmethod
from collections.abc import Callable, Iterable, Mapping, Sequence
from typing import Any

from rigform.converters.pipeline.plan import Result
from rigform.schemas.core.findings import Finding
from rigform.schemas.core.rules import Rule


class Report(ABC):
    """A report gives its text piece by piece, so that a finding is out before the file that it is about is replaced."""

    is_one_document = False
    """Whether no other text may stand beside the report."""

    def __init__(self, *, may_wait: bool, rules: Callable[[], Mapping[str, Rule]]) -> None:
        """`may_wait` says that the run writes no file, so findings may be held back until the end."""
        self.may_wait, self.rules = may_wait, rules

    @abstractmethod
    def add(self, findings: Sequence[Finding]) -> str: ...

    def finish(self, results: Sequence[Result]) -> str:
        return ""


class JsonList:
    """A list that is printed an item at a time, after some opening text."""

    def __init__(self, opening: str) -> None:
        self._lead, self._is_empty = opening + "[", True

    def add(self, items: Iterable[Any]) -> str:
        parts = []
        for item in items:
            parts.append(f"{self._lead}\n  {json.dumps(item)}")
            self._lead, self._is_empty = ",", False
        return "".join(parts)

    def close(self) -> str:
        return f"{self._lead}]" if self._is_empty else "\n]"


def counted(count: int, noun: str) -> str:
    return f"{count} {noun}{'' if count == 1 else 's'}"
