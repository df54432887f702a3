"""Settle the values whose meaning depends on how they were typed: unquoted text, and numbers that no double holds."""

from typing import Any

from rigform.converters.forms.plain import plain_tree
from rigform.converters.forms.source import TreeSource
from rigform.schemas.core.codes import NOT_KEPT
from rigform.schemas.core.document import Document
from rigform.schemas.core.findings import Finding, TextExpected, quote
from rigform.schemas.core.kinds import Kind
from rigform.schemas.core.pointer import from_pointer, values_along


def check_structure(document: Document, kind: Kind, source: TreeSource) -> list[Finding]:
    """Where a field's type takes text and not the value, an unquoted `010`, `true` or `.inf` is the text as typed."""
    non_finite = [path for path in source.non_finite_spellings() if path.startswith("/data/")]
    for path in non_finite:  # As its name, "inf", it would pass for text.
        _put(document, path, float(_get(document, path)))
    findings = kind.check_structure(document)
    misread = {finding.path: _get(document, finding.path) for finding in findings if isinstance(finding, TextExpected)}
    typed = {path: text for path, value in misread.items() if (text := source.unquoted_text(path, value))}
    for path, text in typed.items():
        _put(document, path, text)
    if non_finite:
        document.data = plain_tree(document.data)
    # A kind gives data its usual spelling only once all of it is sound.
    return kind.check_structure(document) if typed else findings


def _get(document: Document, path: str) -> Any:
    return values_along({"data": document.data}, path)[-1]


def _put(document: Document, path: str, value: Any) -> None:
    tree = {"data": document.data}
    parent, key = values_along(tree, path)[-2], from_pointer(path)[-1]
    parent[int(key) if isinstance(parent, list) else key] = value
    document.data = tree["data"]


def unheld_numbers(document: Document, source: TreeSource) -> list[Finding]:
    """Warn of each number that no double holds, unless it was taken as text."""
    return [
        NOT_KEPT.finding(
            f"the number {quote(typed)} is too {'large' if float(typed) else 'small'} for 64 bits, and is read as {float(typed):g}",
            path,
        )
        for path, typed in source.unheld_numbers().items()
        if _get(document, path) != typed
    ]
