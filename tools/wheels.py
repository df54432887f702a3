"""`python -m tools.wheels [PLATFORM...]` builds wheels with the compiled codecs into dist, by default for every platform.

It needs Linux, the extra `wheels`, and for Windows' headers micromamba.
"""

import os
import re
import shutil
import subprocess
import sys
import sysconfig
from pathlib import Path
from tempfile import TemporaryDirectory

ROOT = Path(__file__).parents[1]
TARGETS = {
    "win_amd64": "x86_64-windows-gnu",
    "macosx_11_0_arm64": "aarch64-macos.11.0",
    "macosx_11_0_x86_64": "x86_64-macos.11.0",
    "manylinux2014_x86_64": "x86_64-linux-gnu.2.17",
    "manylinux2014_aarch64": "aarch64-linux-gnu.2.17",
}
SOURCES = sorted(ROOT.glob("schemas/compiled/*.c"))
FLAGS = "-std=c11 -O2 -g0 -Wall -Wextra -Wconversion -Wshadow -Werror".split()
WINDOWS_PYTHON = ROOT / ".tools/windows/python"


def run(module: str, *arguments: object, **options) -> None:
    subprocess.run([sys.executable, "-m", module, *map(str, arguments)], check=True, **options)


def compile_for_unix(target: str, package: Path) -> None:
    """The limited API's headers are the same on all of these."""
    linking = ["-undefined", "dynamic_lookup"] if "macos" in target else ["-s"]
    include, library = sysconfig.get_path("include"), package / "extension.abi3.so"
    run("ziglang", "cc", "-target", target, *FLAGS, "-isystem", include, "-shared", *linking, *SOURCES, "-o", library)


def compile_for_windows(target: str, package: Path, scratch: Path) -> None:
    """Building a C runtime would take over a minute, so the few functions that are used come from Windows' own."""
    if not (WINDOWS_PYTHON / "include").is_dir():
        creating = [
            "create",
            "-q",
            "-y",
            "-p",
            WINDOWS_PYTHON,
            "--platform",
            "win-64",
            "-c",
            "conda-forge",
            "python=3.11",
        ]
        subprocess.run(["micromamba", *creating], check=True)
    objects = [scratch / f"{source.stem}.obj" for source in SOURCES]
    for source, compiled in zip(SOURCES, objects, strict=True):
        flags = [*FLAGS, "-fno-stack-protector", "-isystem", WINDOWS_PYTHON / "include"]
        run("ziglang", "cc", "-target", target, *flags, "-c", source, "-o", compiled)
    (scratch / "runtime.def").write_text("LIBRARY msvcrt.dll\nEXPORTS\nmemchr\nmemcmp\nmemcpy\nmemset\nstrlen\n")
    run("ziglang", "dlltool", "-m", "i386:x86-64", "-d", scratch / "runtime.def", "-l", scratch / "runtime.lib")
    libraries = WINDOWS_PYTHON / "libs/python3.lib", scratch / "runtime.lib"
    outputs = f"-out:{package / 'extension.pyd'}", f"-implib:{scratch / 'extension.lib'}"
    run("ziglang", "lld-link", "-dll", "-noentry", "-nodefaultlib", *outputs, *objects, *libraries)


def main() -> None:
    platforms = sys.argv[1:] or list(TARGETS)
    if not set(platforms) <= set(TARGETS):
        sys.exit(f"{__doc__}\nThe platforms are {', '.join(TARGETS)}.")
    (ROOT / "dist").mkdir(exist_ok=True)
    with TemporaryDirectory() as name:
        scratch = Path(name)
        shutil.rmtree(ROOT / "build", ignore_errors=True)  # setuptools would put what is left there into the wheel.
        run("pip", "wheel", "-q", "--no-deps", "-w", scratch, ROOT, env=os.environ | {"CC": "false"})
        for platform in platforms:
            shutil.unpack_archive(next(scratch.glob("*.whl")), tree := scratch / platform, "zip")
            if platform.startswith("win"):
                compile_for_windows(TARGETS[platform], tree / "rigform/schemas/compiled", scratch)
            else:
                compile_for_unix(TARGETS[platform], tree / "rigform/schemas/compiled")
            tags = next(tree.glob("*.dist-info/WHEEL"))
            tags.write_text(re.sub("(?m)^Tag: .*", f"Tag: cp311-abi3-{platform}", tags.read_text()))
            run("wheel", "pack", "-d", ROOT / "dist", tree)


main()
