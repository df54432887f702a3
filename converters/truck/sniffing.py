"""How the family's texts are recognised. Every run asks this, so it imports none of their readers."""

import re

from rigform.converters.core.form import Confidence, Sample
from rigform.schemas.core.lazy import lazy
from rigform.schemas.truck.extensions import EXTENSIONS

_MAIN_BLOCK = r"(?im)^[ \t]*+(?:globals|nodes2?|beams)[ \t]*\r?$"
_SNIFFED_CHARACTERS = 2**16
_OWN_KEYS = {
    "addonpart": r"(?m)^[ \t]*+addonpart_[a-z]",
    "skin": r"(?im)^[ \t]*+replace(?:texture|material)[ \t]*=",
    "tuneup": r"(?im)^[ \t]*+(?:use_addonpart|forced_wheel_side|(?:force_remove|protected)_(?:prop|flexbody))[ \t]*=",
}
_SKIN_KEY = r"(?i)replace(?:texture|material)|\b(?:guid|preview|description|authorname)[ \t]*="
_has_block_keyword = lazy("rigform.converters.truck.text.reader:has_block_keyword")


def sniff_truck(sample: Sample) -> Confidence:
    if re.search(_MAIN_BLOCK, sample.text) or re.search(_MAIN_BLOCK, sample.whole_text[:_SNIFFED_CHARACTERS]):
        return Confidence.LIKELY
    is_worth_a_try = sample.is_named and (sample.context.kind == "truck" or _has_block_keyword(sample.text))
    return Confidence.GUESS if is_worth_a_try else Confidence.NO


def sniff_companion(kind: str, sample: Sample) -> Confidence:
    if sample.suffix == f".{kind}":
        # Other games have `.skin` files too.
        is_ours = kind != "skin" or ("{" in sample.whole_text and re.search(_SKIN_KEY, sample.whole_text))
        return Confidence.LIKELY if is_ours else Confidence.GUESS
    if sample.suffix not in EXTENSIONS and re.search(_OWN_KEYS[kind], sample.text):
        return Confidence.LIKELY
    return Confidence.GUESS if sample.is_named and sample.context.kind == kind else Confidence.NO
