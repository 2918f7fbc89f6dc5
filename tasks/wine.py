"""Windows' Python on Linux, under Wine. `python -m tasks.wine WORDS` runs it."""

import os
import subprocess
import sys
from pathlib import Path
from tempfile import TemporaryDirectory
from threading import Thread
from typing import IO

from tasks.environment import ROOT, TOOLS, pins, program, requirements, run, set_up_once

# In later ones, the `platform` module crashes Wine 8.
VERSION = "3.11"
PREFIX = TOOLS / "wine"


def windows_path(path: Path) -> str:
    return "Z:" + str(path).replace("/", "\\")


def wine() -> str:
    return program("wine", "On Debian: apt-get install wine wine64")


def environment() -> dict[str, str]:
    """What any program needs to run in our own Wine, which has no Python on its path."""
    # NumPy needs Microsoft's C runtime, which lies beside the program. Nothing needs Mono or Gecko.
    overrides = "ucrtbase=n,b;mscoree,mshtml,winemenubuilder.exe="
    variables = {"WINEPREFIX": str(PREFIX), "WINEDEBUG": "-all", "WINEDLLOVERRIDES": overrides}

    def boot() -> None:
        PREFIX.mkdir(parents=True)
        run(wine(), "winecfg", "-v", "win10", env=variables)

    set_up_once(PREFIX, b"win10", boot)
    return variables


def add_missing_library() -> None:
    """Windows 10 has a source of random bytes that Wine 8 lacks, and the workbook reader uses."""
    environment()
    library = PREFIX / "drive_c/windows/system32/bcryptprimitives.dll"
    if not library.exists():
        linker = program("x86_64-w64-mingw32-ld", "On Debian: binutils-mingw-w64-x86-64")
        with TemporaryDirectory(dir=PREFIX) as work:
            exports, linked = Path(work, "forward.def"), Path(work, library.name)
            exports.write_bytes(b"EXPORTS\nProcessPrng = advapi32.SystemFunction036\n")
            run(linker, "--shared", "--entry=0", "--output", linked, exports)
            linked.replace(library)


def python_with(needs: str) -> Path:
    """A Windows Python with `requirements/NEEDS.txt` and Sawbones in it."""
    folder = TOOLS / f"{needs}-windows"
    packages = folder / "Lib" / "site-packages"

    def install() -> None:
        micromamba = program("micromamba", "See https://mamba.readthedocs.io.")
        create = ("create", "--quiet", "--yes", "--platform", "win-64", "-c", "conda-forge")
        run(micromamba, *create, "--prefix", folder, f"python={VERSION}")
        pip = (sys.executable, "-m", "uv", "--quiet", "pip", "install", "--target", packages)
        windows = ("--python-platform", "windows", "--python-version", VERSION)
        run(*pip, *windows, "-r", requirements(needs), "-e", ROOT)
        (packages / "sawbones-source.pth").write_text(windows_path(ROOT / "src"), encoding="utf-8")

    set_up_once(folder, pins(needs), install)
    return folder / "python.exe"


def run_python(needs: str, *words: str) -> int:
    python = python_with(needs)
    libraries = {"WINEPATH": windows_path(python.parent / "Library" / "bin")}
    ours = {name: value for name, value in os.environ.items() if not name.startswith("PYTHON")}
    # Python under Wine cannot start on streams that are files, so it is given pipes.
    process = subprocess.Popen(
        [wine(), python, *words],
        cwd=ROOT,
        env=ours | environment() | libraries,
        stdin=subprocess.PIPE,
        stdout=subprocess.PIPE,
        stderr=subprocess.STDOUT,
    )
    # Whatever it leaves running holds the pipe open, and must not hold us.
    relay = Thread(target=_relay, args=[process.stdout], daemon=True)
    relay.start()
    process.wait()
    relay.join(5)
    return process.returncode


def _relay(lines: IO[bytes]) -> None:
    for line in lines:
        print(line.decode(errors="replace").rstrip(), flush=True)


if __name__ == "__main__":
    add_missing_library()
    sys.exit(run_python("dev", *sys.argv[1:]))
