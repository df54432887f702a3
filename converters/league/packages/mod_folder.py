"""Read the folder of a League mod: an unpacked `.fantome`, a project, or the members of one WAD."""

import posixpath
import re
from collections.abc import Iterator, Sequence
from contextlib import suppress
from dataclasses import dataclass, field, replace
from functools import partial
from pathlib import Path, PurePosixPath

from rigform.converters.core.documents import read_document, write_afresh
from rigform.converters.core.recognition import is_lfs_pointer, refuse_mistaken_file, why_suspect
from rigform.converters.core.scope import Context, Scope
from rigform.converters.core.system.files import read_file
from rigform.converters.league.data import catalogue_for
from rigform.converters.league.mod_layout import WAD_NAME
from rigform.converters.league.packages.mod_info import Info, priorities_of, read_info, slug
from rigform.converters.league.packages.name_keeping import Name, names_in
from rigform.converters.league.packages.places import (
    BASE,
    CONFIGS,
    FANTOME,
    IMAGE,
    INFO,
    PROJECT,
    THUMBNAIL,
    Place,
    full_wad_name,
    moved_name,
    place_of,
)
from rigform.converters.league.signatures import NO_DATA
from rigform.converters.operations.validate import validate
from rigform.converters.packages.ignoring import IGNORE_FILE, ignore_verdicts, why_leftover
from rigform.converters.packages.visit import File
from rigform.converters.pipeline.jobs.base import Product
from rigform.converters.pipeline.packing.files import Listing, files_to_pack, form_of
from rigform.schemas.core.codes import BAD_MEMBER_NAME, COMMENTS_DROPPED, OUTPUT_COLLISION, PASSED_OVER
from rigform.schemas.core.findings import DataError, Finding, RigformError, data_error, quote
from rigform.schemas.core.values import SURROGATE
from rigform.schemas.league.codes import BAD_MOD_INFO
from rigform.schemas.league.document.walk import Walker
from rigform.schemas.league.wire.notation import BIN_KIND

_NO_PART = "this is no part of a project's package, and is left out"
_PICTURES = {rb"(?s)RIFF....WEBP": THUMBNAIL, rb"\x89PNG": IMAGE}
_DESCRIBED_BELOW = re.compile(f"(.+)/(?:{'|'.join(map(re.escape, (INFO, *CONFIGS)))})", re.IGNORECASE)


@dataclass(eq=False, repr=False)
class Mod:
    label: str
    layout: int | None
    """None for the members of one WAD."""
    described: File | None
    """Its `info.json` or its config."""
    content: dict[Place, bytes] = field(default_factory=dict)
    extras: dict[str, bytes] = field(default_factory=dict)
    """The files that are in no layer, by their names in a `.fantome`."""
    names: set[Name] = field(default_factory=set)
    """The text that was hashed when its bins were compiled."""
    findings: list[Finding] = field(default_factory=list)
    verdicts: list[Finding] = field(default_factory=list)

    def extra(self, name: str) -> bytes | None:
        return next((content for key, content in self.extras.items() if key.lower() == name.lower()), None)

    def info(self) -> Info:
        """Read the mod's description, or make one up. Raises DataError."""
        if self.described:
            info = read_info(self.described.name, self.described.content, f"{self.label}/{self.described.name}")
            return {key: value for key, value in info.items() if key != "thumbnail" or self.layout != PROJECT}
        name = Path(self.label).resolve().name
        message = f"there is no {INFO} or {CONFIGS[0]}, so the mod is named after the folder, and has no author"
        self.findings.append(BAD_MOD_INFO.finding(message, file=self.label, severity="warning"))
        return {"name": slug(name), "display_name": name, "version": "1.0.0", "description": "", "authors": []}


def read_mod(folder: Path, output: Path, exclude: Sequence[str], version: str | None, scope: Scope) -> Mod:
    """Read a mod, with its bins compiled, and with a version, validated. Raises RigformError."""
    context = Context(scope.with_options(hashes=NO_DATA))  # Or the package would depend on this machine's lists.
    config = _config_of(folder)
    listing = files_to_pack(folder, context, exclude, output, partial(_wanted, folder, config))
    mod = _empty_mod(folder, listing.files)
    mod.findings += (one for one in listing.findings if not str(one.file).endswith(IGNORE_FILE))
    ignored = ignore_verdicts(folder, listing.files, "content") if mod.layout == PROJECT else {}
    sources: dict[object, tuple[File, bytes]] = {}
    picture = _take_picture(mod, _picture_name(config), listing.files) if mod.layout == PROJECT else None
    for source in listing.files:
        if source is mod.described or ignored.get(source.name) or (source is picture and not place_of(source.name)):
            continue
        label = listing.label_of(source)
        try:
            if SURROGATE.search(source.name):
                raise data_error(BAD_MEMBER_NAME, "the name is not UTF-8", file=label)
            if _destination(mod, folder, source.name) is None:
                mod.findings.append(PASSED_OVER.finding(_NO_PART, file=label, severity="note"))
                continue
            file = _compiled(source, mod, replace(context, file=label), version)
        except DataError as error:
            mod.findings += (replace(finding, file=label) for finding in error.findings)
            continue
        where = _destination(mod, folder, file.name)
        first, content = sources.setdefault(
            where.key if isinstance(where, Place) else str(where).lower(), (source, file.content)
        )
        if content != file.content:
            message = f"{first.name} becomes the same member, with other content; delete or --exclude one of them"
            mod.findings.append(OUTPUT_COLLISION.finding(message, file=label))
        elif first is source and isinstance(where, Place):
            mod.content[where] = content
        elif first is source and mod.extras.setdefault(str(where), content) != content:
            message = "this is left out: the config names another thumbnail"
            mod.findings.append(PASSED_OVER.finding(message, file=label, severity="note"))
    return mod


def _config_of(folder: Path) -> Info | None:
    """A project's config, which says what to pack. None if it is faulty, which is reported once it is needed."""
    with suppress(RigformError, OSError):
        paths = {path.name.lower(): path for path in folder.iterdir()}
        for name in (name for name in CONFIGS if name in paths):
            return read_info(name, read_file(paths[name]), name)
    return None


def _picture_name(config: Info | None) -> str | None:
    typed = config and config.get("thumbnail")
    return posixpath.normpath(typed.replace("\\", "/")) if typed else None


def _take_picture(mod: Mod, name: str | None, files: list[File]) -> File | None:
    """Make the file that a project's config names the mod's picture."""
    if name is None:
        return None
    picture = next((file for file in files if file.name.lower() == name.lower()), None)
    if picture and (kept := next((to for start, to in _PICTURES.items() if re.match(start, picture.content)), None)):
        mod.extras[kept] = picture.content
    else:
        cause = "is neither WebP nor PNG" if picture else "is not among the project's files"
        message = f"the thumbnail {quote(name)} {cause}, so it is not packed"
        mod.findings.append(BAD_MOD_INFO.finding(message, file=mod.label, severity="warning"))
    return picture


def _wanted(folder: Path, config: Info | None, listing: Listing) -> Iterator[File]:
    """Choose the files to read. In a project, an ignore file has the last word, so its `!` brings a leftover back."""
    names = {file.name.lower() for file in listing.files}
    is_project = INFO.lower() not in names and not names.isdisjoint(CONFIGS)
    ignored = ignore_verdicts(folder, listing.files, "content") if is_project else {}
    declared, picture = priorities_of(config) if config and is_project else None, (_picture_name(config) or "").lower()
    undeclared = set()
    for file in (file for file in listing.files if not ignored.get(file.name)):
        is_known = file.name.lower().startswith(("content/", *CONFIGS)) or file.name.lower() == picture
        if file.name not in ignored and (reason := why_leftover(file)):
            listing.leave_out(file, reason)
        elif is_project and not is_known and moved_name(file.name, PROJECT, FANTOME) is None:
            listing.findings.append(PASSED_OVER.finding(_NO_PART, file=listing.label_of(file), severity="note"))
        elif declared and (place := place_of(file.name)) and place.layer not in declared:
            undeclared.add("/".join(file.name.split("/")[:2]))
        else:
            yield file
    for layer in sorted(undeclared):
        message, fix = "this is left out: the config does not declare this layer", "To pack it, list it under `layers`."
        listing.findings.append(PASSED_OVER.finding(message, file=f"{listing.label}/{layer}", fix=fix))


def _empty_mod(folder: Path, files: list[File]) -> Mod:
    by_name = {file.name.lower(): file for file in files}
    for name, layout in ((INFO, FANTOME), *((config, PROJECT) for config in CONFIGS)):
        if name.lower() in by_name:
            return Mod(str(folder), layout, by_name[name.lower()])
    has_layout = any(place.wad or place.is_raw for place in filter(None, map(place_of, by_name)))
    for file in () if has_layout else files:
        if inner := _DESCRIBED_BELOW.fullmatch(file.name):
            message = f"the mod is in {quote(str(folder / inner[1]))}, so pack that folder"
            raise data_error(BAD_MOD_INFO, message, file=str(folder))
    return Mod(str(folder), FANTOME if has_layout else None, None)


def _destination(mod: Mod, folder: Path, name: str) -> Place | str | None:
    if mod.layout is None:
        wad = folder.resolve().name
        return Place(BASE, full_wad_name(wad if re.fullmatch(WAD_NAME, wad, re.IGNORECASE) else f"{wad}.wad"), name)
    if place := place_of(name, in_fantome=mod.layout == FANTOME and mod.described is not None):
        return place._replace(wad=full_wad_name(place.wad))
    return name if mod.layout == FANTOME else moved_name(name, PROJECT, FANTOME)


def _compiled(file: File, mod: Mod, context: Context, version: str | None) -> File:
    """A bin in its binary form. Any other file keeps its bytes."""
    scope, binary = context.scope, context.scope.form_named("bin")
    if file.is_verbatim:
        return file
    if is_lfs_pointer(file.content):
        refuse_mistaken_file(file.content, scope)
    if (form := form_of(file, context)) is None:
        if cause := why_suspect(file.name, lambda: file.content, lambda: file.content, scope):
            mod.findings.append(PASSED_OVER.finding(f"this is packed as it is: {cause}", file=context.file))
        return file
    if (form is binary and not version) or (form.is_native and form is not binary and form.family != "league"):
        return file
    document = read_document(file.content, context)
    if document.kind != BIN_KIND:
        message = f"this is packed as it is: it holds a {document.kind}, and not a whole bin"
        mod.findings.append(PASSED_OVER.finding(message, file=context.file))
        return file
    mod.verdicts += validate(document, scope, version) if version else ()
    if form is binary:
        return file
    content, findings = write_afresh(document, binary)
    mod.findings += (replace(one, severity="note") if one.code == COMMENTS_DROPPED.code else one for one in findings)
    mod.names.update(names_in(Walker(document, catalogue_for(scope))))
    path = PurePosixPath(file.name)
    return File(str(path.with_name(Product.of(content, document, binary).file_name(path.name, scope))), content)
