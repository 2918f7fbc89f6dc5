# PyInstaller's recipe for the download, on every system. `run.py build app` runs it.
# ruff: noqa: F821

import sys
from importlib.metadata import distribution
from pathlib import Path

from PyInstaller.utils.hooks import collect_data_files, collect_submodules

from tasks import licences

here = Path(SPECPATH)
project = distribution("sawbones")
(metadata,) = (file for file in project.files if file.name == "METADATA")

analysis = Analysis(
    [here / "entry.py"],
    hiddenimports=collect_submodules("sawbones", lambda name: not name.startswith("sawbones.site")),
    datas=[
        *collect_data_files("sawbones", excludes=["site"]),
        (metadata.locate(), metadata.parent),
    ],
    # What libraries import if it is there. Readline is also under the GPL.
    excludes=["PIL", "curses", "pydoc", "readline", "setuptools", "tkinter", "unittest"],
)
# Every Linux desktop has these, and the builder's would tie the app to a system as new as its own.
everywhere = ("libgcc_s.so.1", "libstdc++.so.6")
analysis.binaries = [entry for entry in analysis.binaries if entry[0] not in everywhere]
program = EXE(
    PYZ(analysis.pure),
    analysis.scripts,
    exclude_binaries=True,
    name="sawbones" if sys.platform == "linux" else "Sawbones",
    icon=None if sys.platform == "linux" else str(here / "icon.png"),
    upx=False,
    # One program serves the terminal and the double click. The manifest spares the double click
    # a console, and a Windows too old for that hides it.
    console=sys.platform != "darwin",
    hide_console="hide-early" if sys.platform == "win32" else None,
    manifest=str(here / "manifest.xml") if sys.platform == "win32" else None,
)
folder = COLLECT(program, analysis.binaries, analysis.datas, name="Sawbones", upx=False)
if sys.platform == "darwin":
    BUNDLE(
        folder,
        name="Sawbones.app",
        icon=str(here / "icon.png"),
        bundle_identifier="sawbones.table",
        version=project.version,
        info_plist={
            "LSUIElement": True,
            "NSLocalNetworkUsageDescription": "The players' phones join the table over Wi-Fi.",
        },
    )

entries = analysis.pure + analysis.binaries
packed = [Path(source) for _, source, kind in entries if kind != "SYMLINK"]
Path(DISTPATH, "Licences.txt").write_text(licences.text_for(packed), encoding="utf-8")
