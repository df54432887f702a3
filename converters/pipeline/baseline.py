"""The findings that a project has accepted. Each is known by its file, its code and its text, so lines may move."""

import json
import os
from collections import Counter
from collections.abc import Iterable
from dataclasses import dataclass, field
from pathlib import Path
from typing import Literal

from pydantic import BaseModel, ValidationError

from rigform.converters.core.system.files import read_file
from rigform.converters.core.system.platforms import path_from
from rigform.converters.core.system.safe_write import write_file
from rigform.schemas.core.codes import BAD_CALL
from rigform.schemas.core.findings import Finding, usage_error

Key = tuple[str, str, str]


class _Entry(BaseModel):
    file: str
    code: str
    at: str
    count: int


class _File(BaseModel):
    rigform_baseline: Literal[1]
    findings: list[_Entry]


@dataclass(frozen=True)
class Baseline:
    folder: Path
    """That of its file. Paths are relative to it, so that it works in any checkout."""
    counts: Counter[Key] = field(default_factory=Counter, hash=False)

    def content(self) -> bytes:
        """A finding to a line, so that changes can be reviewed."""
        entries = (
            dict(zip(_Entry.model_fields, (*key, count), strict=True)) for key, count in sorted(self.counts.items())
        )
        lines = ",".join(f"\n  {json.dumps(entry)}" for entry in entries)
        return f'{{"rigform_baseline": 1, "findings": [{lines}\n]}}\n'.encode()

    def new_among(self, findings: Iterable[Finding]) -> list[Finding]:
        """Keep the findings that are new. One that has come to stand for more places is new."""
        used: Counter[Key] = Counter()
        new = []
        for finding in findings:
            used[key := self.key_of(finding)] += finding.count
            new += [finding] * (used[key] > self.counts[key])
        return new

    def key_of(self, finding: Finding) -> Key:
        file = path_from(self.folder, os.path.realpath(finding.file or "."))
        # Without blanks, so that `fmt` does not change it.
        text = "".join(finding.excerpt.split()) if finding.excerpt else finding.label or finding.message
        return ascii(file)[1:-1], finding.code, ascii(text)[1:-1]


def load_baseline(path: Path) -> Baseline:
    try:
        entries = _File.model_validate_json(read_file(path).decode("utf-8-sig", errors="replace")).findings
    except ValidationError as error:
        message = f"this is not a baseline ({error.errors()[0]['msg']}); make one with --write-baseline"
        raise usage_error(BAD_CALL, message, file=str(path)) from None
    return Baseline(path.parent.resolve(), Counter({(one.file, one.code, one.at): one.count for one in entries}))


def write_baseline(findings: Iterable[Finding], path: Path) -> None:
    baseline = Baseline(path.parent.resolve())
    for finding in findings:
        baseline.counts[baseline.key_of(finding)] += finding.count
    write_file(path, baseline.content())
