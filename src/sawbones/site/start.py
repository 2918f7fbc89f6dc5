"""Starts Sawbones in Pyodide, from the archives that the site's build packed.

The build makes this a top-level module, since importing `sawbones` already needs its finder.
"""

import sys
from collections.abc import Callable, Sequence
from importlib.machinery import EXTENSION_SUFFIXES, ModuleSpec
from importlib.util import spec_from_file_location
from pathlib import Path
from typing import Any, NoReturn
from zipimport import zipimporter

ON_DEMAND = ("numpy", "python_calamine", "charset_normalizer")
"""Packages that the first screen does without. Each has an archive of its name."""

COMPILED_TEMPLATES = "compiled_templates"

Fetch = Callable[[str], str | None]
"""Takes a package's name, and returns the path at which it has put that archive, if it could."""


def start(fetch: Fetch, browser: str, wants_sample: bool) -> Any:
    sys.meta_path.insert(0, _ArchiveFinder(fetch))
    from jinja2 import ModuleLoader

    from sawbones.page.views.drawing import TEMPLATES
    from sawbones.site.worker import Worker

    TEMPLATES.loader = ModuleLoader(Path(__file__).parent / COMPILED_TEMPLATES)
    return Worker(browser, wants_sample)


class _ArchiveFinder:
    """Fetches a package when it is first imported, and unpacks compiled extensions."""

    def __init__(self, fetch: Fetch) -> None:
        self._fetch = fetch
        self._unfetched = set(ON_DEMAND)

    def find_spec(
        self, name: str, path: Sequence[str] | None, _: object = None
    ) -> ModuleSpec | None:
        if name in self._unfetched:
            sys.path.append(self._fetch(name) or _not_downloaded())
            self._unfetched.remove(name)
        if not path:
            return None
        try:
            library = zipimporter(path[0]).get_data(name.replace(".", "/") + EXTENSION_SUFFIXES[0])
        except (ImportError, OSError):
            return None
        file = Path("/lib", name + EXTENSION_SUFFIXES[0])
        file.write_bytes(library)
        return spec_from_file_location(name, file)


def _not_downloaded() -> NoReturn:
    from sawbones.errors import Refused

    raise Refused("That part of Sawbones is not on this device yet. Go online, and try again.")
