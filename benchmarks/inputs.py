"""What the benchmarks work on."""

from dataclasses import replace
from pathlib import Path

from xxhash import xxh64_hexdigest

from rigform.converters import load, loads
from rigform.schemas import Document

ROOT = Path(__file__).parent.parent
LISTED_NAMES = 2_000_000


def real_trucks(corpus: Path) -> list[Path]:
    files = (corpus / "truck/files").rglob("*.*")
    return sorted(path for path in files if path.parent.name not in ("manual-fragments", "reports"))


def real_bins(corpus: Path) -> list[bytes]:
    """Without those of an old tag numbering, which the peers cannot read."""
    return [path.read_bytes() for path in sorted((corpus / "league/bin").iterdir()) if "tags" not in load(path).data]


def write_files(folder: Path, contents: list[bytes], suffix: str) -> Path:
    folder.mkdir()
    for number, content in enumerate(contents):
        (folder / f"{number}{suffix}").write_bytes(content)
    return folder


def write_hash_list(path: Path) -> None:
    with path.open("w") as stream:
        for number in range(LISTED_NAMES):
            name = f"assets/characters/champion{number // 9000}/skins/skin{number // 90 % 100}/particles/{number}.tex"
            stream.write(f"{xxh64_hexdigest(name.encode())} {name}\n")


def grown_truck(extra_nodes: int) -> bytes:
    """The sample truck, towing a lattice."""
    text = (ROOT / "samples/flatbed.truck").read_text()
    blocks = load(ROOT / "samples/flatbed.truck").data["body"]
    first = sum("id" in row for block in blocks if block.get("keyword") == "nodes" for row in block["rows"])
    numbers = range(first, first + extra_nodes)
    nodes = "".join(
        f"{number}, {number * 0.013:.3f}, {1 + number % 3 * 0.4:.1f}, {number % 7 * 0.1:.1f}\n" for number in numbers
    )
    beams = "".join(f"{number}, {number - step}\n" for number in numbers for step in (1, 2, 3, 4))
    return text.replace("\nbeams\n", f"\n{nodes}beams\n{beams}", 1).encode()


def sectioned_truck(sections: int) -> bytes:
    """With ten more nodes in the root for each section, which has a node and beams of its own."""
    bodies = (
        f"section -1 s{number}\nnodes2\ntip{number}, {number}, 3, 0\nbeams\ntip{number}, {number}\nend_section\n"
        for number in range(sections)
    )
    return grown_truck(10 * sections).removesuffix(b"end\n") + "".join(bodies).encode()


def grown_bin(corpus: Path, copies: int, name: str = "binreader-skins-skin0.bin") -> Document:
    document = load(corpus / "league/bin" / name)
    entries = document.data["entries"]
    document.data["entries"] = [
        entry | {"$name": f"Copy{copy}/{index}"} for copy in range(copies) for index, entry in enumerate(entries)
    ]
    return document


def read_whole(raw: bytes) -> Document:
    """A bin's entries are read only once its data is asked for."""
    return replace(loads(raw))
