"""Completion in ritobin text."""

import re
from collections.abc import Iterator

from rigform.converters.operations.assist.assistant import PROBE, Assistant, Suggestion


class RitobinAssistant(Assistant):
    def suggest(self, offset: int) -> Iterator[Suggestion]:
        span = self.word_at(offset, r"\w")
        has_type = re.compile(r"[ \t]*:").match(self.text, span.end)
        for note in self.missing_fields(span, PROBE if has_type else f"{PROBE}: u8 = 0"):
            value = (
                f"{note.holds} {{}}" if note.type in ("embed", "pointer") and note.holds else "{}" * ("[" in note.type)
            )
            yield Suggestion(
                note.name, span, note.name if has_type else f"{note.name}: {note.type} = {value}", str(note)
            )
