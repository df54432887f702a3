"""`python -m tools.fuzz READER FOLDER [-max_total_time=300]` fuzzes a reader, starting from the files in FOLDER."""

import sys
from functools import partial

import atheris

READERS = ("truck", "bin", "ritobin", "yaml", "json", "msgpack", "package")


def main() -> None:
    if len(sys.argv) < 3 or sys.argv[1] not in READERS:
        sys.exit(f"{__doc__} The readers are {', '.join(READERS)}.")
    reader = sys.argv.pop(1)
    # rigform imports its parts on first use, so the hook stays for the whole run.
    with atheris.instrument_imports(include=["rigform"]):
        from tests.properties import check_package, check_reading

        atheris.Setup(sys.argv, check_package if reader == "package" else partial(check_reading, form=reader))
        atheris.Fuzz()


main()
