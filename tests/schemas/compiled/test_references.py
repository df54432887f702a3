"""Another thread may change a document whenever C asks Python something. What C is reading must outlive that."""

import gc
import sys
import weakref

import pytest

from rigform.schemas.core.memo import Memo
from rigform.schemas.league.wire.types import packed_type, wire_type

extension = pytest.importorskip("rigform.schemas.compiled.extension")


def held_during(job, parts):
    """For each part, whether C had a reference of its own at the last question."""
    counts = []

    def note():
        counts.append([sys.getrefcount(part) for part in parts])

    note()
    job(note)
    return [now > before for before, now in zip(counts[0], counts[-1], strict=True)]


def entry_and_parts():
    name, inner = "".join(["Na", "me"]), {"$class": "A", "last": [0.5, 1e-9]}
    pairs = [{"key": 1, "value": inner}]
    return {"$name": name, "$class": "A", "pairs": pairs}, [pairs, inner, inner["last"], pairs[0], name]


def encoded(entry, on_key=lambda: None):
    def plan(key):
        on_key()
        return b"", packed_type(wire_type("vec2" if key == "last" else "map[u8,embed]"))

    return extension.encode_entry(entry, 1, extension.new_cache(), {"A": (b"", None, Memo(plan))}, None, {})


def test_the_encoder_holds_what_it_is_in():
    entry, parts = entry_and_parts()
    assert held_during(lambda note: encoded(entry, note), parts) == [True] * 5


def test_the_encoder_declines_an_object_that_no_longer_has_its_count():
    entry, _ = entry_and_parts()
    assert encoded(entry)
    entry["last"] = [0.0, 0.0]
    assert encoded(entry, lambda: entry.pop("last", None)) is None


def test_the_census_holds_what_it_is_in():
    entry, parts = entry_and_parts()

    def count(note):
        def plan(key):
            note()
            return (bytearray(), packed_type(wire_type("map[u8,embed]")), classes) if key == "pairs" else bytearray()

        classes = {"A": (bytearray(), None, Memo(plan))}
        assert len(extension.take_census([entry], extension.new_cache(), classes, None, [], [], [])) == 48

    assert held_during(count, parts[:3]) == [True] * 3


def test_a_cache_that_its_memos_refer_to_is_collected():
    memo = type("Owner", (dict,), {})(b=(b"", packed_type(wire_type("u8"))))
    memo.cache, is_alive = extension.new_cache(), weakref.ref(memo)
    assert extension.encode_entry(
        {"$name": "a", "$class": "A", "b": 1}, 1, memo.cache, {"A": (b"", None, memo)}, None, {}
    )
    del memo
    gc.collect()
    assert is_alive() is None
