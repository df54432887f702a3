"""A member's path, such as `mod.zip/cart.truck`, names a document too."""

import os
from collections.abc import Collection
from dataclasses import replace
from pathlib import Path, PurePath

from rigform.converters.core.documents import read_document
from rigform.converters.core.recognition import package_of
from rigform.converters.core.scope import Context
from rigform.converters.core.system.files import read_file
from rigform.converters.packages.contents import contents_around, package_contents
from rigform.converters.packages.visit import Member, Visit
from rigform.schemas.core.codes import CANNOT_READ
from rigform.schemas.core.document import Document
from rigform.schemas.core.findings import DataError, Finding, UsageError, did_you_mean, has_errors, quote, usage_error


def split_member_path(path: str) -> tuple[str, str | None]:
    """The file, and the name of the member in it if the path goes on past one."""
    if not os.path.lexists(path):
        for parent in PurePath(path).parents:
            if os.path.isfile(parent):  # noqa: PTH113
                return str(parent), PurePath(path).relative_to(parent).as_posix().replace("\\", "/")
    return path, None


def no_such_member(file: str, name: str, found: Collection[str]) -> UsageError:
    message = f"the package has no member {quote(name)} that rigform reads{did_you_mean(name, found)}"
    return usage_error(CANNOT_READ, message, file=file)


def not_a_package(file: str, name: str) -> UsageError:
    return usage_error(CANNOT_READ, f"cannot read: {file} is neither a folder nor a package", file=f"{file}/{name}")


def load_path(path: str, context: Context) -> Document:
    """A file or a member, which knows what else its mod ships. Raises RigformError."""
    file, name = split_member_path(path)
    raw, context = read_file(Path(file)), replace(context, file=path)
    if name is None:
        return read_document(raw, replace(context, contents=contents_around(file, context.scope)))
    if (package := package_of(raw, context.scope)) is None:
        raise not_a_package(file, name)
    context = replace(context, contents=package_contents(package, raw, file, context.scope))
    members: list[Member] = []
    findings: list[Finding] = []
    visit = Visit(file, context, members.append, findings.append, len(raw))
    package.rewrite(raw, visit, "")
    if has_errors(own := [finding for finding in findings if finding.file == visit.label(name)]):
        raise DataError(own)
    for member in members:
        if member.is_named(name):
            return read_document(member.content, context)
    raise no_such_member(file, name, [member.name for member in members])
