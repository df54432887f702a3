"""What the Jolt family brings."""

from rigform.converters.core.registry import Registry
from rigform.schemas.core.lazy import lazy, resolve


def register(registry: Registry) -> None:
    registry.add_rules("jolt", lambda: resolve("rigform.schemas.jolt.codes:RULES"))
    registry.add_kind("jolt-vehicle", lambda scope: lazy("rigform.schemas.jolt.kind:JoltVehicle")())
    steps = {
        "jolt-solver-steps": "keep_solver_steps",
        "jolt-solver-steps-back": "keep_solver_steps_back",
        "jolt-split-body": "split_body",
        "jolt-merge-body": "merge_body",
    }
    for name, function in steps.items():
        registry.add_step(name, lazy(f"rigform.converters.jolt.steps:{function}"))
    registry.add_migrator("jolt", lazy("rigform.converters.jolt.migration:migrate_document"))
