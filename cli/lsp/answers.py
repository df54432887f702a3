"""The answer to each request, from the buffer that it is about."""

from collections.abc import Callable
from typing import Any

from lsprotocol import types

from rigform.cli.lsp.buffer import Buffer
from rigform.converters.assistance.assistant import Assistant, Symbol
from rigform.schemas.core.source import Span

Answer = Callable[[Buffer, Assistant, Any], object]
ANSWERS: dict[str, tuple[Answer, object]] = {}
"""By method, each with the options that the server announces for it."""


def answers(method: str, options: object = None) -> Callable[[Answer], Answer]:
    return lambda answer: ANSWERS.setdefault(method, (answer, options))[0]


@answers(types.TEXT_DOCUMENT_HOVER)
def _hover(buffer: Buffer, assistant: Assistant, asked: types.HoverParams) -> types.Hover | None:
    if found := assistant.describe(buffer.positions.offset(asked.position)):
        # Not Markdown, since names and descriptions come from users' files.
        return types.Hover(types.MarkupContent(types.MarkupKind.PlainText, found[1]), buffer.positions.range(found[0]))
    return None


@answers(types.TEXT_DOCUMENT_COMPLETION)
def _completion(buffer: Buffer, assistant: Assistant, asked: types.CompletionParams) -> list[types.CompletionItem]:
    return [
        types.CompletionItem(
            one.label,
            documentation=one.detail or None,
            filter_text=one.text,
            text_edit=types.TextEdit(buffer.positions.range(one.span), one.text),
        )
        for one in assistant.suggest(buffer.positions.offset(asked.position))
    ]


@answers(types.TEXT_DOCUMENT_SIGNATURE_HELP, types.SignatureHelpOptions([",", " "]))
def _signature(buffer: Buffer, assistant: Assistant, asked: types.SignatureHelpParams) -> types.SignatureHelp | None:
    signature = assistant.signature(buffer.positions.offset(asked.position))
    if signature is None or signature.active is None:
        return None
    label, arguments = f"{signature.name}: ", []
    for note in signature.arguments:
        arguments.append(types.ParameterInformation((len(label), len(label) + len(note.name)), str(note)))
        label += f"{note.name}, "
    return types.SignatureHelp([types.SignatureInformation(label[:-2], parameters=arguments)], 0, signature.active)


def _locations(buffer: Buffer, spans: list[Span]) -> list[types.Location]:
    return [types.Location(buffer.uri, buffer.positions.range(span)) for span in spans]


@answers(types.TEXT_DOCUMENT_DEFINITION)
def _definition(buffer: Buffer, assistant: Assistant, asked: types.DefinitionParams) -> list[types.Location]:
    return _locations(buffer, assistant.definitions(buffer.positions.offset(asked.position)))


@answers(types.TEXT_DOCUMENT_REFERENCES)
def _references(buffer: Buffer, assistant: Assistant, asked: types.ReferenceParams) -> list[types.Location]:
    offset = buffer.positions.offset(asked.position)
    declared = assistant.definitions(offset) if asked.context.include_declaration else []
    return _locations(buffer, declared + assistant.references(offset))


@answers(types.TEXT_DOCUMENT_DOCUMENT_SYMBOL)
def _outline(buffer: Buffer, assistant: Assistant, asked: types.DocumentSymbolParams) -> list[types.DocumentSymbol]:
    def convert(symbol: Symbol) -> types.DocumentSymbol:
        whole, kind = buffer.positions.range(symbol.span), types.SymbolKind.Namespace
        start, children = types.Range(whole.start, whole.start), list(map(convert, symbol.children))
        return types.DocumentSymbol(symbol.name, kind, whole, start, symbol.detail, children=children)

    return list(map(convert, assistant.symbols()))


@answers(types.TEXT_DOCUMENT_PREPARE_RENAME)
def _prepare_rename(buffer: Buffer, assistant: Assistant, asked: types.PrepareRenameParams) -> types.Range | None:
    span = assistant.name_at(buffer.positions.offset(asked.position))
    return buffer.positions.range(span) if span else None


@answers(types.TEXT_DOCUMENT_RENAME)
def _rename(buffer: Buffer, assistant: Assistant, asked: types.RenameParams) -> types.WorkspaceEdit:
    content, findings = assistant.renamed(buffer.positions.offset(asked.position), asked.new_name)
    buffer.remarks += findings
    return types.WorkspaceEdit({buffer.uri: buffer.positions.edits_to(content)})
