"""The community's hash lists, which give the names behind League's hashes."""

import io
import os
import re
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from functools import cache, lru_cache, partial
from itertools import chain
from pathlib import Path
from typing import TYPE_CHECKING

from rigform.converters.core.scope import Context, Scope
from rigform.converters.core.system.text import split_byte_order_mark
from rigform.converters.league.data import catalogue_for
from rigform.converters.league.data.locations import LIST_NAME, cannot_read, fingerprint, hash_list_files
from rigform.converters.league.mod_index import ModIndex, own_names
from rigform.schemas.core.contents import Contents
from rigform.schemas.core.findings import usage_error
from rigform.schemas.core.lazy import lazy
from rigform.schemas.league import codes
from rigform.schemas.league.catalogue.classes import Catalogue
from rigform.schemas.league.catalogue.dynamics import BUILT_IN
from rigform.schemas.league.catalogue.names import Names, NameSource, Role, built_in_names

if TYPE_CHECKING:
    from rigform.converters.league.data.index import Index, Row

_open_index = lazy("rigform.converters.league.data.index:Index")
_model_files = lazy("rigform.converters.league.rig.files:ModelFiles")
LIST_LINE = re.compile(r"([0-9a-fA-F]{1,16})(?: ([^\r\n]*))?\r?\n?")
_SECTIONS = {role.value: number for number, role in enumerate(Role)}


def names_for(
    scope: Scope, contents: Contents | None = None, raw: bytes | None = None, *, reads_bins: bool = True
) -> Names:
    """The names of the lists, then of the document's mod, then the strings of the bin `raw` and of the mod's others."""
    if scope.option("no_names"):
        return Names()
    sources: list[NameSource] = []
    if files := hash_list_files(scope.option("hashes")):
        sources.append(HashLists(files))
    if (catalogue := catalogue_for(scope)) is not BUILT_IN:
        sources.append(lambda role, number: catalogue.names(number) if role in (Role.CLASS, Role.PROPERTY) else ())
    mod = contents.derived(ModIndex) if contents else None
    sources += [built_in_names, *([mod.stated_names] if mod else []), *([own_names(raw)] if raw else [])]
    if mod is None:
        return Names(sources, _property_names(catalogue, files, fingerprint(files)))
    return Names([*sources, mod.names_in_bins] if reads_bins else sources)


@lru_cache(maxsize=4)
def _property_names(catalogue: Catalogue, lists: tuple[Path, ...], content: str) -> dict[tuple[int, int], str]:
    """The files of a job share most of their properties."""
    return {}


def index_league_data(scope: Scope) -> None:
    """Now, so that a fault is reported once, and workers do not each build the indexes. Raises UsageError."""
    names_for(scope).spell(Role.FILE, 1)


def with_model_names(names: Names, context: Context, raw: Callable[[], bytes]) -> Names:
    """Add the joints and submeshes of the models that are at hand for a document. They are read when a hash needs them."""
    if not (names.sources and (context.contents or context.scope.option("with_"))):
        return names
    known = cache(partial(_model_files(context).names, raw))
    return Names(
        [*names.sources, lambda role, number: [known()[number]] if role is Role.VALUE and number in known() else []]
    )


def respelling_names(context: Context, raw: Callable[[], bytes]) -> Names | None:
    """The names to respell hashes with. None where text is best left as it was typed."""
    names = with_model_names(general := names_for(context.scope), context, raw)
    has_no_others = general.sources == [built_in_names] and (names is general or not _model_files(context).names(raw))
    return None if has_no_others else names


def list_lines(hashed: Mapping[str, str]) -> list[str]:
    """Write names, by their hashes in hex, as lines of a hash list. A name that a line cannot hold is left out."""
    return [f"{key.removeprefix('0x')} {name}" for key, name in hashed.items() if not re.search("[\r\n]", name)]


class HashLists:
    def __init__(self, files: tuple[Path, ...]) -> None:
        self._files = files
        self._index: Index | None = None

    def open_index(self) -> "Index":
        self._index = self._index or _index(self._files, fingerprint(self._files), os.getpid())
        return self._index

    def __call__(self, role: Role, number: int) -> Iterable[str]:
        # A name is often on another list than that of the role that it has here.
        rows = sorted(self.open_index().find(number), key=lambda row: row[0] != _SECTIONS[role.value])
        return [name for _, name in rows]


@lru_cache(maxsize=4)
def _index(files: tuple[Path, ...], content: str, process: int) -> "Index":
    index: Index = _open_index(files, content, lambda: _rows(files))
    return index


def _rows(files: Sequence[Path]) -> "Iterator[Row]":
    for file in files:
        named = LIST_NAME.fullmatch(file.name)
        section = _SECTIONS.get(named[1].lower() if named else "", len(_SECTIONS))
        try:
            yield from ((int(line[1], 16), section, line[2] or "") for line in _list_lines(file))
        except OSError as error:
            raise cannot_read(error) from error


def _list_lines(file: Path) -> Iterator[re.Match[str]]:
    with file.open("rb") as stream:
        head = stream.read(8)
        encoding, _, rest = split_byte_order_mark(head)
        stream.seek(len(head) - len(rest))
        with io.TextIOWrapper(stream, encoding, errors="replace", newline="\n") as lines:
            matches = filter(None, map(LIST_LINE.fullmatch, lines))
            if first := next(matches, None):
                yield from chain([first], matches)
            elif rest.strip():
                message = "this is not a hash list: no line has a hash in hex, a space and a name"
                raise usage_error(codes.BAD_HASH_LIST, message, file=str(file))
