"""Decide what renaming an id must change, or refuse it, before any file is touched."""

from collections.abc import Sequence

from rigform.converters.core.scope import Context
from rigform.converters.operations.references.index import Index
from rigform.converters.pipeline.cross_check import consulted
from rigform.converters.pipeline.inputs import Input
from rigform.converters.pipeline.jobs.links import LinksJob, RenameJob
from rigform.converters.pipeline.plan import Plan
from rigform.converters.pipeline.runner import results_of
from rigform.schemas.core.codes import BAD_SELECTOR, BAD_VALUE, DANGLING_REFERENCE, DUPLICATE_ID, NO_MATCH
from rigform.schemas.core.findings import DataError, data_error, did_you_mean, quote, usage_error
from rigform.schemas.core.references import Id, Place, Reference


def rename_job(context: Context, field: str, old: str, new: str, inputs: Sequence[Input]) -> RenameJob:
    """Read every input, and the files of `--with`. Raises RigformError."""
    references = context.scope.references()
    targets = list(dict.fromkeys(one.target for one in references if one.target))
    if not (named := [target for target in targets if str(target) == field]):
        known = f"those are {', '.join(map(str, targets))}" if targets else "no kind file (--kinds) has `references`"
        raise usage_error(BAD_SELECTOR, f"{quote(field)} is no field that a reference leads to; {known}")
    results = results_of(Plan(job=LinksJob(context=context)), inputs)
    others = consulted(context, results_of, results)
    if unread := [one for result in (*results, *others) for one in result.findings if one.severity == "error"]:
        raise DataError(unread)  # Such a file may hold the id.
    judged = [one for result in results for one in result.links]
    index = Index(references, judged, (one for result in others for one in result.links))
    target, value = _the_id(index, named, old)
    renamed = _like(value, new)
    places = _referring_to(target, references)
    for place in places:
        for links, _ in index.ids.get(place, {}).get(renamed, ()):
            message = f"{quote(renamed)} is already the {place.field} of this {place.type}, so nothing is renamed"
            raise data_error(DUPLICATE_ID, message, file=links.file)
    message = f"this has {quote(value)} too, and is not among the inputs, so nothing is renamed"
    if left_out := [
        DANGLING_REFERENCE.finding(message, file=links.file)
        for links in index.unjudged
        if any(site.value == value and links.place_of(site) in places for site in links.sites)
    ]:
        raise DataError(left_out)
    return RenameJob(context=context, places=tuple(places), old=value, new=renamed)


def _the_id(index: Index, targets: list[Place], text: str) -> tuple[Place, Id]:
    ids = [(target, one) for target in targets for one in index.ids[target]]
    owners = [(target, one, links) for target, one in ids if str(one) == text for links, _ in index.ids[target][one]]
    subject = f"{targets[0].type} has the {targets[0].field} {quote(text)}"
    if not owners:
        raise data_error(NO_MATCH, f"no {subject}{did_you_mean(text, (str(one) for _, one in ids))}")
    if owners[1:]:
        message = f"more than one {subject}, so no use of it tells which it means"
        raise DataError(DUPLICATE_ID.finding(message, file=links.file) for *_, links in owners)
    return owners[0][:2]


def _like(old: Id, text: str) -> Id:
    if not text:
        raise usage_error(BAD_VALUE, "an id cannot be empty")
    is_number = not isinstance(old, str) and text.removeprefix("-").isdecimal() and str(int(text[:30])) == text
    return int(text) if is_number else text


def _referring_to(target: Place, references: Sequence[Reference]) -> list[Place]:
    """A field that refers to the id may itself be what others refer to."""
    places = [target]
    for place in places:
        places += dict.fromkeys(one.source for one in references if one.target == place and one.source not in places)
    return places
