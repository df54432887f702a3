"""The sections of a whole ritobin file, which its text and its JSON share."""

from typing import Any

from rigform.converters.league.ritobin.tree import Object, Patch, Property, Tree
from rigform.schemas.core.document import Origin
from rigform.schemas.core.findings import DataError, data_error, did_you_mean, quote
from rigform.schemas.league import codes
from rigform.schemas.league.notation import misplaced_sections

_SECTION_TYPES = {
    "type": "string",
    "version": "u32",
    "linked": "list[string]",
    "deleted": "list[hash]",
    "entries": "map[hash,embed]",
    "patches": "map[hash,embed]",
}


def is_whole_file(properties: list[Property]) -> bool:
    return any(
        (found.key == "type" and found.value in ("PROP", "PTCH"))
        or (found.key in ("entries", "patches") and str(found.type) == _SECTION_TYPES[found.key])
        for found in properties
    )


def whole_file(properties: list[Property]) -> Tree:
    sections: dict[str, Any] = {}
    for section in properties:
        if section.key not in _SECTION_TYPES:
            raise _fault(
                section, f"there is no section {quote(section.key)}{did_you_mean(section.key, _SECTION_TYPES)}"
            )
        if section.key in sections:
            raise _fault(section, f"the section {section.key} stands twice")
        if str(section.type) != _SECTION_TYPES[section.key]:
            raise _fault(
                section, f"the section {section.key} has the type {_SECTION_TYPES[section.key]}, not {section.type}"
            )
        sections[section.key] = section.value
    for name, entry in sections.get("entries", ()):
        entry.name = name
    return Tree(
        header={key: value for key, value in sections.items() if key not in ("entries", "patches")},
        entries=[entry for _, entry in sections.get("entries", ())],
        patches=[_patch(*pair) for pair in sections.get("patches", ())],
    )


def _patch(entry: str, record: Object) -> Patch:
    path, value = record.find("path"), record.find("value")
    if path is None or value is None or str(path.type) != "string" or len(record.fields) != 2:
        raise _fault(record, "a patch has exactly two properties: `path: string` and `value`")
    return Patch(entry, path.value, value)


def complete_header(tree: Tree, sections: list[Property], origin: Origin) -> None:
    header = tree.header
    assumed = {"type": "PTCH" if tree.patches or header.get("deleted") else "PROP", "version": 3}
    for key in [key for key in assumed if key not in header]:
        header[key] = assumed[key]
        message = f"the file has no `{key}` section, so {assumed[key]} is assumed"
        origin.unkept.append(codes.HEADER_ASSUMED.finding(message, f"/data/{key}", file=origin.file))
    by_key = {section.key: section for section in sections}
    if sections and not by_key.keys() & {"entries", "patches"}:
        message = "the file has no `entries` section, so it may have been cut short"
        origin.doubts.append(codes.CUT_SHORT.finding(message, file=origin.file))
    if header["type"] not in ("PROP", "PTCH"):
        raise _fault(by_key["type"], f"the type is {quote(header['type'])}, and must be PROP or PTCH")
    if header["version"] not in (1, 2, 3):
        raise _fault(by_key["version"], f"the version is {header['version']}, and only 1 to 3 are known")
    for key, reason in misplaced_sections(header | {"patches": tree.patches}):
        raise _fault(by_key[key], reason)
    if header["version"] >= 2:
        header.setdefault("linked", [])
    for key in ("deleted", *(["linked"] if header["version"] < 2 else [])):
        if not header.get(key):
            header.pop(key, None)


def _fault(part: Property | Object, reason: str) -> DataError:
    return data_error(codes.BAD_HEADER, f"not a valid ritobin file: {reason}", line=part.line, path=part.path)
