"""What each code of a finding means."""

from collections.abc import Callable, Iterable
from dataclasses import KW_ONLY, dataclass

from rigform.schemas.core.document import Document
from rigform.schemas.core.findings import Finding, Severity


@dataclass(frozen=True)
class Rule:
    code: str
    severity: Severity
    summary: str
    """One sentence that says what is the matter."""
    _: KW_ONLY
    explanation: str = ""
    """Why it matters."""
    fix: str | None = None
    """What to do about it."""
    kinds: tuple[str, ...] = ()
    """The kinds that `check` is for. With none, it is for every kind."""
    check: Callable[[Document], Iterable[tuple[str, str]]] | None = None
    """Gives a JSON pointer and a message for each fault. `validate` runs it on documents whose structure is sound."""

    def finding(self, message: str, path: str = "") -> Finding:
        return Finding(self.code, self.severity, message, path, fix=self.fix)
