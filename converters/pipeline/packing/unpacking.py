"""A package's members as the files of a folder."""

import os
import re
from collections.abc import Callable
from dataclasses import replace
from pathlib import PurePosixPath

from rigform.converters.core.form import Form
from rigform.converters.core.recognition import is_named_as_package
from rigform.converters.core.scope import Context
from rigform.converters.packages.member_names import is_portable, name_key, path_parts, refuse_unportable
from rigform.converters.packages.visit import File
from rigform.converters.pipeline.jobs.base import Product
from rigform.converters.pipeline.jobs.convert import ConvertJob
from rigform.converters.pipeline.packing.files import VERBATIM_LIST, Listing, form_of, package_files
from rigform.schemas.core.codes import NOT_KEPT, OUTPUT_COLLISION, PASSED_OVER
from rigform.schemas.core.findings import DataError, Finding, data_error, quote

_LONGEST_NAME = 255


def unpacked(
    raw: bytes, label: str, context: Context, to_form: str | None, on_hint: Callable[[str | None], None]
) -> tuple[dict[str, bytes], list[Finding]]:
    """The content by path. With `to_form`, the game's documents are converted. Raises DataError."""
    listing = package_files(raw, label, context)
    files, folders = _placed(listing)
    taken = {*map(name_key, files), *folders}
    packed_forms = context.scope.registry.packed_forms()
    contents: dict[str, bytes] = {}
    verbatim: list[str] = []
    for path, file in files.items():
        form, content = form_of(file._replace(name=path), context), file.content
        is_source = form is not None and form.name not in packed_forms
        if is_source or re.search(r"(^|/)\.", path) or is_named_as_package(path, context.scope):
            verbatim.append(path)
        elif form and to_form and form.name != to_form:
            job = ConvertJob(context=replace(context, contents=listing.contents), to_form=to_form)
            path, content = _converted(path, file, form, job, listing, taken, on_hint) or (path, content)
        if is_source:
            message = f"the game does not read this form; `pack` compiles it once it is taken out of {VERBATIM_LIST}"
            listing.findings.append(PASSED_OVER.finding(message, file=listing.label_of(file), severity="note"))
        contents[path] = content
        taken.add(name_key(path))
    if verbatim:
        contents[VERBATIM_LIST] = b"".join(os.fsencode(path) + b"\n" for path in sorted(verbatim))
    return contents, listing.findings


def _placed(listing: Listing) -> tuple[dict[str, File], set[str]]:
    """The files by their paths, and the keys of their folders. Any system can hold them."""
    paths = ["/".join(path_parts(file.name, listing.label_of(file))) for file in listing.files]
    folders = {name_key(str(parent)) for path in paths for parent in PurePosixPath(path).parents}
    placed: dict[str, tuple[str, File]] = {}
    for wanted, file in zip(paths, listing.files, strict=True):
        path, label = wanted, listing.label_of(file)
        if name_key(path) in folders or path == VERBATIM_LIST or _is_too_long(path) or not is_portable(path):
            if file.spare_name is None:
                refuse_unportable(path, label)
                raise data_error(OUTPUT_COLLISION, "this name is too long, or is taken by a folder", file=label)
            path = "/".join(path_parts(file.spare_name, label))
            message = f"a file cannot have this name, so it becomes {quote(path)}, which stands for the same path"
            listing.findings.append(NOT_KEPT.finding(message, file=label))
        if placed.setdefault(name_key(path), (path, file))[1].content != file.content:
            raise data_error(OUTPUT_COLLISION, "another member has this name, letter case aside", file=label)
    return dict(placed.values()), folders


def _is_too_long(path: str) -> bool:
    return any(len(os.fsencode(part)) > _LONGEST_NAME for part in path.split("/"))


def _converted(
    path: str,
    file: File,
    form: Form,
    job: ConvertJob,
    listing: Listing,
    taken: set[str],
    on_hint: Callable[[str | None], None],
) -> tuple[str, bytes] | None:
    """Convert a member. None if it must stay as it is, for packing to give the same member again."""
    label, place = listing.label_of(file), PurePosixPath(path)
    try:
        outcome = job.run(file.content, label)
    except DataError as error:
        cause = error.findings[0].message
    else:
        assert outcome.product is not None
        new = place.with_name(outcome.product.file_name(place.name, job.scope))
        way_back = Product(b"", form.extensions[0], form.name).file_name(new.name, job.scope)
        if losses := [finding.message for finding in outcome.findings if finding.code == NOT_KEPT.code]:
            cause = losses[0]
        elif way_back != place.name or name_key(str(new)) in taken or _is_too_long(new.name):
            cause = f"the name {quote(new.name)} is taken, or would not lead back to this one"
        else:
            listing.findings.extend(outcome.findings)
            on_hint(outcome.hint)
            return str(new), outcome.product.content
    listing.findings.append(PASSED_OVER.finding(f"this keeps its form: {cause}", file=label))
    return None
