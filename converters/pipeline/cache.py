"""Remember what became of each input, so that an unchanged one is not done again."""

import json
from dataclasses import asdict, replace
from pathlib import Path
from typing import Any

from rigform.converters.pipeline.inputs import Input
from rigform.converters.pipeline.task import CALL_AT_FAULT, Plan, Result, digest
from rigform.converters.safe_write import write_file
from rigform.schemas.findings import Finding
from rigform.schemas.release import VERSION


class Cache:
    """One file for each combination of rigform's version, the options and the data files."""

    def __init__(self, folder: Path, plan: Plan) -> None:
        identity = repr((VERSION, replace(plan, check=False, show_diff=False), plan.job.data_fingerprint()))
        self._path = folder / f"{digest(identity.encode(errors='backslashreplace'))}.json"
        self._is_dirty = False
        try:
            self._entries: dict[str, Any] = dict(json.loads(self._path.read_bytes()))
        except (OSError, ValueError, TypeError):
            self._entries = {}

    def recall(self, item: Input) -> Result | None:
        """The earlier result, if the input and each output still have the content that they had."""
        try:
            entry = self._entries[_key(item)]
            for path, remembered in entry["witnesses"].items():
                with open(path, "rb", buffering=0) as stream:  # noqa: PTH123
                    if digest(stream.read()) != remembered:
                        return None
            findings = list(map(_finding_from, entry["findings"]))
            return Result(
                item.path, findings, entry["status"], entry["outputs"], is_cached=True, hashed_names=entry["names"]
            )
        except (OSError, KeyError, TypeError, AttributeError):
            return None

    def remember(self, item: Input, result: Result) -> None:
        if result.witnesses and result.status != CALL_AT_FAULT and result.product is None:
            findings = [
                {key: value for key, value in asdict(found).items() if value not in (None, ())}
                for found in result.findings
            ]
            self._entries[_key(item)] = {
                "witnesses": result.witnesses,
                "findings": findings,
                "status": result.status,
                "outputs": result.outputs,
                "names": result.hashed_names,
            }
            self._is_dirty = True

    def save(self) -> None:
        if self._is_dirty:
            write_file(self._path, json.dumps(self._entries).encode())


def _finding_from(stored: dict[str, Any]) -> Finding:
    fields: dict[str, Any] = {key: tuple(value) if isinstance(value, list) else value for key, value in stored.items()}
    return Finding(**fields)


def _key(item: Input) -> str:
    return f"{item.path}\n{item.relative}"
