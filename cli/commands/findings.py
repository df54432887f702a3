"""The commands that explain and mend findings, and lay text out."""

import textwrap
from collections.abc import Iterator
from itertools import groupby
from typing import Annotated

from typer import Argument, Option

from rigform.cli import options
from rigform.cli.command import command
from rigform.cli.console import print_json, print_lines
from rigform.cli.session import Session
from rigform.converters.pipeline.jobs.tidy import FixJob, FormatJob
from rigform.schemas.core.codes import BAD_CALL, UNKNOWN_CODE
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
    known = session.scope.registry.rules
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


@command(*options.EDITING)
def fix(
    session: Session,
    inputs: options.Inputs,
    unsafe: Annotated[bool, Option("--unsafe", help="Also do what the author most likely meant.")] = False,
    only: Annotated[
        list[str] | None, Option("--only", metavar="CODE", help="Fix only this rule. Repeat it, or use commas.")
    ] = None,
    version: options.CheckedVersion = None,
) -> None:
    """Mend the findings that have one obvious remedy. Without --unsafe, the game builds the same as before."""
    codes, known = options.split_codes(only), session.scope.registry.rules if only else {}
    for code in (code for code in codes if code not in known):
        raise usage_error(BAD_CALL, f"no rule has the code {quote(code)}{did_you_mean(code, known)}")
    session.write(FixJob, inputs, version=version, unsafe=unsafe, only=tuple(codes), ignored=session.policy.ignored)


@command("output", "in_place", "check", "show_diff", "searching", "reading", "reporting")
def fmt(session: Session, inputs: options.Inputs) -> None:
    """Align a truck's columns, and lay ritobin text out as ritobin does. Comments stay, and so does the data."""
    session.run(FormatJob(context=session.context, to_form=session.output_form(inputs)), inputs)
