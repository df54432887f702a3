"""What `diff` takes a League mod's file for, in whichever layout."""

from rigform.converters.core.package_format import MemberMeaning
from rigform.converters.league.packages.game_files import path_hash_of
from rigform.converters.league.packages.mod_info import meaning_of, read_info
from rigform.converters.league.packages.places import CONFIGS, FANTOME, INFO, MODPKG, PROJECT, moved_name, place_of
from rigform.converters.packages.member_names import name_key
from rigform.schemas.core.findings import DataError


def member_meaning(name: str, content: bytes) -> MemberMeaning:
    if place := place_of(name):  # By its own spelling: a hash ignores the case of ASCII letters only.
        return MemberMeaning(place.key)
    name = name_key(name)
    if name in (INFO.lower(), *CONFIGS):
        try:
            return MemberMeaning(INFO, meaning_of(read_info(name, content, name)))
        except DataError:
            return MemberMeaning(INFO)
    name = moved_name(name, PROJECT, MODPKG) or str(moved_name(name, FANTOME, MODPKG))
    is_name_table = name.startswith("_meta_/hashes/") and name.endswith(".hashes.txt")
    return MemberMeaning(None if is_name_table else path_hash_of(name))
