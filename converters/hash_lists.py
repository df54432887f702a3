"""The community's hash lists, which give the names behind League's hashes."""

import re
from collections.abc import Iterable
from functools import lru_cache
from pathlib import Path

from rigform.converters.forms import ReadOptions
from rigform.converters.forms.text import split_byte_order_mark
from rigform.schemas.document import Document
from rigform.schemas.findings import usage_error
from rigform.schemas.league.hashing import NAME
from rigform.schemas.league.names import Names, NameSource, Role, built_in_names, respell_tree
from rigform.schemas.league.packing import repack
from rigform.schemas.league.unpacking import sound_tree

_LIST_NAME = re.compile(r"hashes\.(\w+)\.txt(?:\.(\d+))?", re.IGNORECASE)


def names_for(options: ReadOptions) -> Names:
    if not options.names:
        return Names()
    lists: list[NameSource] = [HashLists(Path(options.hashes))] if options.hashes else []
    return Names([*lists, built_in_names])


def respell_document(document: Document, options: ReadOptions) -> None:
    tree = sound_tree(document)
    respell_tree(tree, names_for(options).respell)
    repack(document, tree, use_names=options.names)


class HashLists:
    """A folder of lists. Each is read when a hash of its kind first needs a name."""

    def __init__(self, folder: Path) -> None:
        try:
            matches = [(_LIST_NAME.fullmatch(path.name), path) for path in folder.iterdir()]
        except OSError as error:
            raise usage_error("cannot-read", f"cannot read: {error.strerror}", file=str(folder)) from error
        parts = sorted((match[1].lower(), int(match[2] or -1), path) for match, path in matches if match)
        self._files = {role: tuple(path for word, _, path in parts if word == role.value) for role in Role}
        self._tables: dict[Role, dict[int, list[str]]] = {}

    def __call__(self, role: Role, number: int) -> Iterable[str]:
        # A name is often on another list than that of the role that it has here.
        for listed in dict.fromkeys([role, *(other for other in Role if other.hasher is role.hasher is NAME)]):
            if listed not in self._tables:
                files = self._files[listed]
                self._tables[listed] = _read_list(files, tuple(path.stat().st_mtime_ns for path in files))
            yield from self._tables[listed].get(number, ())


@lru_cache(maxsize=len(Role))
def _read_list(parts: tuple[Path, ...], change_times: tuple[int, ...]) -> dict[int, list[str]]:
    try:
        encoding, _, content = split_byte_order_mark(b"\n".join(part.read_bytes() for part in parts))
    except OSError as error:
        raise usage_error("cannot-read", f"cannot read: {error.strerror}", file=error.filename) from error
    table: dict[int, list[str]] = {}
    for digits, name in re.findall(r"(?m)^([0-9a-fA-F]{1,16}) ?([^\r\n]*)", content.decode(encoding, errors="replace")):
        table.setdefault(int(digits, 16), []).append(name)
    return table
