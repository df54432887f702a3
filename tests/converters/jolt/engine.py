"""Drive documents in the real Jolt, under Node."""

from pathlib import Path

from rigform.schemas.jolt.data import with_defaults
from tests.node import run_script

SETTLE, FULL_THROTTLE = (3, 0, 0, 0), (10, 1, 0, 0)


def drive(*jobs):
    """Each job is a document's data and its legs: seconds, throttle, steering and brake."""
    request = [{"data": with_defaults(data, "0.3"), "legs": legs} for data, legs in jobs]
    return run_script(Path(__file__).with_name("drive.mjs"), "jolt-physics@1.1.2", request)
