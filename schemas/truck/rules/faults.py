"""What the rules find, and how it is folded so that one cause gives one finding."""

from collections.abc import Iterable, Mapping
from dataclasses import dataclass, field, replace

from rigform.schemas.core.findings import Autofix, Finding, Severity
from rigform.schemas.core.rules import Rule
from rigform.schemas.truck import codes
from rigform.schemas.truck.replay import ReplayedLine

_MOST_OF_ONE_RULE = 5
_NEVER_FOLDED = (codes.ABORTS_LOADING, codes.HUGE_RANGE, codes.CARRIAGE_RETURN)


@dataclass(eq=False)
class Fault:
    rule: Rule
    line: ReplayedLine | str
    """Or the path of something that is not a line of the body."""
    message: str
    field_name: str | None = None
    related: list[ReplayedLine] = field(default_factory=list)
    cause: Rule | None = None
    """A rule whose first finding, if there is one, explains this one."""
    severity: Severity | None = None
    autofix: Autofix | None = None

    @property
    def path(self) -> str:
        path = self.line if isinstance(self.line, str) else self.line.path
        has_field = not isinstance(self.line, str) and self.field_name in self.line.row
        return f"{path}/{self.field_name}" if has_field else path

    @property
    def order(self) -> int:
        return -1 if isinstance(self.line, str) else self.line.index


def to_findings(faults: Iterable[Fault], blamed: Mapping[ReplayedLine, Fault]) -> list[Finding]:
    """`blamed` has, for each line that is misread because of another, the fault of that other."""
    ordered = sorted(faults, key=lambda fault: fault.order)
    firsts: dict[Rule | None, Fault] = {fault.rule: fault for fault in reversed(ordered)}
    groups: dict[Fault, list[Fault]] = {}
    alike: dict[tuple[Rule, str], Fault] = {}
    leaders: dict[tuple[Rule, Severity | None], list[Fault]] = {}
    for fault in ordered:
        culprit = (None if isinstance(fault.line, str) else blamed.get(fault.line)) or firsts.get(fault.cause)
        if culprit is None or culprit is fault or fault.rule in _NEVER_FOLDED:
            of_rule = leaders.setdefault((fault.rule, fault.severity), [])
            culprit = alike.setdefault(
                (fault.rule, fault.message), of_rule[-1] if len(of_rule) == _MOST_OF_ONE_RULE else fault
            )
            of_rule += [fault] if culprit is fault else []
        groups.setdefault(culprit, []).append(fault)
    return [_finding(leader, members) for leader, members in groups.items()]


def _together(mends: list[Autofix]) -> Autofix | None:
    """The safe ones come first. The others get their turn once those are made."""
    if not (mends := [mend for mend in mends if mend.is_safe] or mends):
        return None
    title = mends[0].title + ", and likewise on the other lines" * any(mend.title != mends[0].title for mend in mends)
    return mends[0]._replace(title=title, edits=tuple(edit for mend in mends for edit in mend.edits))


def _finding(leader: Fault, members: list[Fault]) -> Finding:
    others = [fault for fault in members if fault is not leader]
    paths = [fault.path for fault in others] + [line.path for fault in (leader, *others) for line in fault.related]
    mend = _together([fault.autofix for fault in members if fault.rule == leader.rule and fault.autofix])
    finding = leader.rule.finding(leader.message, leader.path, severity=leader.severity, autofix=mend)
    # A row under a retired header that is too short for the block before does no harm.
    harmless = () if leader.rule == codes.UNKNOWN_HEADER else (codes.TOO_FEW_ARGUMENTS,)
    if any((fault.severity or fault.rule.severity) == "error" and fault.rule not in harmless for fault in others):
        finding = replace(finding, severity="error")
    if any(fault.rule == leader.rule and fault.message != leader.message for fault in others):
        finding = replace(finding, message=f"{leader.message}; the other lines have faults of the same kind")
    return replace(finding, related_paths=tuple(dict.fromkeys(path for path in paths if path != leader.path)))
