"""What JSON, YAML and msgpack share: the plain tree and its envelope."""

import math
from abc import ABC, abstractmethod
from copy import deepcopy
from dataclasses import dataclass, replace
from functools import cached_property
from typing import Any

from rigform.converters.core.scope import Context
from rigform.converters.support.limits import MAX_DEPTH, MAX_KEY_LENGTH
from rigform.schemas.core.document import ENVELOPE_FORMAT, Document, Origin, envelope_of, locate, origin_of
from rigform.schemas.core.findings import DataError, Finding, UsageError, data_error, did_you_mean, quote
from rigform.schemas.core.floats import non_finite_name
from rigform.schemas.core.integers import SPELLABLE, TOO_LONG
from rigform.schemas.core.kinds import Kind
from rigform.schemas.core.pointer import Steps, from_pointer, nearest_position, to_pointer, values_along

_ENVELOPE_KEYS = ("$schema", "rigform", "kind", "version", "data")
_SIMPLE_TYPES = frozenset({str, bool, type(None)})
_LOWEST, _HIGHEST = SPELLABLE[0], SPELLABLE[-1]


@dataclass
class TreeOrigin(Origin, ABC):
    """Keeps the file's content, and scans it for positions only when a finding needs one."""

    @abstractmethod
    def scan_positions(self) -> dict[str, int]:
        """The position of every value, by its path in the file."""

    @cached_property
    def _positions(self) -> dict[str, int]:
        return self.scan_positions()

    def positions_of(self, document: Document, paths: list[str]) -> list[int | None]:
        return [self.position_of(self.path_in_file(path)) for path in paths]

    def position_of(self, path: str) -> int | None:
        return nearest_position(self._positions, path)

    def non_finite_spellings(self) -> dict[str, str]:
        """By path in the file, the text of each unquoted scalar that was read as infinity or NaN."""
        return {}

    def unheld_numbers(self) -> dict[str, str]:
        """By path in the file, the text of each number that was read as infinity or 0 though it is neither."""
        return {}

    def error(self, code: str, message: str, path: str) -> DataError:
        return data_error(code, message, path=path, **{self.position_name: self.position_of(path)})


def is_unheld(typed: str, number: float) -> bool:
    """Whether a decimal is too large or too small for the double that it was read as."""
    return math.isinf(number) or (number == 0 and bool(typed.lower().partition("e")[0].strip("+-0.")))


def _doubt_unheld_numbers(tree: Any, origin: TreeOrigin) -> None:
    """Except those that have since been taken as text."""
    origin.doubts += [
        Finding(
            "not-kept",
            "warning",
            f"the number {quote(typed)} is too {'large' if float(typed) else 'small'} for 64 bits, and is read as {float(typed):g}",
            path,
            origin.file,
            origin.position_of(path),
        )
        for path, typed in origin.unheld_numbers().items()
        if values_along(tree, path)[-1] != typed
    ]


def too_deep(**place: Any) -> DataError:
    return data_error("too-deep", f"values are nested more than {MAX_DEPTH} levels deep", **place)


def bad_key(key: object, **place: Any) -> DataError:
    if isinstance(key, str):
        return data_error("too-large", f"the name {quote(key, 40)} has over {MAX_KEY_LENGTH} characters", **place)
    return data_error("wrong-type", f"the key {quote(key)} is not text", **place)


def plain_tree(tree: Any) -> Any:
    """The same tree with non-finite floats named, copied only where that changes it. Refuses what JSON cannot hold."""
    keys: set[Any] = set()
    return tree if _holds_plain_values([tree], keys, 0) and all(map(_is_plain_key, keys)) else _made_plain(tree, ())


def _is_plain_key(key: Any) -> bool:
    return isinstance(key, str) and len(key) <= MAX_KEY_LENGTH


def _holds_plain_values(container: Any, keys: set[Any], depth: int) -> bool:
    """Also collects the keys, which repeat too much to check each."""
    if type(container) is dict:
        keys.update(container)
        container = container.values()
    for item in container:
        kind = type(item)
        if kind is float:
            if item - item:
                return False
        elif kind is int:
            if not _LOWEST <= item <= _HIGHEST:
                return False
        elif kind is dict or kind is list:
            if depth >= MAX_DEPTH or not _holds_plain_values(item, keys, depth + 1):
                return False
        elif kind not in _SIMPLE_TYPES:
            return False
    return True


def _made_plain(value: Any, steps: Steps) -> Any:
    if type(value) in _SIMPLE_TYPES:
        return value
    if isinstance(value, float):
        return float(value) if math.isfinite(value) else non_finite_name(value)
    if isinstance(value, int) and not _LOWEST <= value <= _HIGHEST:
        raise data_error("out-of-range", TOO_LONG, path=to_pointer(steps))
    if isinstance(value, dict):
        _check_keys(value, steps)
        items: Any = value.items()
    elif isinstance(value, list | tuple):
        items = enumerate(value)
    elif isinstance(value, str | int):  # Such as the member of an enum.
        return str.__str__(value) if isinstance(value, str) else int(value)
    else:
        message = f"{quote(value)} is not text, a number, true, false, null, a list or an object"
        raise data_error("wrong-type", message, path=to_pointer(steps))
    if len(steps) >= MAX_DEPTH:
        raise too_deep(path=to_pointer(steps[:8]))
    result: Any = value if type(value) in (dict, list) else dict(value) if isinstance(value, dict) else list(value)
    for key, item in items:
        item_type = type(item)
        if item_type in _SIMPLE_TYPES or (item_type is float and item - item == 0):
            continue
        if (plain := _made_plain(item, (*steps, key))) is not item:
            result = result.copy() if result is value else result
            result[key] = plain
    return result


def _check_keys(value: dict[Any, Any], steps: Steps) -> None:
    for key in value:
        if not _is_plain_key(key):
            raise bad_key(key, path=to_pointer(steps))


def stored_tree(document: Document) -> dict[str, Any]:
    return document.data if origin_of(document).write_bare else envelope_of(document)


def tree_to_write(document: Document) -> dict[str, Any]:
    try:
        tree: dict[str, Any] = plain_tree(stored_tree(document))
    except DataError as error:
        raise DataError(locate(document, error.findings)) from None
    return tree


def plain_tree_from(tree: Any, origin: TreeOrigin) -> Any:
    try:
        return plain_tree(tree)
    except DataError as error:
        first = error.findings[0]
        raise origin.error(first.code, first.message, first.path) from None


def document_from_tree(tree: Any, origin: TreeOrigin, context: Context) -> Document:
    """The tree must be plain."""
    if not isinstance(tree, dict):
        raise origin.error("not-a-document", f"expected an object at the top, found {quote(tree)}", "")
    if "rigform" in tree:
        kind = _check_envelope(tree, origin, context)
        version = _version(tree, origin)
        document = Document(kind.name, version, tree["data"], schema_link=tree.get("$schema"), _origin=origin)
    elif context.kind and not {"kind", "data"} <= tree.keys():
        origin.bare, kind = True, context.scope.kind_of(context.kind, tree)
        link = tree.pop("$schema") if isinstance(tree.get("$schema"), str) else None
        document = Document(kind.name, None, tree, _origin=origin)
        if link:
            message = f"the link to {quote(link)} is for data without an envelope, and is not carried over"
            origin.unkept.append(Finding("schema-link-dropped", "note", message, "/$schema", origin.file))
    else:
        hint = "add `rigform: 1`" if "kind" in tree else "name its kind with --kind"
        raise origin.error("no-envelope", f"this has no `rigform` key, so it is not a rigform document; {hint}", "")
    typed = replace(document, version=document.version or context.version)
    findings, document.data = _settle_structure(typed, kind, origin), typed.data
    if findings and context.check_structure:
        raise DataError(locate(document, findings))
    _doubt_unheld_numbers(tree, origin)
    if not findings:
        kind.respell(document)
    return document


def _check_envelope(tree: dict[str, Any], origin: TreeOrigin, context: Context) -> Kind:
    number = tree["rigform"]
    if isinstance(number, bool) or not isinstance(number, int | float) or number < 1 or number % 1:
        found = (
            f"the text {quote(number)}; remove the quotes"
            if isinstance(number, str) and number.isdigit()
            else quote(number)
        )
        raise origin.error("bad-envelope", f"rigform is a format number such as 1, not {found}", "/rigform")
    if number > ENVELOPE_FORMAT:
        message = f"this document has format {number}, and this rigform reads up to {ENVELOPE_FORMAT}; upgrade rigform"
        raise origin.error("format-too-new", message, "/rigform")
    for key in tree.keys() - _ENVELOPE_KEYS:
        message = f"the envelope has no field {quote(key)}{did_you_mean(key, _ENVELOPE_KEYS)}"
        raise origin.error("bad-envelope", message, to_pointer([key]))
    for key, wanted, description in (("kind", str, "text"), ("data", dict, "an object"), ("$schema", str, "text")):
        if not isinstance(tree.get(key, "" if key == "$schema" else None), wanted):
            found = f"not {quote(tree[key])}" if key in tree else "and is missing"
            raise origin.error("bad-envelope", f"{key} must be {description}, {found}", to_pointer([key]))
    try:
        kind = context.scope.kind_of(tree["kind"], tree["data"])
    except UsageError as error:
        if error.findings[0].code != "unknown-kind":
            raise
        raise origin.error("unknown-kind", error.findings[0].message, "/kind") from None
    if context.kind and context.scope.kind_of(context.kind).name.lower() != kind.name.lower():
        raise origin.error("wrong-kind", f"this is a {kind.name}, not a {context.kind}", "/kind")
    return kind


def _version(tree: dict[str, Any], origin: TreeOrigin) -> str | None:
    if "version" not in tree or isinstance(tree["version"], str):
        return tree.get("version")
    if spelling := origin.spelling_of("/version"):
        return spelling
    message = f"version must be text, not {quote(tree['version'])}; as a number, 16.1 and 16.10 would be the same"
    raise origin.error("ambiguous-version", message, "/version")


def _settle_structure(document: Document, kind: Kind, origin: TreeOrigin) -> list[Finding]:
    """Check the structure, taking an unquoted `010` or `true` as text where only text will do."""
    _restore_non_finite_text(document, kind, origin)
    findings = kind.check_structure(document)
    replaced = {}
    for finding in findings:
        spelling = origin.spelling_of(origin.path_in_file(finding.path)) if finding.code == "wrong-type" else None
        if spelling:
            replaced[finding.path] = _swap(document, finding.path, spelling)
    if not replaced:
        return findings
    findings = kind.check_structure(document)
    still_wrong = {finding.path for finding in findings if finding.code == "wrong-type"} & replaced.keys()
    for path in still_wrong:
        _swap(document, path, replaced[path])
    return kind.check_structure(document) if still_wrong else findings


def _restore_non_finite_text(document: Document, kind: Kind, origin: TreeOrigin) -> None:
    """`12e45678` was read as "inf", which passes for text. So a copy is tried with a number in its place."""
    spellings = {"/data" * origin.bare + path: typed for path, typed in origin.non_finite_spellings().items()}
    if paths := {path for path in spellings if path.startswith("/data/")}:
        trial = replace(document, data=deepcopy(document.data), _origin=origin.derived())
        for path in paths:
            _swap(trial, path, 0.5)
        for path in paths & {finding.path for finding in kind.check_structure(trial) if finding.code == "wrong-type"}:
            _swap(document, path, spellings[path])


def _swap(document: Document, path: str, value: Any) -> Any:
    *_, parent, old = values_along({"data": document.data}, path)
    key = from_pointer(path)[-1]
    parent[int(key) if isinstance(parent, list) else key] = value
    return old


def encode_text(text: str, document: Document) -> bytes:
    try:
        return text.encode()
    except UnicodeEncodeError as error:
        raise lone_surrogate(document, text[error.start]) from None


def lone_surrogate(document: Document, char: str) -> DataError:
    message = f"the text holds {char!a}, which is half of a character"
    return DataError(locate(document, [Finding("bad-encoding", "error", message)]))
