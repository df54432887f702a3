"""What following references adds to validating 10,000 small files."""

import json
from collections.abc import Iterator
from pathlib import Path

from benchmarks.measuring import RIGFORM, Row, at_most, best_costs

FILES = 10_000


def rows(corpus: Path, scratch: Path) -> Iterator[Row]:
    for number in range(FILES):
        (folder := scratch / "items" / str(number // 100)).mkdir(parents=True, exist_ok=True)
        parts = [f"item{(number * step + 1) % FILES}" for step in (3, 7, 11)]
        item = {"id": f"item{number}", "name": "An item", "parts": parts, "stats": {"hp": number, "speed": 1.5}}
        (folder / f"{number}.item.json").write_text(json.dumps(item, indent=2))
    text, decimal = {"type": "string"}, {"type": "number"}
    stats = {"type": "object", "properties": {"hp": decimal, "speed": decimal}}
    fields = {"id": text, "name": text, "parts": {"type": "array", "items": text}, "stats": stats}
    kind = {
        "name": "item",
        "versions": ["1"],
        "files": ["*.item.json"],
        "schema": {"title": "Item", "properties": fields},
    }
    commands = []
    for name, more in (("linked", {"references": [{"from": "Item.parts", "to": "Item.id"}]}), ("plain", {})):
        (path := scratch / f"{name}.json").write_text(json.dumps({"rigform": 1, "kind": "kind", "data": kind | more}))
        commands.append([RIGFORM, "validate", scratch / "items", "--kinds", path, "--jobs", 1])
    linked, plain = (cost.cpu_seconds for cost in best_costs(*commands, rounds=3))
    yield at_most(
        f"Validate {FILES} files: with references against without",
        linked / plain,
        1.33,
        f"({linked:.1f} s, {plain:.1f} s)",
    )
