"""What the Rigs of Rods family brings."""

import re
from dataclasses import replace

from rigform.converters.core.form import Confidence, Form, Sample
from rigform.converters.core.options import Option
from rigform.converters.core.registry import Builder, Export, Registry
from rigform.converters.packages.plugin import ZIP
from rigform.schemas.core.lazy import lazy, resolve
from rigform.schemas.truck.extensions import EXTENSIONS

_MAIN_BLOCK = r"(?im)^[ \t]*+(?:globals|nodes2?|beams)[ \t]*\r?$"
_EDITS = ("insert-node", "delete-node", "rename-node", "mirror", "transform")
_SNIFFED_CHARACTERS = 2**16
_has_block_keyword = lazy("rigform.converters.truck.text.reader:has_block_keyword")


def _sniff(sample: Sample) -> Confidence:
    if re.search(_MAIN_BLOCK, sample.text) or re.search(_MAIN_BLOCK, sample.whole_text[:_SNIFFED_CHARACTERS]):
        return Confidence.LIKELY
    is_worth_a_try = sample.is_named and (sample.context.kind == "truck" or _has_block_keyword(sample.text))
    return Confidence.GUESS if is_worth_a_try else Confidence.NO


def register(registry: Registry) -> None:
    registry.add_rules("truck", lambda: resolve("rigform.schemas.truck.codes:RULES"))
    registry.add_kind("truck", lambda scope: lazy("rigform.schemas.truck.kind:Truck")(scope.option("config")))
    registry.add_kind("resolved-truck", lambda scope: lazy("rigform.schemas.truck.resolved_kind:ResolvedTruck")())
    registry.add_form(
        Form(
            "truck",
            EXTENSIONS,
            sniff=_sniff,
            read=lazy("rigform.converters.truck.text.reader:read"),
            write=lazy("rigform.converters.truck.text.writer:write"),
            title="truck text",
            is_native=True,
            name_suffices=True,
            extension_for=lambda truck: str(truck.data.get("layout", {}).get("extension", EXTENSIONS[0])),
        )
    )
    registry.add_migrator("truck", lazy("rigform.converters.truck.migration:migrate_document"))
    for words in ("truck", *(f"truck {name}" for name in _EDITS)):
        registry.add_command(words, f"rigform.cli.truck.editing:{words.split()[-1].replace('-', '_')}")
    registry.add_package(replace(ZIP, extensions=(".skinzip",)))
    for extension in (".zip", ".skinzip"):
        registry.add_builder(Builder(extension, "truck", lazy("rigform.converters.truck.mod_builder:build_mod")))
    registry.add_export(Export("resolved", "truck", "a truck", lazy("rigform.converters.truck.resolved:export")))
    draw = lazy("rigform.converters.truck.picture.drawing:export")
    registry.add_export(Export("svg", "truck", "a truck", draw, options=("labels",)))
    registry.add_option(Option("labels", "Number the nodes in a truck's picture.", ("export",)))
    registry.add_option(
        Option("exact", "Record each line's spelling, so that the way back gives the same bytes.", ("convert",))
    )
    registry.add_option(
        Option("config", "A truck's section. By default the game's choice.", ("inspect", "export"), metavar="NAME")
    )
