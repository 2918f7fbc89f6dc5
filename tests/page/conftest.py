import pytest

from sawbones import Campaign, sample
from tests.server import Server


@pytest.fixture
def file(tmp_path):
    path = tmp_path / "Thursday.sawbones"
    with Campaign.create(path) as campaign:
        for command in sample.PARTY + sample.MONSTERS:
            campaign.do(command)
    return path


@pytest.fixture
def server(file):
    with Server(file) as server:
        yield server
