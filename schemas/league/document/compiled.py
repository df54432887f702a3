"""Hand a bin's entries to the compiled encoder, which takes those that are sound and have their usual spelling."""

from collections.abc import Callable, Mapping
from functools import lru_cache, partial
from typing import Any

from rigform.schemas import compiled
from rigform.schemas.core.memo import Memo
from rigform.schemas.league.catalogue.dynamics import BUILT_IN
from rigform.schemas.league.wire.encoding import Encoding
from rigform.schemas.league.wire.hashing import NAME, PATH, name_hash
from rigform.schemas.league.wire.types import WireType, packed_type

_Plan = tuple[bytes, int]
"""The start of a property, and its type."""


def entry_encoder(table: Mapping[int, Mapping[int, WireType]], encoding: Encoding) -> Callable[[Any], bytes | None]:
    """The encoder gives None for an entry that it leaves to Python."""

    def plan_class(name: Any) -> tuple[bytes, None, Memo[Any, _Plan | None]] | None:
        number = _number_of(name)
        if not number or name == "null" or (number in BUILT_IN.classes and name != BUILT_IN.class_name(number)):
            return None
        spellings = {key: history.spelling for key, history in BUILT_IN.properties(number, None).items()}
        return encoding.class_start(name), None, Memo(partial(plan_property, table.get(number, {}), spellings))

    def plan_property(types: Mapping[int, WireType], spellings: dict[int, str], key: Any) -> _Plan | None:
        """A class gets one spelling of each key, so that no object can have a property twice."""
        value_type = types.get(number := _number_of(key))
        if value_type and number and spellings.setdefault(number, key) == key and (packed := packed_type(value_type)):
            return encoding.start(key, value_type), packed
        return None

    if not compiled.codecs:
        return lambda entry: None
    encode, arguments = (
        compiled.codecs.encode_entry,
        (encoding.compiled_form, compiled.codecs.new_cache(), Memo(plan_class), PATH.of_name, encoding.floats),
    )
    return lambda entry: encode(entry, *arguments)


@lru_cache(2**14)
def _number_of(name: Any) -> int:
    """The hash of a class or a key. 0 unless that has its usual spelling."""
    number = name_hash(name) if type(name) is str and name.isascii() else 0
    return number if number and (name.isidentifier() or (name == NAME.hex(number) and not number >> 32)) else 0
