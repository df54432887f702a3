"""What the Jolt family brings."""

from rigform.converters.core.registry import Registry
from rigform.schemas.core.lazy import lazy, resolve


def register(registry: Registry) -> None:
    registry.add_rules("jolt", lambda: resolve("rigform.schemas.jolt.codes:RULES"))
    registry.add_kind("jolt-vehicle", lambda scope: lazy("rigform.schemas.jolt.kind:JoltVehicle")())
    registry.add_migrator("jolt", lazy("rigform.converters.jolt.migration:migrate_document"))
