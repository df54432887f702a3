"""Each skin's skeleton, and each parameter of each dynamics group, plotted from root to tip."""

import math

from rigform.converters.core.scope import Scope
from rigform.converters.league.rig.picture import draw_skin
from rigform.converters.league.rig.skins import Rigs
from rigform.converters.operations.canvas import FAINT, MARGIN, RULE, WIDTH, Canvas, Point
from rigform.schemas.core.codes import WRONG_KIND
from rigform.schemas.core.document import Document, locate
from rigform.schemas.core.findings import DataError, Finding
from rigform.schemas.league.catalogue.dynamics import CHAIN_PROPERTIES, GROUP, Parameter
from rigform.schemas.league.document.curves import Profile, parameters_in_use, setting
from rigform.schemas.league.document.structure import Checked, sound
from rigform.schemas.league.document.walk import Object
from rigform.schemas.league.kind import LeagueKind

_COLUMNS, _GAP, _HEIGHT = 3, 14, 150
_PANEL_WIDTH = (WIDTH - 2 * MARGIN - (_COLUMNS - 1) * _GAP) / _COLUMNS
_SET, _FAULT = "#0072b2", "#d7191c"


def export(document: Document, scope: Scope) -> tuple[str, list[Finding]]:
    checked = sound(document) if isinstance(scope.kind_of(document.kind), LeagueKind) else None
    rigs = Rigs(checked, scope) if checked else None
    skins = [skin for skin in (rigs.skins if rigs else ()) if skin.outer is None or skin.of_class(GROUP)]
    findings = locate(document, rigs.findings if rigs else ())
    chains = _chains_in(checked) if checked else []
    if not (chains or any(skin.skeleton for skin in skins)):
        nothing = WRONG_KIND.finding("this holds no dynamics group to draw, and no skin whose skeleton is at hand")
        raise DataError([*findings, *locate(document, [nothing])])
    canvas, top = Canvas("Dynamics chains"), 8.0
    for skin in skins:
        if skin.skeleton:
            top = draw_skin(canvas, top, skin, skin.skeleton, with_labels=scope.option("labels"))
    for label, chain in chains:
        canvas.text((MARGIN, top + 28), label, size=18, longest=80, font_weight="bold")
        parameters = parameters_in_use(chain)
        for index, parameter in enumerate(parameters):
            row, column = divmod(index, _COLUMNS)
            corner = MARGIN + column * (_PANEL_WIDTH + _GAP), top + 44 + row * (_HEIGHT + _GAP)
            _plot(canvas, corner, parameter, Profile.of(chain, parameter))
        top += 44 + math.ceil(len(parameters) / _COLUMNS) * (_HEIGHT + _GAP)
    return canvas.finish(top + 10), findings


def _chains_in(checked: Checked) -> list[tuple[str, Object | None]]:
    walker, groups = checked.walker, checked.census.of_classes([GROUP])
    if walker.root and walker.root.class_hash == CHAIN_PROPERTIES:
        return [("Chain properties", walker.root)]
    return [(_label(group), setting(group, "ChainProperties")) for group in groups]


def _label(group: Object) -> str:
    roots = [setting(tree, "RootJointName") for tree in setting(group, "JointTrees")]
    return ": ".join(filter(None, [setting(group, "tag", None), ", ".join(roots)])) or "Group without trees"


def _plot(canvas: Canvas, corner: Point, parameter: Parameter, profile: Profile) -> None:
    places = profile.sample_positions()
    samples = profile.sample(places)
    is_default = set(samples) == {parameter.default}
    left, right, top, bottom = corner[0] + 46, corner[0] + _PANEL_WIDTH - 16, corner[1] + 38, corner[1] + _HEIGHT - 28
    canvas.panel(corner, _PANEL_WIDTH, _HEIGHT)
    canvas.text((corner[0] + 12, corner[1] + 21), parameter.name, font_weight="bold")
    if not profile.is_sound or not all(map(math.isfinite, samples)):
        canvas.text((left, (top + bottom) / 2), "cannot be plotted; see validate", colour=_FAULT)
        return
    course = f"{samples[0]:.4g}" if len(set(samples)) == 1 else f"{samples[0]:.4g} to {samples[-1]:.4g}"
    canvas.text((right, corner[1] + 21), course + " (default)" * is_default, size=12, colour=FAINT, text_anchor="end")
    low, high = min(0.0, *samples), max(1.0, parameter.default, *samples)
    for value, height in ((low, bottom), (high, top)):
        canvas.lines([[(left, height), (right, height)]], RULE)
        canvas.text((left - 6, height + 4), f"{value:.3g}", size=11, colour=FAINT, text_anchor="end")
    canvas.text((left, bottom + 18), "root", size=11, colour=FAINT)
    canvas.text((right, bottom + 18), "tip", size=11, colour=FAINT, text_anchor="end")
    points = [
        (left + (right - left) * place, bottom - (bottom - top) * (sample - low) / (high - low))
        for place, sample in zip(places, samples, strict=True)
    ]
    canvas.lines([points], FAINT if is_default else _SET, 1.5 if is_default else 2.5, stroke_linejoin="round")
