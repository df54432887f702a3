"""Findings as text or a summary for people, or as JSON, SARIF or GitHub annotations for programs."""

from collections.abc import Callable

from rigform.cli.options import ReportStyle
from rigform.cli.reports.base import Report
from rigform.schemas.core.lazy import lazy

REPORTS: dict[ReportStyle, Callable[..., Report]] = {
    ReportStyle.text: lazy("rigform.cli.reports.text:TextReport"),
    ReportStyle.summary: lazy("rigform.cli.reports.summary:SummaryReport"),
    ReportStyle.json: lazy("rigform.cli.reports.json_report:JsonReport"),
    ReportStyle.sarif: lazy("rigform.cli.reports.sarif:SarifReport"),
    ReportStyle.github: lazy("rigform.cli.reports.github:GithubReport"),
}
