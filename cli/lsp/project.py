"""The ids in the files around an open one, as they are on disk."""

import os
from collections.abc import Sequence
from contextlib import suppress

from rigform.converters.core.scope import Context, Scope
from rigform.converters.operations.references.index import Index
from rigform.converters.pipeline.cross_check import consulted
from rigform.converters.pipeline.inputs import Input
from rigform.converters.pipeline.plan import Plan, Result
from rigform.converters.pipeline.task import run_task
from rigform.schemas.core.references import Links


class Project:
    """A file is read again only when it has changed, or a kind file has."""

    def __init__(self, scope: Scope, root: str | None) -> None:
        """The files are those of the option `with`, or else those below the folder that the editor has open."""
        self.scope = scope if scope.option("with_") or not root else scope.with_options(with_=[root])
        self._known: dict[object, Result] = {}

    def index_with(self, links: Links) -> Index:
        """Index the project, with an open file's links in place of what is saved of it."""
        others = (one for result in consulted(Context(self.scope), self._read) for one in result.links)
        return Index(self.scope.references(), [links], others)

    def _read(self, plan: Plan, inputs: Sequence[Input]) -> list[Result]:
        kinds, results = tuple(self.scope.fingerprint()), {}
        for item in inputs:
            with suppress(OSError):
                status = os.stat(item.path)  # noqa: PTH116
                key = item.path, status.st_mtime_ns, status.st_size, kinds
                results[key] = self._known.get(key) or run_task(plan, item)
        self._known = dict(results.items())
        return list(results.values())
