"""Fold a truck's problems, so that one cause gives one finding."""

from collections.abc import Iterable, Mapping
from dataclasses import replace

from rigform.schemas.core.findings import Autofix, Finding, Severity
from rigform.schemas.core.rules import Rule
from rigform.schemas.truck import codes
from rigform.schemas.truck.replay import ReplayedLine
from rigform.schemas.truck.rules.blocks import unknown_header
from rigform.schemas.truck.rules.problems import LineProblem
from rigform.schemas.truck.rules.references import huge_range
from rigform.schemas.truck.rules.whole_file import carriage_return

_MOST_OF_ONE_RULE = 5

_NEVER_FOLDED = (codes.ABORTS_LOADING, huge_range, carriage_return)


def to_findings(faults: Iterable[LineProblem], blamed: Mapping[ReplayedLine, LineProblem]) -> list[Finding]:
    """`blamed` has, for each line that is misread because of another, the fault of that other."""
    ordered = sorted(faults, key=lambda fault: fault.order)
    firsts: dict[Rule | None, LineProblem] = {fault.rule: fault for fault in reversed(ordered)}
    groups: dict[LineProblem, list[LineProblem]] = {}
    alike: dict[tuple[Rule, str], LineProblem] = {}
    leaders: dict[tuple[Rule, Severity | None], list[LineProblem]] = {}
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


def _together(fixes: list[Autofix]) -> Autofix | None:
    """Join the safe fixes, if there are any. The others get their turn once those are made."""
    if not (fixes := [fix for fix in fixes if fix.is_safe] or fixes):
        return None
    title = fixes[0].title + ", and likewise on the other lines" * any(fix.title != fixes[0].title for fix in fixes)
    return fixes[0]._replace(title=title, edits=tuple(edit for fix in fixes for edit in fix.edits))


def _finding(leader: LineProblem, members: list[LineProblem]) -> Finding:
    others = [fault for fault in members if fault is not leader]
    paths = [fault.path for fault in others] + [line.path for fault in (leader, *others) for line in fault.related]
    autofix = _together([fault.autofix for fault in members if fault.rule == leader.rule and fault.autofix])
    finding = replace(leader.finding(), autofix=autofix)
    # A row under a retired header that is too short for the block before does no harm.
    harmless = () if leader.rule == unknown_header else (codes.TOO_FEW_ARGUMENTS,)
    if any((fault.severity or fault.rule.severity) == "error" and fault.rule not in harmless for fault in others):
        finding = replace(finding, severity="error")
    if any(fault.rule == leader.rule and fault.message != leader.message for fault in others):
        finding = replace(finding, message=f"{leader.message}; the other lines have faults of the same kind")
    return replace(finding, related_paths=tuple(dict.fromkeys(path for path in paths if path != leader.path)))
