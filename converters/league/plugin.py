"""What the League family brings."""

import re
from collections.abc import Iterator
from dataclasses import replace

from rigform.converters.core.form import Confidence, Dialect, Form, Lookalike, Sample
from rigform.converters.core.options import Journal, Option
from rigform.converters.core.registry import Builder, Export, KindFinder, ModLayout, Package, Registry
from rigform.converters.league.mod_layout import find_mod_folder, is_league_mod
from rigform.converters.league.signatures import (
    BIN_START,
    MODPKG_MAGIC,
    NO_DATA,
    PAIRS_AND_CURVES,
    RITOBIN_START,
    TEX_HEADER_BYTES,
    TEX_MAGIC,
    TYPED_JSON_START,
    WAD_MAGIC,
)
from rigform.converters.packages.plugin import ZIP
from rigform.schemas.core.contents import ShippedFile
from rigform.schemas.core.findings import Finding
from rigform.schemas.core.lazy import lazy, resolve


def register(registry: Registry) -> None:
    registry.add_rules("league", lambda: resolve("rigform.schemas.league.codes:RULES"))
    _add_kinds(registry)
    _add_forms(registry)
    _add_packages(registry)
    _add_options(registry)
    registry.add_migrator("league", lazy("rigform.converters.league.migration:migrate_document"))
    registry.add_step(PAIRS_AND_CURVES, lazy("rigform.converters.league.migration.parameters:move_parameters"))
    for name in ("align_both_axes", "old_alignment", "single_emitter_position", "champion_health_bar"):
        registry.add_step(
            f"league-{name.replace('_', '-')}", lazy(f"rigform.converters.league.migration.repairs:{name}")
        )
    registry.add_export(Export("svg", "league", "a dynamics group", lazy("rigform.converters.league.picture:export")))
    registry.add_command("league", "rigform.cli.league.repath:league")
    registry.add_command("league repath", "rigform.cli.league.repath:repath")
    registry.add_command("data", "rigform.cli.league.data:data")
    registry.add_command("data update", "rigform.cli.league.data:update")
    registry.add_command("data status", "rigform.cli.league.data:status")


def _add_kinds(registry: Registry) -> None:
    registry.add_kind("league-bin", lazy("rigform.converters.league.kinds:bin_kind"))
    registry.add_kind("league-object", lazy("rigform.converters.league.kinds:object_kind"))
    registry.add_kind("league-rules", lazy("rigform.converters.league.kinds:rules_kind"))
    registry.add_kind_finder(
        KindFinder(
            lazy("rigform.converters.league.kinds:built_in_classes"),
            lazy("rigform.converters.league.kinds:described_class"),
            undescribed=lazy("rigform.converters.league.kinds:undescribed_class"),
            pattern=r"Dynamics\w+Data",
            hint="the classes of League's history (--meta-db)",
        )
    )


def _damaged_header(sample: Sample) -> str | None:
    return "it starts like a bin, and its header is damaged" if sample.head.startswith((b"PROP", b"PTCH")) else None


def _add_forms(registry: Registry) -> None:
    registry.add_form(
        Form(
            "bin",
            (".bin",),
            sniff=lambda sample: Confidence.CERTAIN if re.match(BIN_START, sample.head) else Confidence.NO,
            read=lazy("rigform.converters.league.bin.reader:read"),
            write=lazy("rigform.converters.league.bin.writer:write"),
            is_binary=True,
            is_native=True,
            near_miss=_damaged_header,
        )
    )
    registry.add_form(
        Form(
            "ritobin",
            (".rito", ".ritobin", ".py", ".txt"),
            sniff=lambda sample: Confidence.CERTAIN if re.match(RITOBIN_START, sample.text) else Confidence.NO,
            read=lazy("rigform.converters.league.ritobin.reader:read"),
            write=lazy("rigform.converters.league.ritobin.writer:write"),
            assistant=lazy("rigform.converters.league.ritobin.assistant:RitobinAssistant"),
            lay_out=lazy("rigform.converters.league.ritobin.layout:lay_out"),
            title="ritobin text",
            aliases=("text",),
            family="league",
            is_native=True,
            shared_extensions=(".py", ".txt"),
            name_suffices=True,
        )
    )
    registry.add_dialect(Dialect("json", TYPED_JSON_START, lazy("rigform.converters.league.ritobin.foreign_json:read")))


def _check_stray_texture(file: ShippedFile) -> Iterator[Finding]:
    """Outside a mod its name is not enough, since TeX has that extension too."""
    is_short = file.size < TEX_HEADER_BYTES and file.name.lower().endswith(".tex")
    if is_short and (head := file.read(TEX_HEADER_BYTES)) and TEX_MAGIC.startswith(head[: len(TEX_MAGIC)]):
        yield resolve("rigform.converters.league.paths.shipped:texture_cut_short")(head)


def _add_packages(registry: Registry) -> None:
    registry.add_package(replace(ZIP, extensions=(".fantome",)))
    registry.add_package_check("zip", lazy("rigform.converters.league.packages.fantome:check_fantome"))
    rewrite_wad = lazy("rigform.converters.league.packages.wad:rewrite")
    shared = (".wad", ".client")
    registry.add_package(
        Package(
            "WAD",
            (".wad.client",),
            (WAD_MAGIC,),
            rewrite_wad,
            shared_extensions=shared,
            may_be_member=True,
            list_files=lazy("rigform.converters.league.packages.wad:list_files"),
        )
    )
    rewrite_modpkg = lazy("rigform.converters.league.packages.modpkg:rewrite")
    list_modpkg = lazy("rigform.converters.league.packages.modpkg:list_files")
    registry.add_package(Package("modpkg", (".modpkg",), (MODPKG_MAGIC,), rewrite_modpkg, list_files=list_modpkg))
    registry.add_package_additions("zip", lazy("rigform.converters.league.packages.name_keeping:fantome_additions"))
    registry.add_builder(Builder(".fantome", "bin", lazy("rigform.converters.league.packages.builders:build_fantome")))
    registry.add_builder(Builder(".modpkg", "bin", lazy("rigform.converters.league.packages.builders:build_modpkg")))
    for extension in (".wad.client", ".wad"):
        registry.add_builder(Builder(extension, "bin", lazy("rigform.converters.league.packages.builders:build_wad")))
    registry.add_member_meaning(lazy("rigform.converters.league.packages.meanings:member_meaning"))
    registry.add_mod_layout(
        ModLayout(
            "league",
            find_mod_folder,
            is_league_mod,
            lazy("rigform.converters.league.paths.shipped:check_files"),
            lazy("rigform.converters.league.paths.shipped:migrate_files"),
            _check_stray_texture,
        )
    )
    other_wad = "this WAD is not of version 3, which is the one that rigform reads"
    registry.add_lookalike(Lookalike(other_wad, rb"RW[\x01\x02\x04-\x08]"))


def _add_options(registry: Registry) -> None:
    index = lazy("rigform.converters.league.data.hash_lists:index_league_data")
    options = (
        Option(
            "hashes",
            "One of League's hash lists, or a folder of them. May be repeated. By default the downloaded ones; none for none.",
            ("reading", "status"),
            metavar="PATH",
            is_repeated=True,
            is_path=True,
            special_values=(NO_DATA,),
            is_setting=True,
            check=index,
            fingerprint=lazy("rigform.converters.league.data.locations:hash_lists_fingerprint"),
        ),
        Option(
            "meta_db",
            "League's class history. By default the downloaded one; none for none.",
            ("reading", "kinds", "status"),
            metavar="FILE",
            is_path=True,
            special_values=(NO_DATA,),
            is_setting=True,
            variable="RIGFORM_META_DB",
            check=index,
            fingerprint=lazy("rigform.converters.league.data.locations:history_fingerprint"),
        ),
        Option(
            "classes_from",
            "For league-bin: type the classes that these files, folders or packages use. May be repeated.",
            ("schema",),
            metavar="INPUT",
            is_repeated=True,
            further_files=lazy("rigform.converters.league.used_classes:files_with_classes"),
        ),
        Option("no_names", "Write every League hash as hex.", ("convert",)),
        Option(
            "rules",
            "League rules and changes of your own. May be repeated.",
            ("reading", "kinds"),
            metavar="FILE",
            is_repeated=True,
            is_path=True,
            is_setting=True,
            check=lazy("rigform.converters.league.data:catalogue_for"),
        ),
        Option(
            "names_out",
            "A hash list to add the text that gets hashed to.",
            ("migrate", "repath"),
            metavar="FILE",
            journal=Journal(
                lazy("rigform.converters.league.data.names_file:append_names"),
                lazy("rigform.converters.league.data.names_file:tidy_names"),
            ),
        ),
    )
    for option in options:
        registry.add_option(option)
