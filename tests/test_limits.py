"""Past each limit of the command line, the refusal comes under a cap on memory and CPU time."""

import os
import subprocess

import pytest

from sawbones import limits
from tests.server import SAWBONES

resource = pytest.importorskip("resource", reason="The caps are POSIX's.")


def capped():
    resource.setrlimit(resource.RLIMIT_DATA, (400_000_000, 400_000_000))
    resource.setrlimit(resource.RLIMIT_CPU, (10, 10))


@pytest.mark.parametrize(
    ("words", "limit"),
    [
        ("hit Bran 9999999999d9999999999", limits.DICE_PER_ROLL),
        ("hit Bran 9" + "0" * 150, limits.NUMBER),
        ("hit Bran 1d6 --dice " + "1," * 50_000, limits.TYPED_DICE),
        ("add Orc --hp 9 --count 99999", limits.CHARACTERS),
        ("add " + "n" * 100_000 + " --hp 9", limits.NAME_LENGTH),
        ("set Bran gm-note " + "n" * 100_000, limits.NOTE_LENGTH),
        ("wait 99999 weeks", limits.DAYS_PER_COMMAND),
        ("long-rest --days 999999999", limits.DAYS_PER_COMMAND),
        ("forecast Bran --damage 2d6 --fights 999999 --days 999999", limits.ODDS_DAYS),
        ("import huge", limits.ROSTER_BYTES),
        ("rules --use huge", limits.HOUSE_RULES_BYTES),
        ("restore huge --campaign new.sawbones", limits.BACKUP_BYTES),
    ],
    ids=lambda value: str(value)[:20],
)
def test_a_limit_is_named(cli, tmp_path, words, limit):
    cli("add Bran --hp 40")
    (tmp_path / "huge").touch()
    os.truncate(tmp_path / "huge", 10**10)
    refused = subprocess.run(
        [*SAWBONES, *words.split()], capture_output=True, text=True, preexec_fn=capped
    )
    assert refused.returncode == 1
    assert f"{limit:,}" in refused.stderr
    assert len(refused.stderr) < 400
