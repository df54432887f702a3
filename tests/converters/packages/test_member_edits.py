"""A job adds, renames and removes members while a package is rewritten."""

import io
import pickle
import random
import tracemalloc
import zipfile
from functools import partial

import pytest
from xxhash import xxh64_intdigest

from rigform.converters.core.recognition import package_of
from rigform.converters.core.scope import Context
from rigform.converters.packages.visit import CopyOf, Visit
from rigform.schemas.core.findings import DataError
from tests.packages import unwad, unzipped, wad, zipped


def rewritten(raw, names, additions):
    visit = Visit("mod", Context(), lambda member: None, pytest.fail, len(raw))
    visit.new_name, visit.additions = lambda name: names.get(name, name), lambda inside: additions.get(inside, {})
    return bytes(package_of(raw, visit.context.scope).rewrite(raw, visit, ""))


class Unseekable(io.BytesIO):
    def seek(self, *_):
        raise OSError


def streamed_zip64(members):
    with zipfile.ZipFile(buffer := Unseekable(), "w", zipfile.ZIP_DEFLATED) as package:
        for name, content in members.items():
            with package.open(name, "w", force_zip64=True) as stream:
                stream.write(content)
    return buffer.getvalue()


@pytest.mark.parametrize("is_zip64", [False, True])
def test_a_zips_members(is_zip64, monkeypatch):
    members = {"gone": b"1" * 99, "old": b"2" * 99, "kept": b"3", "META/Info.json": b"{}", "same": b"5"}
    with monkeypatch.context() as patch:
        patch.setattr(zipfile, "ZIP_FILECOUNT_LIMIT", 1)
        raw = streamed_zip64(members) if is_zip64 else None
    additions = {"": {"meta/info.json": b"[]", "added": b"4", "twin": CopyOf("gone"), "kept": CopyOf("old")}}
    new = rewritten(raw or zipped(members), {"gone": None, "old": "néw/name"}, additions)
    assert unzipped(io.BytesIO(new)) == {
        "META/Info.json": b"[]",
        "added": b"4",
        "twin": b"1" * 99,
        "same": b"5",
    } | dict.fromkeys(("néw/name", "kept"), b"2" * 99)


def test_the_members_of_a_wad_in_a_zip():
    inside = "WAD/a.wad.client"
    names = {f"{inside}/{1:016x}": None, f"{inside}/{2:016x}": f"{inside}/Assets/X.tex"}
    raw = zipped({inside: wad({1: b"one", 2: b"two", 3: b"three", 4: b"four"})})
    new = rewritten(raw, names, {inside: {"y.tex": b"added", f"{4:016x}.tex": b"replaced"}})
    members = unwad(unzipped(io.BytesIO(new))[inside])
    moved, added = xxh64_intdigest(b"assets/x.tex"), xxh64_intdigest(b"y.tex")
    assert list(members.items()) == sorted({3: b"three", 4: b"replaced", moved: b"two", added: b"added"}.items())


def test_a_copy_in_a_wad_shares_its_stored_bytes():
    raw = wad({1: b"one" * 99, 2: b"two"})
    new = rewritten(raw, {}, {"": {f"{0:016x}": CopyOf(f"{1:016x}")}})
    assert list(unwad(new).items()) == [(0, b"one" * 99), (1, b"one" * 99), (2, b"two")]
    assert len(new) == len(raw) + 32


@pytest.mark.parametrize(
    ("raw", "names"),
    [(zipped({"a": b"1", "b": b"2"}), {"a": "B"}), (wad({1: b"1", 2: b"2"}), {f"{1:016x}": f"{2:016x}"})],
    ids=["zip", "wad"],
)
def test_a_member_is_not_moved_onto_another(raw, names):
    with pytest.raises(DataError, match="two members would have this path"):
        rewritten(raw, names, {})


@pytest.mark.slow
@pytest.mark.parametrize("method", [zipfile.ZIP_STORED, zipfile.ZIP_DEFLATED])
@pytest.mark.parametrize("noise_bytes", [2**20, 2**16])
def test_a_large_wad_is_rewritten_without_a_copy_in_memory(method, noise_bytes):
    noise, inside = random.Random(0), "WAD/a.wad.client"
    members = {number: noise.randbytes(noise_bytes).ljust(2**20) for number in range(1, 9)}
    with zipfile.ZipFile(buffer := io.BytesIO(), "w", method, compresslevel=1) as package:
        package.writestr(inside, wad(members, kind=0))
    raw = buffer.getvalue()
    visit = Visit("mod", Context(), lambda member: None, pytest.fail, len(raw))
    visit.additions = lambda name: {f"{1:016x}": b"new"} if name else {}
    rewrite = partial(package_of(raw, visit.context.scope).rewrite, raw, visit, "")
    rewrite()  # It loads the code.
    tracemalloc.start()
    new, (_, peak) = rewrite(), tracemalloc.get_traced_memory()
    tracemalloc.stop()
    assert peak < 4 * 2**20
    assert len(new) < len(raw)
    assert unwad(unzipped(io.BytesIO(pickle.loads(pickle.dumps(new))))[inside]) == members | {1: b"new"}
