"""What a League mod ships: the game's paths of its files, and the names that it has for hashes."""

import re
from collections.abc import Iterator
from functools import cache, cached_property
from typing import NamedTuple

from rigform.converters.core.system.limits import MAX_FILE_BYTES
from rigform.converters.league.mod_layout import NAMED_BY_HASH, SMALLER_COPY, is_game_file, split_game_path
from rigform.converters.league.name_tables import table_names
from rigform.converters.league.signatures import BIN_START
from rigform.schemas.core.contents import Contents, ShippedFile
from rigform.schemas.league.catalogue.names import NameSource, Role
from rigform.schemas.league.wire.hashing import NAME, PATH

_SOURCE = re.compile(r"(.+\.bin)\.(?:rito|ritobin|py|ya?ml|json|msgpack)|(.+)\.rito(?:bin)?", re.IGNORECASE)
"""A bin in another form, which packing compiles."""
_TAGGED = re.compile(rb"(?s)\x10(.\0[ -~]+)")
_PRINTABLE = re.compile(rb"[ -~]{4,}")
_IN_TEXT = re.compile(rb"""(?<=")[ !#-~]+(?=")|[\w./-]{4,}""")


class GameFile(NamedTuple):
    file: ShippedFile
    folder: str
    """Its WAD or raw folder, with the slash."""
    path: str | None
    """None if it goes by its hash."""
    hash: int
    source_suffix: str = ""
    """For a bin in another form: what its name has in place of `.bin`."""

    @classmethod
    def of(cls, file: ShippedFile) -> "GameFile":
        folder, path = split_game_path(file.name)
        suffix = ""
        if source := _SOURCE.fullmatch(path):
            stem = source[1][:-4] if source[1] else source[2]
            path, suffix = f"{stem}.bin", path[len(stem) :]
        named = NAMED_BY_HASH.fullmatch(path)
        return cls(file, folder, None if named else path, int(named[1], 16) if named else PATH.of_name(path), suffix)

    def may_be(self, extension: str) -> bool:
        """Whether its name allows a sort of file. One without an extension may be anything."""
        name = self.path or self.file.name.rpartition("/")[2]
        return name.lower().endswith(extension) or not (self.path or "." in name)


class ModIndex:
    """Get it with `contents.derived(ModIndex)`."""

    def __init__(self, contents: Contents) -> None:
        self._contents = contents

    @cached_property
    def files(self) -> list[GameFile]:
        """The files of all WADs and layers."""
        return [GameFile.of(file) for file in self._contents.files if is_game_file(file.name)]

    @cached_property
    def _hashes(self) -> set[int]:
        return {one.hash for one in self.files}

    def ships(self, path: str) -> bool:
        return PATH.of_name(path.replace("\\", "/")) in self._hashes

    def has_folder(self, folder: str) -> bool:
        """Whether a file that goes by its path is below a folder, which is in lower case and has its slash."""
        return any(path.lower().startswith(folder) for path in self._loose_paths.values())

    @cached_property
    def bins(self) -> list[tuple[GameFile, bytes]]:
        found, room = [], MAX_FILE_BYTES
        for one in self.files:
            is_bin = one.source_suffix or (one.may_be(".bin") and re.match(BIN_START, one.file.read(8) or b""))
            if is_bin and (room := room - one.file.size) >= 0:
                found.append((one, one.file.read(one.file.size) or b""))
        return found

    @cached_property
    def _entry_names(self) -> dict[int, str]:
        return _by_name_hash(set().union(*(_entry_name_candidates(raw) for _, raw in self.bins)))

    @cached_property
    def strings(self) -> dict[int, str]:
        """Those of all its bins, by the hash that each has as a path."""
        texts = sorted(set().union(*(all_strings(raw) for _, raw in self.bins)))
        return {PATH.of_name(text): text for text in map(bytes.decode, texts)}

    @cached_property
    def _loose_paths(self) -> dict[int, str]:
        return {one.hash: one.path for one in self.files if one.path}

    def stated_names(self, role: Role, number: int) -> Iterator[str]:
        """The names in the mod's tables and of its files. They take no reading of its bins."""
        if name := self._contents.derived(table_names).get((role.hasher, number)):
            yield name
        if role is Role.FILE and number in self._loose_paths:
            yield self._loose_paths[number]

    def names_in_bins(self, role: Role, number: int) -> Iterator[str]:
        found = self.strings if role is Role.FILE else self._entry_names if role is Role.ENTRY else {}
        if number in found:
            yield found[number]

    def refers_to(self, path: str) -> bool:
        """Whether any of its bins has the path, as a string or as a hash."""
        numbers = {PATH.of_name(path), PATH.of_name(SMALLER_COPY.sub("", path))}
        if not numbers.isdisjoint(self.strings):
            return True
        return any(
            (b"%x" % number if one.source_suffix else number.to_bytes(8, "little")) in raw
            for number in numbers
            for one, raw in self.bins
        )


def own_names(raw: bytes) -> NameSource:
    """The names of a bin's entries, where it has them as strings."""
    names = cache(lambda: _by_name_hash(_entry_name_candidates(raw)))
    return lambda role, number: [names()[number]] if role is Role.ENTRY and number in names() else []


def _by_name_hash(texts: set[bytes]) -> dict[int, str]:
    in_order = sorted(texts, reverse=True)
    return dict(zip(map(NAME.digest, map(bytes.lower, in_order)), map(bytes.decode, in_order), strict=True))


def _entry_name_candidates(raw: bytes) -> set[bytes]:
    """The string properties that are no file names. Hashing the others too would slow every load."""
    if not re.match(BIN_START, raw):
        return {text for text in all_strings(raw) if b"." not in text}
    return {text for found in set(_TAGGED.findall(raw)) if b"." not in (text := found[2 : 2 + found[0]])}


def all_strings(raw: bytes) -> set[bytes]:
    """Find the strings of a bin or a text form without reading it. A false find is harmless: it is only tried as a name."""
    if not re.match(BIN_START, raw):
        return set(_IN_TEXT.findall(raw))
    runs = _PRINTABLE.finditer(raw)
    return {run[0][: int.from_bytes(raw[run.start() - 2 : run.start()], "little")] for run in runs}
