"""Each companion's grammar, by the name of its kind."""

from rigform.schemas.truck.companions.grammar import Grammar
from rigform.schemas.truck.companions.parts import ADDONPART
from rigform.schemas.truck.companions.records import SKIN, TUNEUP

GRAMMARS: dict[str, Grammar] = {grammar.name: grammar for grammar in (ADDONPART, SKIN, TUNEUP)}
