"""What an editor has said that it understands. An answer uses nothing else."""

from functools import reduce
from typing import Any, NamedTuple, Self

from lsprotocol import types


class Client(NamedTuple):
    takes_plain_hover: bool = True
    takes_label_offsets: bool = False
    takes_nested_symbols: bool = False
    takes_code_actions: bool = False
    takes_preferred_actions: bool = False
    takes_versioned_edits: bool = False

    @classmethod
    def of(cls, capabilities: types.ClientCapabilities) -> Self:
        def stated(path: str) -> Any:
            return reduce(lambda holder, name: holder and getattr(holder, name), path.split("."), capabilities)

        hover_formats = stated("text_document.hover.content_format")
        parameters = "text_document.signature_help.signature_information.parameter_information"
        return cls(
            takes_plain_hover=not hover_formats or types.MarkupKind.PlainText in hover_formats,
            takes_label_offsets=bool(stated(f"{parameters}.label_offset_support")),
            takes_nested_symbols=bool(stated("text_document.document_symbol.hierarchical_document_symbol_support")),
            takes_code_actions=bool(stated("text_document.code_action.code_action_literal_support")),
            takes_preferred_actions=bool(stated("text_document.code_action.is_preferred_support")),
            takes_versioned_edits=bool(stated("workspace.workspace_edit.document_changes")),
        )
