"""`--help`, with each family's options and commands under a heading of their own."""

from operator import itemgetter
from typing import Any

from typer.core import TyperCommand, TyperGroup


def _write_sections(command: Any, context: Any, formatter: Any) -> None:
    entries = [(one, f"{one.param_type_name}s", one.get_help_record(context)) for one in command.get_params(context)]
    for name, inner in getattr(command, "commands", {}).items():
        entries.append((inner, "commands", (name, inner.get_short_help_str(formatter.width - 14))))
    sections: dict[str, list[tuple[str, str]]] = {"Arguments": [], "Options": [], "Commands": []}
    for entry, noun, row in filter(itemgetter(2), entries):  # A hidden option has no row.
        family = getattr(entry, "rich_help_panel", None)
        sections.setdefault(f"{family} {noun}" if family else noun.title(), []).append(row)
    for title in filter(sections.get, sections):
        with formatter.section(title):
            formatter.write_dl(sections[title])


class CommandParser(TyperCommand):
    format_options = _write_sections  # type: ignore[assignment]


class GroupParser(TyperGroup):
    format_options = _write_sections  # type: ignore[assignment]
