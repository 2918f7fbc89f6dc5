"""`run.py build app`: the download for this system, as one archive in dist/."""

import platform
import shutil
import sys
from importlib.metadata import version
from pathlib import Path
from tempfile import TemporaryDirectory

from tasks.environment import DIST, ROOT, run

RECIPE = ROOT / "tasks" / "download"
MAX_BYTES = 45_000_000
THIS_SYSTEM = {"win32": "windows", "darwin": "macos"}.get(sys.platform, sys.platform)


def freezing(work: Path) -> list[str]:
    """What Python is told, to leave the app in `work / "dist"`."""
    folders = ("--workpath", work / "build", "--distpath", work / "dist")
    words = ("-m", "PyInstaller", "--log-level=WARN", *folders, RECIPE / "sawbones.spec")
    return [str(word) for word in words]


def pack(work: Path, system: str, machine: str) -> Path:
    frozen, folder = work / "dist", work / "packed" / "Sawbones"
    folder.parent.mkdir()
    if system == "macos":
        folder.mkdir()
        (frozen / "Sawbones.app").rename(folder / "Sawbones.app")
    else:
        (frozen / "Sawbones").rename(folder)
    if system == "linux":
        # Some Pythons come with 20 MB of debugging symbols.
        run("strip", "-S", *folder.glob("_internal/libpython*"), *folder.rglob("lib-dynload/*.so"))
    for file in (frozen / "Licences.txt", RECIPE / "Read me.txt"):
        shutil.copy(file, folder)

    machine = {"amd64": "x86_64"}.get(machine.lower(), machine.lower())
    name = work / f"sawbones-{version('sawbones')}-{system}-{machine}"
    # A zip would lose the links inside a macOS app, and the right to run it.
    kind = "zip" if system == "windows" else "gztar"
    archive = Path(shutil.make_archive(str(name), kind, folder.parent, folder.name))
    size = archive.stat().st_size
    if size >= MAX_BYTES:
        sys.exit(f"{archive.name} is {size / 1e6:.1f} MB, and must be under {MAX_BYTES / 1e6:g}.")
    DIST.mkdir(exist_ok=True)
    print(f"{DIST / archive.name}: {size / 1e6:.1f} MB")
    return Path(shutil.move(archive, DIST / archive.name))


if __name__ == "__main__":
    with TemporaryDirectory() as work:
        run(sys.executable, *freezing(Path(work)))
        pack(Path(work), THIS_SYSTEM, platform.machine())
