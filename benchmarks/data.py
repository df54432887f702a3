"""Whole commands on users' own JSON, against check-jsonschema validating the same files."""

import json
import sys
from collections.abc import Iterator
from pathlib import Path
from random import Random
from shutil import rmtree
from typing import Any

from benchmarks.measuring import RIGFORM, Row, at_most, best_costs
from rigform.converters import Workspace, save
from rigform.schemas import Document

CHECK_JSONSCHEMA = Path(sys.executable).with_name("check-jsonschema")
FILES, ENEMIES_IN_A_FILE, ENEMIES_IN_A_MEGABYTE = 2000, 2, 2000
_EMPTY_PROGRAM = """
import typer
app = typer.Typer()
app.command("run")(lambda: None)
app()
"""
_TEXT, _NUMBER, _COUNT = {"type": "string"}, {"type": "number"}, {"type": "integer", "minimum": 0}
_RANKS = ["common", "elite", "boss"]
_CHANGES = [
    {"version": "2", "type": "Level", "rename": "name", "to": "title"},
    {"version": "2", "type": "Enemy", "rename": "hp", "to": "health"},
    {"version": "2", "type": "Enemy", "add": "armour"},
    {"version": "3", "type": "Loot", "change": "chance", "was": _COUNT, "scale": 0.01},
    {"version": "3", "type": "Enemy", "remove": "legacy", "was": {"type": "boolean", "default": False}},
    {"version": "3", "type": "Attack", "rename": "dmg", "to": "damage"},
    {
        "version": "4",
        "type": "Enemy",
        "change": "rank",
        "was": {"enum": [0, 1, 2]},
        "values": [{"from": number, "to": name} for number, name in enumerate(_RANKS)],
    },
    {"version": "4", "type": "Enemy", "move": "reach", "to": "attack.reach"},
    {"version": "4", "type": "Loot", "add": "unique"},
    {"version": "4", "type": "Level", "add": "music"},
]


def _object(required: str, **fields: Any) -> dict[str, Any]:
    return {"type": "object", "properties": fields, "required": required.split(), "additionalProperties": False}


def _list_of(items: dict[str, Any]) -> dict[str, Any]:
    return {"type": "array", "items": items}


_SCHEMA = {
    "title": "Level",
    **_object(
        "title music", title=_TEXT, music=_TEXT | {"default": "calm"}, enemies=_list_of({"$ref": "#/$defs/Enemy"})
    ),
    "$defs": {
        "Enemy": _object(
            "id health",
            id=_TEXT | {"pattern": "^[a-z]+_[0-9]+$"},
            health=_COUNT,
            armour=_COUNT | {"default": 0},
            rank={"enum": _RANKS},
            position=_list_of(_NUMBER) | {"minItems": 3, "maxItems": 3},
            tags=_list_of(_TEXT),
            attack={"$ref": "#/$defs/Attack"},
            loot=_list_of({"$ref": "#/$defs/Loot"}),
        ),
        "Attack": _object("damage", damage=_COUNT, cooldown=_NUMBER, reach=_NUMBER),
        "Loot": _object(
            "item", item=_TEXT, chance=_NUMBER | {"maximum": 1}, unique={"type": "boolean", "default": False}
        ),
    },
}


def _level(random: Random, enemies: int) -> str:
    """A level of the first version. Seven of the changes alter each of its enemies."""

    def enemy(number: int) -> dict[str, Any]:
        return {
            "id": f"{random.choice(['wolf', 'bandit', 'golem'])}_{number}",
            "hp": random.randrange(1, 500),
            "rank": random.randrange(3),
            "position": [round(random.uniform(-500, 500), 2) for _ in range(3)],
            "tags": random.sample(["melee", "ranged", "flying", "undead", "guard"], 2),
            "reach": round(random.uniform(1, 9), 1),
            "attack": {"dmg": random.randrange(1, 80), "cooldown": round(random.uniform(0.2, 4), 2)},
            "legacy": False,
            "loot": [{"item": f"item_{random.randrange(900)}", "chance": random.randrange(1, 100)} for _ in range(2)],
        }

    return json.dumps({"format": 1, "name": "A level", "enemies": list(map(enemy, range(enemies)))}, indent=2)


def write_inputs(folder: Path, times: int = 1) -> None:
    """Write `kind.yaml`, its first version as `schema.json`, the folder `small`, and the two large files."""
    (folder / "small").mkdir(parents=True)
    kind = {"name": "level", "versions": list("1234"), "files": ["*.level.json"], "version-field": "format"}
    kind |= {"schema": _SCHEMA, "changes": _CHANGES}
    save(Document("kind", None, kind), folder / "kind.yaml")
    schema = Workspace(kinds=[folder / "kind.yaml"]).json_schema("level", "1", bare=True)
    (folder / "schema.json").write_text(json.dumps(schema))
    random = Random(1)
    for number in range(FILES * times):
        (folder / "small" / f"{number}.level.json").write_text(_level(random, ENEMIES_IN_A_FILE))
    (folder / "large.level.json").write_text(large := _level(random, ENEMIES_IN_A_MEGABYTE * times))
    # With one space more, it has a layout of its own, and each change is spliced in.
    (folder / "edited.level.json").write_text(large.replace(": ", ":  ", 1))


def _seconds(folder: Path, rounds: int) -> dict[str, tuple[float, float, float]]:
    """For each job: our time, the rival's, and the target for their ratio."""
    small, large = folder / "small", folder / "large.level.json"
    kind, schema = ["--kinds", folder / "kind.yaml", "--jobs", 1], ["--schema", folder / "schema.json", "--jobs", 1]
    rival = [CHECK_JSONSCHEMA, "--schemafile", folder / "schema.json"]
    migrate, results = [RIGFORM, "migrate", "--to-version", "latest", *kind], folder / "results"
    commands = [
        [*rival, *small.iterdir()],
        [*rival, large],
        *([RIGFORM, "validate", source, *how] for source in (small, large) for how in (kind, schema)),
        *([*migrate, source, "-o", results / source.name] for source in (large, folder / "edited.level.json")),
    ]
    costs = best_costs(*commands, rounds=rounds, before=lambda: rmtree(results, ignore_errors=True))
    many, one, *ours = (cost.cpu_seconds for cost in costs)
    return {
        "Validate the small files with a kind file": (ours[0], many, 0.6),
        "Validate the small files with `--schema`": (ours[1], many, 0.6),
        "Validate the large file with a kind file": (ours[2], one, 0.3),
        "Validate the large file with `--schema`": (ours[3], one, 0.3),
        "Migrate the large file": (ours[4], one, 1),
        "Migrate the large file, edited by hand": (ours[5], one, 1),
    }


def rows(corpus: Path, scratch: Path) -> Iterator[Row]:
    write_inputs(scratch / "once")
    write_inputs(scratch / "tenfold", 10)
    once = _seconds(scratch / "once", rounds=7)
    for work, (ours, theirs, target) in once.items():
        yield at_most(f"{work}, in the time of check-jsonschema", ours / theirs, target, f"({ours:.2f} s)")
    for work, (ours, theirs, _) in _seconds(scratch / "tenfold", rounds=2).items():
        yield Row(f"{work}, ten times the input", f"{ours / theirs:.2f}x ({ours / once[work][0]:.1f} times as long)")
    check = [RIGFORM, "validate", scratch / "once/small/0.level.json", "--schema", scratch / "once/schema.json"]
    empty, *costs = best_costs([sys.executable, "-c", _EMPTY_PROGRAM], [RIGFORM, "--version"], check, rounds=20)
    for work, cost in zip(("`rigform --version`", "Validate one small file with `--schema`"), costs, strict=True):
        ratio = cost.cpu_seconds / empty.cpu_seconds
        yield at_most(f"{work}, in the time of an empty typer program", ratio, 1.15, f"({cost.cpu_seconds:.2f} s)")
