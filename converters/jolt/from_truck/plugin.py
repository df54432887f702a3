"""What the export brings."""

from rigform.converters.core.family import Family
from rigform.converters.core.options import Option
from rigform.converters.core.registry import Export, Registry
from rigform.schemas.core.lazy import lazy, resolve


def register(registry: Registry) -> None:
    registry.add_family(
        Family("truck-to-jolt", lambda: resolve("rigform.converters.jolt.from_truck.codes:RULES"), title="Jolt")
    )
    make = lazy("rigform.converters.jolt.from_truck.export:export")
    registry.add_export(Export("jolt", "truck", "a truck", make, options=("override",)))
    registry.add_option(
        Option("override", "Values to merge over a Jolt vehicle.", ("export",), metavar="FILE", is_path=True)
    )
