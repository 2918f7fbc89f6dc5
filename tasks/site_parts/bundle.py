"""Packs the site's Python as bytecode. It runs in Pyodide, whose version the bytecode must have."""

import json
import marshal
import re
import sys
from importlib.util import MAGIC_NUMBER
from pathlib import Path
from zipfile import ZIP_DEFLATED, ZipFile, ZipInfo

_SOURCE = Path("/checkout/src")
_PLACE_OF_A_PART = re.compile('<template data-part="(.*?)"></template>')
_UNUSED = re.compile(
    r"""
    sawbones/(cli|web|\w+/static)/ | .*\.(dist-info|pyi|typed|js|c|h|a|pxd)\b | .*-linux-
    | numpy/(.*tests|f2py|testing|random|ma/|polynomial|_core/(include|lib)/)
    | (_pyrepl|multiprocessing|unittest|wsgiref|xml|xmlrpc|zoneinfo)/
    | (pdb|pydoc|doctest|mailbox|imaplib|smtplib|ftplib|optparse|pickletools|tarfile)\.py
    """,
    re.VERBOSE,
)


def main() -> str:
    """Writes the archives, and returns the sample party's screen as HTML."""
    files = {
        file.relative_to(_SOURCE).as_posix(): file.read_bytes()
        for file in _SOURCE.glob("sawbones/**/*.*")
        if "__pycache__" not in file.parts
    }
    for archive in Path("/wheels").iterdir():
        files |= _unzipped(archive)
    files = {name: data for name, data in files.items() if not _UNUSED.match(name)}
    for name, data in files.items():
        (file := Path("/packages", name)).parent.mkdir(parents=True, exist_ok=True)
        file.write_bytes(data)
    sys.path.append("/packages")
    from sawbones.page.views.drawing import TEMPLATES
    from sawbones.site.start import COMPILED_TEMPLATES, ON_DEMAND
    from sawbones.site.worker import Worker

    TEMPLATES.compile_templates("/templates.zip", ignore_errors=False)
    for name, data in _unzipped(Path("/templates.zip")).items():
        files[f"{COMPILED_TEMPLATES}/{name}"] = data
    standard = _unzipped(next(Path("/lib").glob("python*.zip")))
    _pack("standard", {name: data for name, data in standard.items() if not _UNUSED.match(name)})
    for package in ON_DEMAND:
        _pack(package, {name: files.pop(name) for name in [*files] if name.startswith(package)})
    _pack("sawbones", files)
    first = json.loads(Worker("{}", wants_sample=True).refresh()[0])
    picture = {"banner": first["banner"], "screen": _whole("view", first["parts"])}
    return "".join(
        f'<template id="sample-{id_}">{html}</template>' for id_, html in picture.items()
    )


def _whole(key: str, parts: dict[str, str]) -> str:
    return _PLACE_OF_A_PART.sub(lambda place: _whole(place[1], parts), parts[key])


def _unzipped(path: Path) -> dict[str, bytes]:
    with ZipFile(path) as archive:
        return {name: archive.read(name) for name in archive.namelist() if name[-1] != "/"}


def _pack(title: str, files: dict[str, bytes]) -> None:
    """With no dates in it, so that an update does not fetch an unchanged archive again."""
    with ZipFile(f"/site/python/{title}.zip", "w") as archive:
        for name, data in sorted(files.items()):
            if name.endswith(".py"):
                # Ours and Pyodide's read their docstrings. Others' are a fifth of the download.
                optimize = 0 if name.startswith(("sawbones", "_pyodide", "pyodide")) else 2
                code = compile(data, name, "exec", dont_inherit=True, optimize=optimize)
                name, data = f"{name}c", MAGIC_NUMBER + bytes(12) + marshal.dumps(code)
            archive.writestr(ZipInfo(name), data, ZIP_DEFLATED, 9)
