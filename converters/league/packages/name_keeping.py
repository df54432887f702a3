"""Write the names that hashing destroys into a package's own tables."""

import json
import re
from collections import defaultdict
from collections.abc import Callable, Iterable, Iterator, Mapping
from typing import Any, NamedTuple

from rigform.converters.core.scope import context_of
from rigform.converters.league.data import catalogue_for
from rigform.converters.league.data.hash_lists import list_lines, names_for
from rigform.converters.league.packages.mod_info import Info, json_bytes, read_info, respelt
from rigform.converters.league.packages.places import INFO, META, TABLE_SUFFIX
from rigform.converters.packages.visit import Visit
from rigform.schemas.core.codes import NOT_KEPT, OUTPUT_COLLISION
from rigform.schemas.core.document import Document, origin_of
from rigform.schemas.core.findings import DataError, Finding, quote
from rigform.schemas.league.catalogue.names import ROLE_OF_TYPE, Role
from rigform.schemas.league.document.census import Census
from rigform.schemas.league.document.walk import Walker
from rigform.schemas.league.wire.hashing import HEX

Name = tuple[Role, str]
Read = Callable[[str], bytes | None]
"""Gives a member by its name in a `.fantome`."""
_TABLES = {
    # The category, the algorithm, and the start of the file's name.
    Role.FILE: ("game", "xxh64", "game"),
    Role.ENTRY: ("binentries", "fnv1a_32", "binentries"),
    Role.VALUE: ("binhashes", "fnv1a_32", "binhashes"),
    Role.WIDE_VALUE: ("binhashes", "xxh3", "binhashes.wide"),
}
_FITS_A_LINE = re.compile(r"[ -\[\]-~]+")


class Tables(NamedTuple):
    manifest: list[dict[str, Any]]
    changed: dict[str, bytes]
    findings: list[Finding]


def names_in(walker: Walker) -> Iterator[Name]:
    """The text of a bin that its binary form has only as hashes."""
    found: list[tuple[Role, Any]] = [(Role.ENTRY, entry.name) for entry in walker.entries()]
    found += [(Role.ENTRY, record.values.get("entry")) for record in walker.records()]
    for held in Census(walker).properties(
        lambda slot: slot.type and {slot.type.item, slot.type.key} & ROLE_OF_TYPE.keys()
    ):
        if held.type and held.type.item in ROLE_OF_TYPE:
            found += [(ROLE_OF_TYPE[held.type.item], item) for item in held.items()]
        if held.type and held.type.key in ROLE_OF_TYPE:
            found += [(ROLE_OF_TYPE[held.type.key], key) for key in held.map_keys()]
    return ((role, text) for role, text in found if text and isinstance(text, str) and not HEX.fullmatch(text))


def journal_of(document: Document) -> dict[str, list[str]]:
    """The text of a changed bin that nothing would give back, once it is hashed."""
    scope = context_of(document).scope
    known = names_for(scope.with_options(no_names=False), origin_of(document).contents)
    numbered = (
        (role, role.hasher.of_name(text), text) for role, text in set(names_in(Walker(document, catalogue_for(scope))))
    )
    lost = {
        key: text for role, number, text in numbered if known.spell(role, number) == (key := role.hasher.hex(number))
    }
    return {"names_out": sorted(list_lines(lost))}


def hashed_names(visit: Visit) -> list[Name]:
    """What the job has hashed in the package so far. A line does not say what the hash is for, so its number does."""
    lines = (line.partition(" ") for line in visit.journal.get("names_out", ()))
    roles = (Role.FILE, Role.VALUE, Role.WIDE_VALUE)
    return [
        (role, name) for key, _, name in lines for role in roles if name and role.hasher.of_name(name) == int(key, 16)
    ]


def with_names(info: Info, read: Read, names: Iterable[Name], label: str, folder: str) -> Tables:
    """Add each name to the first table of its sort, unless some table has it. A new one goes into `folder`. A collision is an error."""
    tables = Tables(list(info.get("hashtables", ())), {}, [])
    by_role = defaultdict(set)
    for role, name in names:
        by_role[role].add(name)
    for role, (category, algorithm, stem) in _TABLES.items():
        sort = {"category": category, "algorithm": algorithm, "bits": role.hasher.width * 8}
        paths = [table["path"] for table in tables.manifest if sort.items() <= table.items()]
        listed = [line for path in paths for line in (read(path) or b"").decode(errors="replace").splitlines()]
        if not (new := _new_names(role, listed, by_role[role], tables.findings, label)):
            continue
        if not paths:
            paths = [free_path(folder + stem, read)]
            tables.manifest.append({"path": paths[0], **sort})
        lines = {*(read(paths[0]) or b"").splitlines(), *(name.encode() for name in new)} - {b""}
        tables.changed[paths[0]] = b"".join(line + b"\n" for line in sorted(lines))
    return tables


def _new_names(role: Role, listed: list[str], names: set[str], findings: list[Finding], label: str) -> list[str]:
    known, new = {role.hasher.of_name(name): name for name in reversed(listed)} if names else {}, []
    for name in sorted(names):
        number = role.hasher.of_name(name)
        if not _FITS_A_LINE.fullmatch(name):
            message = f"{quote(name)} is kept only as its hash: a name table holds plain ASCII with no backslash"
            findings.append(NOT_KEPT.finding(message, file=label))
        elif number not in known:
            known[number] = name
            new.append(name)
        elif known[number].lower() != name.lower():
            message = f"{quote(name)} has the hash of {quote(known[number])}, so the name table cannot hold it"
            findings.append(OUTPUT_COLLISION.finding(message, file=label))
    return new


def free_path(stem: str, read: Read) -> str:
    """A file that the manifest does not list is not ours to change."""
    path = stem + TABLE_SUFFIX
    return path if read(path) is None else free_path(f"{stem}.more", read)


def tables_after_job(info_name: str, content: bytes, read: Read, visit: Visit, folder: str) -> Tables:
    """A repair goes ahead without a name that cannot be kept."""
    label = visit.label(info_name)
    try:
        tables = with_names(read_info(info_name, content, label), read, hashed_names(visit), label, folder)
    except DataError as error:
        message = f"the text that was hashed goes into no name table, because {error.findings[0].message}"
        tables = Tables([], {}, [NOT_KEPT.finding(message)])
    for finding in tables.findings:
        visit.report(NOT_KEPT, finding.message, info_name)
    return tables


def fantome_info_with(content: bytes, manifest: list[dict[str, Any]]) -> bytes:
    tree, tables = json.loads(content), respelt(manifest, for_fantome=True)
    return content if (tree.get("Hashtables") or []) == tables else json_bytes(tree | {"Hashtables": tables})


def fantome_additions(read: Read, visit: Visit) -> Mapping[str, bytes]:
    if not visit.journal.get("names_out") or (content := read(INFO)) is None:
        return {}
    tables = tables_after_job(INFO, content, read, visit, META)
    return tables.changed and tables.changed | {INFO: fantome_info_with(content, tables.manifest)}
