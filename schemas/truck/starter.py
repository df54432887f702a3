"""The truck that `rigform new` writes: a braced box, which every release loads."""

from itertools import combinations, product
from typing import Any


def starter_truck() -> dict[str, Any]:
    corners = list(product((0.0, 2.0), (0.0, 1.0), (0.0, 1.0)))
    nodes = [{"id": index, "x": x, "y": y, "z": z, "options": "l"} for index, (x, y, z) in enumerate(corners)]
    beams = [
        {"node_a": a, "node_b": b}
        for a, b in combinations(range(len(corners)), 2)
        if any(p == q for p, q in zip(corners[a], corners[b], strict=True))
    ]
    return {
        "title": "New vehicle",
        "body": [
            {"keyword": "fileformatversion", "version": 3},
            {"keyword": "globals", "rows": [{"dry_mass": 400.0, "load_mass": 100.0}]},
            {"keyword": "nodes", "rows": [{"comment": "Metres: x is rearward, y is up and z is left."}, *nodes]},
            {"keyword": "beams", "rows": [{"comment": "The edges, and a cross on each face."}, *beams]},
            {"keyword": "cameras", "rows": [{"center_node": 0, "back_node": 4, "left_node": 1}]},
            {"keyword": "end"},
        ],
    }
