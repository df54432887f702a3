"""What each code of a finding means."""

from collections.abc import Callable, Iterable, Iterator
from dataclasses import KW_ONLY, dataclass
from typing import TYPE_CHECKING, Any

from rigform.schemas.core.findings import Finding, Severity

if TYPE_CHECKING:
    from rigform.schemas.core.document import Document


@dataclass(frozen=True)
class Rule:
    code: str
    severity: Severity
    """The usual one. A finding has another where its case is milder or worse."""
    summary: str
    """One sentence that says what is the matter."""
    _: KW_ONLY
    explanation: str = ""
    """Why it matters, and what can be done."""
    fix: str | None = None
    """Advice that suits every case, and so is shown with each finding."""
    topic: str = ""
    """The heading that it is listed under."""
    can_be_ignored: bool = True
    """False for data that is gone or was never read, which `--ignore` must not hide."""
    kinds: tuple[str, ...] = ()
    """The kinds that `check` is for. With none, it is for every kind."""
    check: "Callable[[Document], Iterable[tuple[str, str]]] | None" = None
    """Gives a JSON pointer and a message for each fault. `validate` runs it on documents whose structure is sound."""

    def finding(self, message: str, path: str = "", *, severity: Severity | None = None, **fields: Any) -> Finding:
        return Finding(self.code, severity or self.severity, message, path, **{"fix": self.fix, **fields})


class RuleSet:
    """The rules of one plugin, in the order of their reference page."""

    def __init__(self) -> None:
        self._rules: list[Rule] = []
        self._topic = ""

    def start_topic(self, topic: str) -> None:
        self._topic = topic

    def add(
        self, code: str, severity: Severity, summary: str, explanation: str, fix: str | None = None, **more: Any
    ) -> Rule:
        rule = Rule(code, severity, summary, explanation=explanation, fix=fix, topic=self._topic, **more)
        self._rules.append(rule)
        return rule

    def __iter__(self) -> Iterator[Rule]:
        return iter(self._rules)
