"""Starts Sawbones in Pyodide, from the archives that the site's build packed."""

import sys
from collections.abc import Callable
from pathlib import Path

from jinja2 import ModuleLoader

from sawbones.errors import Refused
from sawbones.page.views.drawing import TEMPLATES
from sawbones.site.worker import Worker

ON_DEMAND = ("numpy", "python_calamine", "charset_normalizer")
"""Packages that the first screen does without. Each has an archive of its name."""

COMPILED_TEMPLATES = "sawbones/site/compiled_templates"

Install = Callable[[str], bool]
"""Fetches and unpacks the archive of that name, and says whether it could."""


def start(install: Install, browser: str, wants_sample: bool, title: str) -> Worker:
    sys.meta_path.insert(0, _Installer(install))
    TEMPLATES.loader = ModuleLoader(Path(__file__).parents[2] / COMPILED_TEMPLATES)
    return Worker(browser, wants_sample, title)


class _NotDownloaded(Refused, ImportError):
    pass


class _Installer:
    """Installs a package as it is first imported, for the ordinary finders to find."""

    def __init__(self, install: Install) -> None:
        self._install = install
        self._missing = set(ON_DEMAND)

    def find_spec(self, name: str, *_: object) -> None:
        if name not in self._missing:
            return
        if not self._install(name):
            raise _NotDownloaded(
                "That part of Sawbones is not on this device yet. Go online first."
            )
        self._missing.remove(name)
