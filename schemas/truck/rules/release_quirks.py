"""Report the quirks of the release that was asked for."""

from collections.abc import Iterator

from rigform.schemas.truck import codes
from rigform.schemas.truck.quirks import QUIRKS, Harm
from rigform.schemas.truck.replay import Replay
from rigform.schemas.truck.rules.faults import Fault


def check(replay: Replay, release: str) -> Iterator[Fault]:
    for quirk in (quirk for quirk in QUIRKS if release in quirk.releases or quirk.concerns_all):
        rule = codes.CRASHES_RELEASE if quirk.harm is Harm.CRASH else codes.RELEASE_DEPENDENT
        is_harmless = quirk.harm is Harm.NONE and not quirk.concerns_all
        for case in quirk.cases(replay):
            yield Fault(rule, case.line, quirk.describe(), case.field, severity="note" if is_harmless else None)
