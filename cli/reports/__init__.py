"""Findings as text or a summary for people, or as JSON, SARIF or GitHub annotations for programs."""

from collections.abc import Callable

from rigform.cli.options import ReportStyle
from rigform.cli.reports.base import Report
from rigform.schemas.core.lazy import lazy

REPORTS: dict[ReportStyle, Callable[..., Report]] = {
    style: lazy(f"rigform.cli.reports.{style}:{style.title()}Report") for style in ReportStyle
}
