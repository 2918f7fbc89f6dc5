"""`run.py build windows`: the Windows download, built on Linux under Wine."""

import sys
from pathlib import Path
from tempfile import TemporaryDirectory

from tasks import app, wine

if __name__ == "__main__":
    with TemporaryDirectory() as work:
        # Wine's current drive is this system's root, so the paths need no change.
        if wine.run_python("build", *app.freezing(Path(work))):
            sys.exit("PyInstaller failed, as it says above.")
        app.pack(Path(work), "windows", "x86_64")
