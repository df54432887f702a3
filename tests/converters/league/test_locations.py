"""The fingerprint of the class history and the hash lists."""

import os
import time
from pathlib import Path

import pytest

from rigform.converters.league.data import locations


def test_a_change_that_keeps_the_size_and_the_time_is_noticed(tmp_path):
    (file := tmp_path / "a").write_bytes(b"one")
    first, status = locations.fingerprint([file]), file.stat()
    file.write_bytes(b"two")
    os.utime(file, ns=(status.st_atime_ns, status.st_mtime_ns))
    assert locations.fingerprint([file]) != first


def test_a_settled_file_is_read_once_until_another_takes_its_place(tmp_path, monkeypatch):
    monkeypatch.setattr(time, "time_ns", lambda: 2**62)
    (file := tmp_path / "a").write_bytes(b"one")
    (other := tmp_path / "b").write_bytes(b"two")
    os.utime(other, ns=(file.stat().st_atime_ns, file.stat().st_mtime_ns))
    first = locations.fingerprint([file])
    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(Path, "read_bytes", None)
        assert locations.fingerprint([file]) == first
    other.replace(file)
    assert locations.fingerprint([file]) != first
