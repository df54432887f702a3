"""A file that changes at the last moment is neither replaced nor deleted."""

from pathlib import Path

from rigform.converters.core.system import safe_write
from rigform.converters.core.system.digests import digest, file_digest
from tests.support import refusal, tree, write


def test_a_save_while_the_file_is_being_checked_is_seen(monkeypatch):
    def digest_and_then_save(path):
        found = file_digest(path)
        write({"a": b"the editor's"})
        return found

    write({"a": b"old"})
    monkeypatch.setattr(safe_write, "file_digest", digest_and_then_save)
    fault = refusal(safe_write.write_file, Path("a"), b"new", expected=digest(b"old"))
    assert (fault.code, tree(".")) == ("changed-meanwhile", {"a": b"the editor's"})


def test_a_file_that_has_changed_is_not_deleted():
    write({"a": b"changed"})
    with safe_write.Removal(Path("a"), digest(b"old"), Path()) as removal:
        fault = refusal(removal.commit)
    assert (fault.code, tree(".")) == ("changed-meanwhile", {"a": b"changed"})
