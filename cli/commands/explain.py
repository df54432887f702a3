import textwrap
from collections.abc import Iterator
from itertools import groupby
from typing import Annotated

from typer import Argument, Option

from rigform.cli.command import command
from rigform.cli.console import print_json, print_lines
from rigform.cli.session import Session
from rigform.schemas.core.codes import UNKNOWN_CODE
from rigform.schemas.core.findings import did_you_mean, quote, usage_error
from rigform.schemas.core.rules import Rule

_JSON_FIELDS = ("code", "severity", "summary", "explanation", "fix", "can_be_ignored")


@command()
def explain(
    session: Session,
    code: Annotated[
        str | None, Argument(metavar="[CODE]", help="The code of a finding. Without it, all are listed.")
    ] = None,
    as_json: Annotated[bool, Option("--json", help="Print the rules as JSON.")] = False,
) -> None:
    """Say what a finding's code means, and what to do about it."""
    known = session.scope.registry.rules_by_code()
    if code is not None and code not in known:
        hint = did_you_mean(code, known) or "; `rigform explain` lists them all"
        raise usage_error(UNKNOWN_CODE, f"no rule has the code {quote(code)}{hint}")
    rules = list(known.values()) if code is None else [known[code]]
    if as_json:
        listed = [{name: getattr(rule, name) for name in _JSON_FIELDS} for rule in rules]
        print_json({"rules": listed})
    else:
        print_lines(_overview(rules) if code is None else _details(rules[0]))


def _overview(rules: list[Rule]) -> Iterator[str]:
    width = max(len(rule.code) for rule in rules)
    for topic, group in groupby(rules, lambda rule: rule.topic):
        yield topic or "From plugins"
        yield from (f"  {rule.code:{width}}  {rule.severity:7}  {rule.summary}" for rule in group)


def _details(rule: Rule) -> Iterator[str]:
    yield f"{rule.severity}[{rule.code}]: {rule.summary}"
    always_shown = None if rule.can_be_ignored else "--ignore does not hide it."
    for paragraph in filter(None, [rule.explanation, rule.fix and f"Fix: {rule.fix}", always_shown]):
        yield from ["", *textwrap.wrap(paragraph, 100, break_on_hyphens=False)]
