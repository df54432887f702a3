"""Rules: what each code of a finding means, and the checks that find them."""

from collections.abc import Callable, Iterable, Iterator
from dataclasses import KW_ONLY, dataclass, field, replace
from typing import Any

from rigform.schemas.core.findings import Autofix, Finding, Severity

Check = Callable[[Any], Iterable["Problem | tuple[str, str]"]]
DOCUMENT = "document"


@dataclass(frozen=True)
class Rule:
    """What a code means, and perhaps the check that finds it."""

    code: str
    severity: Severity
    """The usual severity. A finding has another where its case is milder or worse."""
    summary: str
    """One sentence that says what is the matter."""
    _: KW_ONLY
    explanation: str = ""
    """Why it matters, and what can be done."""
    fix: str | None = None
    """Advice that suits every case, and so is shown with each finding."""
    topic: str = ""
    """The heading that the rule is listed under."""
    can_be_ignored: bool = True
    """Whether `--ignore` hides the rule's findings. It must not where data is gone or was never read."""
    kinds: tuple[str, ...] = ()
    """The kinds that `check` is for. With none, it is for every kind."""
    check: Check | None = field(default=None, compare=False)
    """A function that yields a `Problem`, or just a JSON pointer and a message, for each fault."""
    on: str = field(default=DOCUMENT, compare=False)
    """What `check` is given: a document whose structure is sound, or a context that a kind builds once for its rules."""

    def finding(self, message: str, path: str = "", *, severity: Severity | None = None, **fields: Any) -> Finding:
        usual: dict[str, Any] = {
            "code": self.code,
            "severity": severity or self.severity,
            "message": message,
            "path": path,
            "fix": self.fix,
        }
        return Finding(**usual | fields) if fields else Finding.of(usual)

    def problems(self, context: object) -> Iterator["Problem"]:
        """Run the check, and give each problem its rule."""
        for found in self.check(context) if self.check else ():
            problem = found if isinstance(found, Problem) else Problem(*found)
            problem.rule = self if problem.rule is _OWN_RULE else problem.rule
            yield problem


_OWN_RULE = Rule("", "note", "The rule whose check found the problem.")


@dataclass(eq=False)
class Problem:
    """One fault that a rule's check has found."""

    path: str
    """A JSON pointer into the document."""
    message: str
    autofix: Autofix | None = None
    _: KW_ONLY
    severity: Severity | None = None
    """The severity of this case, if it is not the rule's usual one."""
    rule: Rule = _OWN_RULE
    """Another rule than the check's own, where one walk finds the faults of several."""

    def finding(self) -> Finding:
        return self.rule.finding(self.message, self.path, severity=self.severity, autofix=self.autofix)


def rule(
    code: str, severity: Severity, summary: str, explanation: str = "", fix: str | None = None, **more: Any
) -> Callable[[Check], Rule]:
    """Make a rule of a check. `more` is any other field of `Rule`."""
    return lambda check: Rule(code, severity, summary, explanation=explanation, fix=fix, check=check, **more)


class RuleSet:
    """The rules of one module. Its checks run in the order in which they are declared."""

    def __init__(self, topic: str = "", on: str = DOCUMENT) -> None:
        self._rules: list[Rule] = []
        self._checks: list[Rule] = []
        self._topics, self._on = [topic], on

    def start_topic(self, topic: str) -> str:
        self._topics.append(topic)
        return topic

    def add(
        self, code: str, severity: Severity, summary: str, explanation: str, fix: str | None = None, **more: Any
    ) -> Rule:
        """Add a code that has no check of its own."""
        self._rules.append(
            Rule(code, severity, summary, explanation=explanation, fix=fix, **{"topic": self._topics[-1], **more})
        )
        return self._rules[-1]

    def rule(self, *text: Any, **more: Any) -> Callable[[Check], Rule]:
        """Add a rule with its check. The arguments are those of `rule`."""

        def decorate(check: Check) -> Rule:
            made = rule(*text, **{"topic": self._topics[-1], "on": self._on, **more})(check)
            self._rules.append(made)
            self._checks.append(made)
            return made

        return decorate

    def check(self, declared: Rule, on: str | None = None) -> Callable[[Check], Check]:
        """Add a check for a code that is declared elsewhere, or that has a check already."""

        def decorate(check: Check) -> Check:
            self._checks.append(replace(declared, check=check, on=on or self._on))
            return check

        return decorate

    def joined(self, *others: "RuleSet") -> "RuleSet":
        """Join the sets of a family. Its rules are listed by topic, in the order of this set's topics first."""
        whole, parts = RuleSet(on=self._on), (*others, self)
        topics = [topic for part in (self, *others) for topic in part._topics]
        whole._rules = sorted((one for part in parts for one in part), key=lambda one: topics.index(one.topic))
        whole._checks = [one for part in parts for one in part._checks]
        return whole

    def problems(self, context: object, on: str | None = None) -> Iterator[Problem]:
        """Run the checks that take one sort of context."""
        for one in self._checks:
            if one.on == (on or self._on):
                yield from one.problems(context)

    def __iter__(self) -> Iterator[Rule]:
        return iter(self._rules)
