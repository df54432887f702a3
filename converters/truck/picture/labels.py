"""Put each label beside its point, where it covers the fewest others."""

import math
from collections.abc import Iterator, Sequence
from itertools import product

from rigform.converters.operations.canvas import Canvas, Point

_COLOUR = "#0b3d91"
_LARGEST, _SMALLEST = 10.0, 4.0
_WIDTH_OF_A_DIGIT = 0.58


def draw_labels(canvas: Canvas, labels: Sequence[tuple[Point, str]], area: float) -> None:
    """Crowded ones are small, for the reader to zoom in on."""
    characters = sum(len(label) for _, label in labels)
    size = min(max(math.sqrt(area / max(characters, 1)) / 3.5, _SMALLEST), _LARGEST)
    taken = {cell for (x, y), _ in labels for cell in _cells(x - 1.5, y - 1.5, 3, 3, size)}
    halo = {"stroke": "#fff", "stroke_width": size / 3, "paint_order": "stroke", "stroke_linejoin": "round"}
    with canvas.group(pointer_events="none", **halo):
        for (x, y), label in labels:
            width = len(label) * size * _WIDTH_OF_A_DIGIT
            tops = (y - 2 - size, y + 2, y - size / 2, y - 2 - 2 * size, y + 2 + size)
            corners = [(left, top) for top in tops for left in (x + 2.5, x - 2.5 - width)]
            left, top = min(
                corners, key=lambda corner: len(taken.intersection(_cells(corner[0], corner[1], width, size, size)))
            )
            taken.update(_cells(left - size / 2, top, width + size, size, size))
            canvas.text((left, top + 0.85 * size), label, size=size, colour=_COLOUR, longest=24)


def _cells(left: float, top: float, width: float, height: float, size: float) -> Iterator[tuple[int, ...]]:
    step = size / 3
    return product(
        *(range(round(at / step), round((at + length) / step)) for at, length in ((left, width), (top, height)))
    )
