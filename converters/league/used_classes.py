"""The classes and types that some files use, for a schema of just those."""

import json
from dataclasses import dataclass

from rigform.converters.core.scope import Context, Scope
from rigform.converters.pipeline.inputs import find_inputs
from rigform.converters.pipeline.jobs.base import Job, Outcome
from rigform.converters.pipeline.plan import Plan
from rigform.converters.pipeline.task import run_task
from rigform.schemas.core.codes import NOTHING_FOUND
from rigform.schemas.core.document import Document
from rigform.schemas.core.findings import DataError, UsageError, usage_error
from rigform.schemas.league.document.shape import UsedClass
from rigform.schemas.league.kind import LeagueKind
from rigform.schemas.league.wire.hashing import name_hash
from rigform.schemas.league.wire.types import wire_type


@dataclass(frozen=True, kw_only=True)
class _Survey(Job):
    """A job whose text has a line of JSON for each class, with the types that the document states."""

    def process(self, document: Document) -> Outcome:
        if not isinstance(kind := self.scope.kind_of(document.kind), LeagueKind):
            return Outcome()
        objects = (found for found in kind.outline().objects(document) if found.type not in self.scope.registry.kinds)
        stated = [(found.type, found.values.get("$types", {})) for found in objects]
        stated += document.data.get("types", {}).items() if kind.name == "league-bin" else ()
        return Outcome(text="".join(dict.fromkeys(json.dumps(one) + "\n" for one in stated)))


def files_with_classes(scope: Scope) -> list[str]:
    return [item.path for item in find_inputs(list(scope.option("classes_from")), (), [])]


def used_classes(scope: Scope) -> dict[int, UsedClass]:
    """Find the classes that `--classes-from` uses. Raises RigformError."""
    specs, plan = list(scope.option("classes_from")), Plan(job=_Survey(context=Context(scope)))
    used: dict[int, UsedClass] = {}
    for item in find_inputs(specs, (), []):
        if (result := run_task(plan, item)).status:
            raise (DataError if result.status == 1 else UsageError)(result.findings)
        for name, types in map(json.loads, result.text.splitlines()):
            known = used.setdefault(name_hash(name), UsedClass(name, {})).types
            for key, spelling in types.items():
                known[key] = list(dict.fromkeys([*known.get(key, ()), wire_type(spelling)]))
    if not used:
        raise usage_error(NOTHING_FOUND, "there is no League object here to take classes from", file=specs[0])
    return used
