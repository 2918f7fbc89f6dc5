"""Imports from the site's archives what Python's own zip importer cannot."""

import sys
from collections.abc import Callable, Sequence
from importlib.machinery import EXTENSION_SUFFIXES, ModuleSpec
from importlib.util import spec_from_file_location
from pathlib import Path
from zipimport import zipimporter

ON_DEMAND = ("numpy", "python_calamine")
"""Large packages that the first screen does without. Each has an archive of its name."""

COMPILED_TEMPLATES = "compiled_templates"


class ArchiveFinder:
    """Fetches a package when it is first imported, and unpacks compiled extensions."""

    def __init__(self, fetch: Callable[[str], str]) -> None:
        """`fetch` takes a package's name, and returns the path at which it put its archive."""
        self._fetch = fetch
        self._unfetched = set(ON_DEMAND)

    def find_spec(self, name: str, path: Sequence[str] | None, _: object = None) -> ModuleSpec | None:
        if name in self._unfetched:
            sys.path.append(self._fetch(name))
            self._unfetched.remove(name)
        importer = sys.path_importer_cache.get(path[0]) if path else None
        if not isinstance(importer, zipimporter):
            return None
        try:
            library = importer.get_data(name.replace(".", "/") + EXTENSION_SUFFIXES[0])
        except OSError:
            return None
        file = Path("/lib", name + EXTENSION_SUFFIXES[0])
        file.write_bytes(library)
        return spec_from_file_location(name, file)
