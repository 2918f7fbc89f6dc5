import pytest

from sawbones import sample
from tests.table import Table


@pytest.fixture
def table():
    """The sample party. Dice that a test does not give are rolled from a seed."""
    with Table(loose=True) as table:
        for command in sample.PARTY + sample.MONSTERS:
            table.campaign.do(command)
        yield table
