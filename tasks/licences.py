"""Gathers the licence of everything that went into a download, from whatever installed it."""

import json
import re
import shutil
import subprocess
import sys
import sysconfig
from collections.abc import Iterator
from importlib.metadata import Distribution, distribution, distributions
from pathlib import Path

from tasks.environment import ROOT

Notice = tuple[str, str]
"""A title, and a licence's text."""

_LICENCE_FILE = re.compile(r"licen[cs]e|copying|notice", re.IGNORECASE)
_STDLIB = Path(sysconfig.get_path("stdlib")).resolve()


def text_for(packed: list[Path]) -> str:
    unexplained = {file.resolve() for file in packed if file.is_file()}
    notices = [("Sawbones", _read(ROOT / "LICENSE")), _of_wheel(distribution("pyinstaller"))]
    unexplained -= set((ROOT / "src").rglob("*.py"))
    for find in (_from_wheels, _from_conda, _from_python, _from_debian):
        notices += find(unexplained)
    for file in sorted(unexplained):
        print(f"No licence was found for {file}. Add it before you publish.", file=sys.stderr)
        notices.append((file.name, "No licence was found."))
    return "\n".join(f"{'=' * 79}\n{title}\n{'=' * 79}\n\n{text}\n" for title, text in notices)


def _read(*files: Path) -> str:
    return "\n\n".join(file.read_text(encoding="utf-8", errors="replace") for file in files)


def _explain(unexplained: set[Path], owned: set[Path]) -> bool:
    """Strikes off a package's files, and says whether any of them was packed."""
    is_packed = not unexplained.isdisjoint(owned)
    unexplained -= owned
    return is_packed


def _from_wheels(unexplained: set[Path]) -> Iterator[Notice]:
    for wheel in sorted(distributions(), key=lambda wheel: wheel.name.lower()):
        home = Path(str(wheel.locate_file(""))).resolve()
        if _explain(unexplained, {home / file for file in wheel.files or ()}):
            yield _of_wheel(wheel)


def _of_wheel(wheel: Distribution) -> Notice:
    about = [Path(f.locate()) for f in wheel.files or () if f.parts[0].endswith(".dist-info")]
    text = _read(*(file for file in about if _LICENCE_FILE.search(file.name)))
    # A wheel that is written in Rust lists the libraries that were compiled into it.
    for listing in (file for file in about if file.parent.name == "sboms"):
        for part in json.loads(_read(listing)).get("components", ()):
            if terms := [each.get("expression", "") for each in part.get("licenses", ())]:
                text += f"\nIt holds {part['name']} {part['version']}: {', '.join(terms)}"
    return f"{wheel.name} {wheel.version}", text or "No licence was found."


def _from_conda(unexplained: set[Path]) -> Iterator[Notice]:
    home = Path(sys.base_prefix).resolve()
    for record in sorted(home.glob("conda-meta/*.json")):
        package = json.loads(_read(record))
        if _explain(unexplained, {home / file for file in package["files"]}):
            files = sorted(Path(package["extracted_package_dir"], "info/licenses").rglob("*"))
            plain = [f for f in files if f.is_file() and f.suffix.lower() not in (".docx", ".rtf")]
            yield f"{package['name']} {package['version']} ({package['license']})", _read(*plain)


def _from_python(unexplained: set[Path]) -> Iterator[Notice]:
    """On Windows, Python's own file also covers the libraries that come with it."""
    home = Path(sys.base_prefix).resolve() if sys.platform == "win32" else _STDLIB
    its_own = {f for f in unexplained if home in f.parents or re.match("(lib)?[pP]ython", f.name)}
    if _explain(unexplained, its_own):
        yield f"Python {sys.version.split()[0]}", _read(home / "LICENSE.txt")


def _from_debian(unexplained: set[Path]) -> Iterator[Notice]:
    texts = {}
    for file in sorted(unexplained) if shutil.which("dpkg") else ():
        # Debian lists a library under /lib or /usr/lib, though one is a link to the other.
        search = ["dpkg", "--search", f"*/{file.parent.name}/{file.name}"]
        if found := subprocess.run(search, capture_output=True, text=True).stdout:
            package = found.partition(":")[0]
            texts[package] = _read(Path("/usr/share/doc", package, "copyright"))
            unexplained.remove(file)
    yield from texts.items()
    cited = re.findall(r"/usr/share/common-licenses/[\w.-]*\w", "".join(texts.values()))
    yield from ((name, _read(Path(name))) for name in sorted(set(cited)) if Path(name).exists())
