"""The `rigform` program."""

import gc
import sys


def main() -> None:
    # Imports make no garbage, and looking for some among their objects takes a tenth of a short run.
    gc.disable()
    from rigform.cli.app import build_app

    app = build_app(sys.argv[1:2])
    gc.freeze()
    gc.enable()
    try:
        app(prog_name="rigform")
    finally:
        gc.freeze()
