"""The rule about stiffness, against an integrator with the game's step."""

import random
import re

import pytest

from rigform.converters import load, loads
from rigform.schemas import validate
from tests.converters.truck.support import SAMPLE_TRUCKS
from tests.schemas.truck.vehicle.integrator import growth
from tests.support import corpus_files

CALM, DIVERGED = 30, 1000


def too_stiff(document):
    return [finding for finding in validate(document) if finding.code == "too-stiff"]


def lattice(seed, spring, damping):
    generator = random.Random(seed)
    nodes = [f"{n}, " + ", ".join(f"{generator.uniform(0, 2):.2f}" for _ in "xyz") for n in range(9)]
    beams = [f"{n}, {other}" for n in range(9) for other in range(max(n - 4, 0), n)]
    lines = ["Rig", "globals", "90, 0", "minimass", "8", "nodes", *nodes, f"set_beam_defaults {spring}, {damping}"]
    return loads("\n".join([*lines, "beams", *beams]), form="truck")


def settings(seed):
    generator = random.Random(seed)
    return {"spring": round(10 ** generator.uniform(6, 8)), "damping": round(10 ** generator.uniform(3, 4.2))}


def test_what_is_flagged_diverges_and_what_is_not_stays_calm():
    trucks = [lattice(seed, **settings(seed)) for seed in range(40)]
    flagged = [growth(truck) for truck in trucks if too_stiff(truck)]
    passed = [growth(truck) for truck in trucks if not too_stiff(truck)]
    assert min(len(flagged), len(passed)) >= 8
    assert min(flagged) > DIVERGED
    assert max(passed) < CALM


@pytest.mark.parametrize(("spring", "damping"), [(3e8, 100), (1e5, 90000), (9e7, 25000)])
def test_the_value_that_would_hold_does(spring, damping):
    (finding,) = too_stiff(lattice(1, spring, damping))
    has, holding = finding.message.split("it has ")[1].split(", and ")
    advice = dict(zip(re.findall("spring|damping", has), map(float, re.findall(r"\d+", holding)), strict=True))
    mended = lattice(1, **{"spring": spring, "damping": damping} | advice)
    assert (finding.severity, too_stiff(mended)) == ("error", [])
    assert growth(mended) < CALM
    assert too_stiff(lattice(1, **{"spring": spring, "damping": damping} | {k: 3 * v for k, v in advice.items()}))


def test_a_wheel_is_judged_by_its_own_values():
    text = SAMPLE_TRUCKS[[path.name for path in SAMPLE_TRUCKS].index("flatbed.truck")].read_text()
    document = loads(text, form="truck")
    wheels = next(block for block in document.data["body"] if "wheels" in block.get("keyword", ""))
    row = next(row for row in wheels["rows"] if "mass" in row)
    row["mass"] /= 50
    assert too_stiff(document)[0].path.rsplit("/", 1)[1] in ("spring", "damping")
    assert growth(document, steps=100) > DIVERGED


@pytest.mark.slow
@pytest.mark.parametrize("path", corpus_files("truck/files/game/*") + corpus_files("truck/files/stock/*"))
def test_the_games_vehicles_have_no_error_and_diverge_only_where_warned_of(path):
    """Two in an older release of the content do diverge. The stock ones have weaker dampers there."""
    severities = {finding.severity for finding in too_stiff(load(path))}
    assert severities <= ({"warning"} if path.parent.name == "game" else set())
    assert growth(load(path), steps=200) > DIVERGED if severities else growth(load(path), steps=200) < CALM
