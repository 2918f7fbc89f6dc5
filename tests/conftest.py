import pytest
from hypothesis import HealthCheck, settings

from tests.table import Table
from tests.terminal import Terminal

settings.register_profile(
    "seeded",
    derandomize=True,
    database=None,
    deadline=None,
    suppress_health_check=list(HealthCheck),
)
settings.load_profile("seeded")


@pytest.fixture(autouse=True)
def _no_real_campaign(tmp_path, monkeypatch):
    monkeypatch.setenv("SAWBONES_HOME", str(tmp_path / "home"))
    monkeypatch.delenv("SAWBONES_CAMPAIGN", raising=False)
    monkeypatch.delenv("SAWBONES_PROGRAM", raising=False)


@pytest.fixture
def table():
    with Table() as table:
        yield table


@pytest.fixture
def cli(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    return Terminal()
