"""A sheet to draw on. All text goes through here, so that nothing from a file becomes markup."""

from collections.abc import Iterable, Iterator, Sequence
from contextlib import contextmanager
from html import escape
from typing import Any

from rigform.schemas.core.findings import printable

Point = tuple[float, float]
INK, FAINT, RULE, PANEL = "#1f2933", "#66727f", "#d5dbe1", "#f6f8fa"
WIDTH, MARGIN = 960, 24
_NUDGE = 1e-6
"""Keeps a tie in rounding from depending on the last bit of a platform's sine."""


def _written(attributes: dict[str, object]) -> str:
    values = (round(value, 1) if isinstance(value, float) else value for value in attributes.values())
    return " ".join(f'{name.replace("_", "-")}="{value}"' for name, value in zip(attributes, values, strict=True))


class Canvas:
    def __init__(self, title: str) -> None:
        self._title = title
        self._parts: list[str] = []

    def _add(self, element: str, content: str = "", /, tooltip: Any = (), **attributes: object) -> None:
        """A tooltip is a list of lines."""
        content += "<title>{}</title>".format("\n".join(escape(printable(line)) for line in tooltip)) if tooltip else ""
        start = f"<{element} {_written(attributes)}"
        self._parts.append(f"{start}>{content}</{element}>" if content else f"{start}/>")

    @contextmanager
    def group(self, **style: object) -> Iterator[None]:
        self._parts.append(f"<g {_written(style)}>")
        yield
        self._parts.append("</g>")

    def text(
        self, at: Point, text: str, *, size: float = 13, colour: str = INK, longest: int = 120, **more: object
    ) -> None:
        shown = text if len(text) <= longest else text[: longest - 1] + "…"
        self._add("text", escape(printable(shown)), x=at[0], y=at[1], font_size=size, fill=colour, **more)

    def lines(self, paths: Iterable[Sequence[Point]], colour: str, width: float = 1.0, **more: object) -> None:
        """Draw runs of joined points. One that is drawn twice stands once."""
        self.path(paths, stroke=colour, stroke_width=width, fill="none", stroke_linecap="round", **more)

    def path(self, paths: Iterable[Sequence[Point]], **more: object) -> None:
        """Draw paths in the style of its group."""
        if runs := dict.fromkeys(
            "M" + "L".join(f"{x + _NUDGE:.1f} {y + _NUDGE:.1f}" for x, y in path) for path in paths
        ):
            self._add("path", d="".join(runs), **more)

    def circle(self, at: Point, radius: float, *, fill: str = "none", **more: object) -> None:
        self._add("circle", cx=at[0], cy=at[1], r=radius, fill=fill, **more)

    def panel(self, corner: Point, width: float, height: float) -> None:
        self._add("rect", x=corner[0], y=corner[1], width=width, height=height, rx=6, fill=PANEL, stroke=RULE)

    def finish(self, height: float) -> str:
        size = f'width="{WIDTH}" height="{height:.0f}"'
        head = f'<svg xmlns="http://www.w3.org/2000/svg" {size} viewBox="0 0 {WIDTH} {height:.0f}" font-family="sans-serif">'
        start = [head, f"<title>{escape(printable(self._title))}</title>", f'<rect {size} fill="#fff"/>']
        return "\n".join([*start, *self._parts, "</svg>", ""])
