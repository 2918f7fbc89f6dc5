import re
from zipfile import ZipFile

import pytest

from tasks.environment import ROOT
from tasks.site import build
from tests.site.host import built

PINS = re.findall(r"\S+==\S+", (ROOT / "tasks/site_parts/wheels.txt").read_text())


def test_the_site_has_the_versions_that_the_app_has():
    assert PINS
    assert set(PINS) <= set((ROOT / "requirements/run.txt").read_text().split())


@pytest.mark.site
def test_the_same_source_builds_the_same_version(tmp_path):
    version = (build(tmp_path / "again") / "service-worker.js").read_text()
    assert version == (built() / "service-worker.js").read_text()


@pytest.mark.site
def test_it_has_bytecode_and_no_server_or_terminal():
    with ZipFile(built() / "python" / "sawbones.zip") as archive:
        names = archive.namelist()
    assert "sawbones/campaign.pyc" in names
    assert not [name for name in names if re.search(r"\.py$|^sawbones/(web|cli)/", name)]


@pytest.mark.site
def test_it_carries_the_licence_of_all_that_it_holds():
    licences = (built() / "LICENSES.txt").read_text("utf-8").lower()
    wheels = [pin.partition("==")[0] for pin in PINS]
    for name in ("pyodide", "cpython", "mozilla public license", *wheels):
        assert name.replace("-", "_") in licences
