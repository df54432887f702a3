"""What a rewritten package keeps, members that cannot be read, and what mod managers refuse."""

import io
import json
import struct
import zipfile
from pathlib import Path

import pytest
import xxhash
import zstandard

from rigform.converters import dumps, loads, migrate
from tests.commands.test_packages import CRANE, OLD_BIN, TEXTURE, TIPPER, unwad, unzipped, with_field
from tests.packages import member_info, wad, zipped
from tests.support import LFS_POINTER, ROOT, run

CASES = ROOT / "tests/cases"
INFO = {"META/info.json": json.dumps(dict.fromkeys(["Name", "Author", "Version", "Description"], "a"))}
NEW_BIN = dumps(migrate(loads(OLD_BIN), "latest").document)
NEW_TIPPER = dumps(migrate(loads(TIPPER), "latest").document)
WRONG_BIN = dumps(loads('"A" = DynamicsJointTreeGroupData { tag: u8 = 1 }'), "bin")


@pytest.fixture(autouse=True)
def _in_an_empty_folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)


def saved(content, name="a.zip"):
    Path(name).write_bytes(content)
    return name


def found(path, *flags):
    """Without the warning that other classes need the history."""
    findings = run("validate", path, "--report", "json", *flags).findings
    return [(finding["code"], finding["severity"]) for finding in findings if finding["code"] != "not-checked"]


def migrated(path):
    assert run("migrate", path, "--to-version", "latest", "-o", "new.zip").status == 0
    return Path("new.zip").read_bytes()


def test_a_name_keeps_its_bytes_whether_or_not_the_member_changes():
    assert migrated(CASES / "latin1-member.zip").count(b"r\xe4d.mesh") == 2
    raw = migrated(saved(zipped({"rXd.trailer": TIPPER, "é.png": b"x"}).replace(b"rXd", b"r\xe4d")))
    assert (raw.count(b"r\xe4d.trailer"), unzipped("new.zip")) == (2, {"rΣd.trailer": NEW_TIPPER, "é.png": b"x"})


@pytest.mark.parametrize("encoding", ["latin-1", "utf-8"])
def test_an_asset_is_looked_up_by_the_bytes_of_its_name(encoding):
    name = "räd.mesh".encode(encoding)
    stand_in = "X" * len(name)
    raw = zipped({"a.fixed": CRANE.replace(b"beacon.mesh", name), stand_in: b"x"})
    assert ("missing-asset", "warning") in found(saved(raw))
    assert ("missing-asset", "warning") not in found(saved(raw.replace(stand_in.encode(), name)))


class Unseekable(io.BytesIO):
    def seek(self, *arguments):
        raise OSError


@pytest.mark.parametrize("method", [zipfile.ZIP_STORED, zipfile.ZIP_DEFLATED])
@pytest.mark.parametrize("stream", [io.BytesIO, Unseekable])
@pytest.mark.parametrize("is_zip64", [False, True])
def test_all_else_in_a_zip_keeps_its_bytes(method, stream, is_zip64, monkeypatch):
    buffer, prefix = stream(), b"PK\3\4 and what no list names"
    with monkeypatch.context() as patch, zipfile.ZipFile(buffer, "w") as package:
        patch.setattr(zipfile, "ZIP64_LIMIT", 10 if is_zip64 else zipfile.ZIP64_LIMIT)
        package.comment = b"about \xe4"
        for name, content in {"a.trailer": TIPPER, "b.png": TEXTURE, "c.trailer": TIPPER, "d\\e.txt": b"e"}.items():
            info = member_info(name)
            info.extra, info.comment, info.external_attr = b"UT\5\0\1abcd", b"note", 0o100600 << 16
            package.writestr(info, content, method, compresslevel=1)
    old = prefix + buffer.getvalue().replace(struct.pack("<I", zipfile.crc32(TEXTURE)), b"bad!")
    new = migrated(saved(old))
    before, after = (zipfile.ZipFile(io.BytesIO(raw)) for raw in (old, new))
    assert (new.startswith(prefix), after.comment) == (True, before.comment)
    assert [after.read(after.infolist()[index]) for index in (0, 2, 3)] == [NEW_TIPPER, NEW_TIPPER, b"e"]
    assert old[before.getinfo("b.png").header_offset : before.getinfo("c.trailer").header_offset] in new
    for one, other in zip(before.infolist(), after.infolist(), strict=True):
        kept = ("orig_filename", "date_time", "comment", "external_attr", "compress_type", "create_system")
        assert [getattr(one, field) for field in kept] == [getattr(other, field) for field in kept]
        assert other.extra.endswith(b"UT\5\0\1abcd")


def test_a_member_with_a_raw_piece_is_read():
    assert run("convert", CASES / "raw-subchunk.wad.client", "-o", "out", "--to", "ritobin").status == 0
    assert "ASSETS/Dummy/dummy.skn" in next(Path("out").iterdir()).read_text()


def in_pieces(content, raw_pieces, *, first=0, minor=4, has_table=True):
    parts = [content[:9], content[9:20], content[20:]]
    stored = [part if index in raw_pieces else zstandard.compress(part) for index, part in enumerate(parts)]
    table = bytes(16 * first) + b"".join(
        struct.pack("<IIQ", len(packed), len(part), 0) for packed, part in zip(stored, parts, strict=True)
    )
    raw = bytearray(wad({1: b"".join(stored), 2: bytes(range(64)), 3: table if has_table else b"x"}, kind=0))
    struct.pack_into("<IBBH", raw, 272 + 16, len(content), 0x34, first >> 16 if minor == 4 else 1, first & 0xFFFF)
    raw[3] = minor
    return bytes(raw)


@pytest.mark.parametrize("raw_pieces", [(), (0,), (1,), (2,), (0, 2), (0, 1, 2)])
@pytest.mark.parametrize(("first", "minor"), [(0, 4), (70000, 4), (5, 3)])
def test_any_piece_may_be_raw(raw_pieces, first, minor):
    assert found(saved(in_pieces(WRONG_BIN, raw_pieces, first=first, minor=minor))) == [("wrong-wire-type", "error")]
    assert unwad(migrated(saved(in_pieces(OLD_BIN, raw_pieces, first=first, minor=minor))))[1] == NEW_BIN


def test_without_their_table_pieces_are_read_as_mod_managers_do_or_are_an_error():
    assert found(saved(in_pieces(WRONG_BIN, (0,), has_table=False))) == [("wrong-wire-type", "error")]
    assert found(saved(in_pieces(WRONG_BIN, (1,), has_table=False))) == [("bad-package", "error")]


@pytest.mark.parametrize(
    "package",
    [
        with_field(zipped({"a.png": TEXTURE, "b.bin": WRONG_BIN}), 8, 1),
        with_field(zipped({"a.png": TEXTURE, "b.bin": WRONG_BIN}), 10, zipfile.ZIP_LZMA),
        with_field(zipped({"a.trailer": TIPPER, "b.bin": WRONG_BIN}), 25, 1),
        with_field(zipped({"a.trailer": TIPPER, "b.bin": WRONG_BIN}), 21, 1),
        zipped({"a.wad.client": wad({1: OLD_BIN})[:100], "b.bin": WRONG_BIN}),
        wad({1: WRONG_BIN, 2: TEXTURE})[:-5],
    ],
    ids=["encrypted", "lzma", "size under-declared", "stream cut", "inner WAD cut", "WAD cut"],
)
def test_an_unreadable_member_is_an_error_and_hides_no_other(package):
    assert sorted(found(saved(package))) == [("bad-package", "error"), ("wrong-wire-type", "error")]


@pytest.mark.parametrize(
    ("name", "content", "cause"),
    [
        ("a.bin", b"", "empty"),
        ("a.bin", LFS_POINTER, "Git LFS"),
        ("a.wad.client", bytes(500), "zeros"),
        ("a.wad.client", b"RW\2\0" + bytes(99), "version 3"),
        ("inner.zip", zipped({"a.trailer": TIPPER}), "inside a package"),
    ],
)
def test_a_member_that_is_ours_by_its_name_alone_is_warned_of(name, content, cause):
    saved(zipped({name: content, "b.wad.client/": b"", "c.trailer": TIPPER}))
    result = run("migrate", "a.zip", "--to-version", "latest", "-o", "b.zip")
    (line,) = (line for line in result.stderr.splitlines() if "member-skipped" in line)
    assert (result.status, f"a.zip/{name}" in line, cause in line) == (0, True, True)


@pytest.mark.parametrize(
    ("name", "code"),
    [
        ("no-info.fantome", "bad-mod-info"),
        ("path-twice.wad.client", "repeated-member"),
        ("unsorted.wad.client", "unsorted-members"),
        ("text-as-bin.fantome", "text-as-bin"),
    ],
)
def test_what_would_be_refused_fails_validation_and_can_still_be_migrated(name, code):
    assert (code, "error") in found(CASES / name)
    migrated(CASES / name)


def test_a_size_that_is_over_declared_is_read_with_a_warning():
    path = CASES / "size-over-declared.fantome"
    assert ("wrong-size", "warning") in found(path, "--for-version", "16.13")
    assert run("convert", path, "-o", "out", "--to", "json").status == 0
    assert Path("out/WAD/B.wad.client/data/x.bin.json").is_file()


PACKED, TEXT = wad({1: NEW_BIN}), dumps(loads(NEW_BIN), "ritobin")
AT_A_PATH = wad({xxhash.xxh64_intdigest(b"data/a.tex"): TEXTURE})


@pytest.mark.parametrize(
    ("members", "expected"),
    [
        ({"wad/A.wad.client": PACKED, "WAD/B.wad.client/a.py": TEXT, "RAW/b.bin": NEW_BIN}, None),
        ({"META/info.json": b"\xef\xbb\xbf" + INFO["META/info.json"].encode(), "WAD/A.wad.client": PACKED}, None),
        ({"WAD/A.wad.client": PACKED, "WAD/B.wad.client": wad({1: NEW_BIN}, kind=0)}, None),
        ({"META/info.json": b"{", "WAD/A.wad.client": PACKED}, ("bad-mod-info", "warning")),
        ({"META/info.json": b'{"Name": "a"}', "WAD/A.wad.client": PACKED}, ("bad-mod-info", "warning")),
        ({"A.wad.client": PACKED}, ("member-ignored", "warning")),
        ({"WAD/A.wad": PACKED}, ("member-ignored", "warning")),
        ({"WAD/data/a.bin": NEW_BIN}, ("member-ignored", "warning")),
        ({"WAD\\A.wad.client": PACKED}, ("member-ignored", "warning")),
        ({"RAW/../a.bin": NEW_BIN}, ("bad-member-name", "error")),
        ({"RAW/a.bin": NEW_BIN, "RAW/A.bin": NEW_BIN}, ("repeated-member", "warning")),
        ({"WAD/A.wad.client": PACKED, "WAD/A.wad.client/a.tex": TEXTURE}, ("repeated-member", "error")),
        ({"WAD/A.wad.client": AT_A_PATH, "RAW/Data/a.tex": TEXTURE[::-1]}, ("conflicting-members", "warning")),
        ({"WAD/A.wad.client": wad({1: TEXT})}, ("text-as-bin", "warning")),
        ({"WAD/A.wad.client": wad({1: NEW_BIN, 2: TEXTURE}, kind=0)[:-1] + b"!"}, ("bad-checksum", "warning")),
    ],
)
def test_what_mod_managers_refuse_or_ignore(members, expected):
    assert found(saved(zipped(INFO | members))) == [expected] * bool(expected)


def test_a_mod_that_was_zipped_with_its_folder_is_told_so():
    saved(zipped({f"Mod/{name}": content for name, content in (INFO | {"RAW/a.bin": NEW_BIN}).items()}))
    assert "and not the folder" in run("validate", "a.zip").text
