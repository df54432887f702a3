"""What the checks of a Jolt vehicle are given."""

from typing import Any

from rigform.schemas.jolt.changes import vehicle_type
from rigform.schemas.jolt.data import with_defaults
from rigform.schemas.jolt.declare import OLD
from rigform.schemas.jolt.options import BODY

VEHICLE_PATH = "/data/vehicle"


class JoltContext:
    """A vehicle's data, and its parts with their defaults filled in."""

    def __init__(self, data: dict[str, Any], version: str) -> None:
        self.data, self.version, self.type = data, version, vehicle_type(data)
        self.filled = with_defaults(data, version)
        self.vehicle: dict[str, Any] = self.filled["vehicle"]
        wheels_key = "wheels" if version == OLD else "wheelsSettings"
        self.wheels, self.wheels_path = self.vehicle[wheels_key], f"{VEHICLE_PATH}/{wheels_key}"
        self.body: dict[str, Any] = self.filled["body"] if "body" in data else {}
        """The body's options, which are empty if the data has no body."""
        self.body_path = "/data/body"
        if not self.body and version == OLD and any(option.name in data["vehicle"] for option in BODY.options):
            self.body, self.body_path = self.vehicle, VEHICLE_PATH
