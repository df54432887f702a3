from collections.abc import Iterator
from itertools import groupby
from typing import Annotated

from typer import Option

from rigform.cli.command import command
from rigform.cli.console import print_lines
from rigform.cli.progress import progress_bar
from rigform.cli.session import Session
from rigform.converters.core.system.files import cache_folder
from rigform.converters.league.data import find_catalogue, locations
from rigform.converters.league.data.downloads import Server, update_hash_lists, update_history
from rigform.converters.league.data.merging import GameCatalogue
from rigform.schemas.league.catalogue.dynamics import BUILT_IN

HISTORY_URL = "https://raw.githubusercontent.com/LeagueToolkit/lol-meta-classes/main/db"
HASHES_URL = "https://raw.communitydragon.org/data/hashes/lol"

data = "Manage League's class history and hash lists."


@command()
def update(
    session: Session,
    with_hashes: Annotated[bool, Option("--hashes", help="Also download the hash lists, about 350 MB.")] = False,
    url: Annotated[str, Option("--url", metavar="URL", help="The folder that has meta.db.json.")] = HISTORY_URL,
    hashes_url: Annotated[
        str, Option("--hashes-url", metavar="URL", help="The folder that has the hash lists.")
    ] = HASHES_URL,
    timeout: Annotated[
        float, Option("--timeout", min=0.01, max=3600, metavar="SECONDS", help="How long a server may be silent.")
    ] = 30,
) -> None:
    """Download the class history into the cache, where other commands find it."""
    update_history(Server(url, timeout, progress_bar))
    print_lines([f"The class history is in {cache_folder()}"])
    if with_hashes:
        update_hash_lists(Server(hashes_url, timeout, progress_bar))
        print_lines(["So are the hash lists"])


@command()
def status(session: Session) -> None:
    """Say which history and hash lists other commands would use."""
    print_lines(_status_lines(session.scope.option("meta_db"), session.scope.option("hashes")))


def _status_lines(meta_db: str | None, hashes: tuple[str, ...]) -> Iterator[str]:
    def provenance(what: str, is_named: bool) -> list[str]:
        download = None if is_named else locations.download_of(what)
        return [f"  downloaded {download['fetched']} from {download['url']}"] if download else []

    yield f"cache: {cache_folder()}"
    yield f"built in: {len(BUILT_IN.classes)} classes, to patch {BUILT_IN.timeline.latest.label}"
    if isinstance(catalogue := find_catalogue(meta_db), GameCatalogue):
        patches, pbe = list(catalogue.history.live), "".join(f", and pbe-{patch}" for patch in catalogue.history.pbe)
        yield f"class history: {locations.history_files(meta_db)[0]}"
        yield f"  {catalogue.history.class_count} classes, patches {patches[0]} to {patches[-1]}{pbe}"
        if len(locations.history_files(meta_db)) > 1 and not pbe:
            yield f"  {locations.OVERLAY_FILE} previews no patch after these"
        yield from provenance("history", bool(meta_db))
    else:
        yield "class history: none; `rigform data update` downloads it"
    if lists := locations.hash_list_files(hashes):
        for folder, files in groupby(lists, lambda file: file.parent):
            yield f"hash lists: {folder}"
            yield from (f"  {file.name}, {file.stat().st_size / 1e6:.1f} MB" for file in files)
        yield from provenance("hashes", bool(hashes))
    else:
        yield "hash lists: none; `rigform data update --hashes` downloads them"
