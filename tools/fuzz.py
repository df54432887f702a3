"""`python -m tools.fuzz READER FOLDER [-max_total_time=300]` fuzzes a reader, starting from the files in FOLDER."""

import sys
from contextlib import nullcontext
from zlib import crc32

import atheris

READERS = (
    "truck",
    "addonpart",
    "skin",
    "tuneup",
    "bin",
    "ritobin",
    "yaml",
    "json",
    "jsonl",
    "toml",
    "msgpack",
    "package",
    "skl",
    "skn",
    "mesh",
    "compiled-bin",
    "compiled-ritobin",
    "compiled-json",
)


def main() -> None:
    if len(sys.argv) < 3 or sys.argv[1] not in READERS:
        sys.exit(f"{__doc__} The readers are {', '.join(READERS)}.")
    reader = sys.argv.pop(1)
    # rigform imports its parts on first use, so the hook stays for the whole run.
    # The compiled codecs bring their own coverage, and Python's would slow them tenfold.
    with nullcontext() if reader.startswith("compiled-") else atheris.instrument_imports(include=["rigform"]):
        from tests.codecs import check_codecs, check_readers
        from tests.properties import check_model, check_ogre_mesh, check_package, check_reading

        def check(raw: bytes) -> None:
            if reader == "package":
                return check_package(raw)
            if reader.startswith("compiled-"):
                return (check_readers if crc32(raw) % 32 else check_codecs)(raw, reader.removeprefix("compiled-"))
            if reader == "mesh":
                return check_ogre_mesh(raw)
            if reader in ("skl", "skn"):
                return check_model(raw, reader)
            return check_reading(raw, reader, with_jobs=crc32(raw) % 8 == 0)  # The jobs are far slower than reading.

        atheris.Setup(sys.argv, check)
        atheris.Fuzz()


main()
