"""Findings as text or a summary for people, or as JSON, SARIF or GitHub annotations for programs."""

from rigform.cli.options import ReportStyle
from rigform.cli.reports.base import Report
from rigform.cli.reports.github import GithubReport
from rigform.cli.reports.json_report import JsonReport
from rigform.cli.reports.sarif import SarifReport
from rigform.cli.reports.summary import SummaryReport
from rigform.cli.reports.text import TextReport

REPORTS: dict[ReportStyle, type[Report]] = {
    ReportStyle.text: TextReport,
    ReportStyle.summary: SummaryReport,
    ReportStyle.json: JsonReport,
    ReportStyle.sarif: SarifReport,
    ReportStyle.github: GithubReport,
}
