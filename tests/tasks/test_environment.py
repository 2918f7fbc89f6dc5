import time
from concurrent.futures import ThreadPoolExecutor

import pytest

from tasks import environment
from tasks.environment import StepFailed, set_up_once


@pytest.fixture
def folder(tmp_path, monkeypatch):
    monkeypatch.setattr(environment, "TOOLS", tmp_path / "tools")
    return tmp_path / "tools" / "packages"


def test_those_who_need_a_folder_at_once_share_one_whole_set_up(folder):
    set_ups = []

    def set_up():
        set_ups.append(1)
        folder.mkdir()
        time.sleep(0.2)
        (folder / "package").write_text("whole")

    def use(_):
        set_up_once(folder, b"pins", set_up)
        return (folder / "package").read_text()

    with ThreadPoolExecutor(4) as workers:
        assert list(workers.map(use, range(4))) == ["whole"] * 4
    assert len(set_ups) == 1


def test_a_set_up_that_failed_is_begun_again_from_nothing(folder):
    def fail():
        (folder / "half").mkdir(parents=True)
        raise StepFailed

    with pytest.raises(SystemExit, match="Setting up failed"):
        set_up_once(folder, b"pins", fail)
    set_up_once(folder, b"pins", folder.mkdir)
    assert [file.name for file in folder.iterdir()] == ["installed"]


def test_other_pins_set_up_anew(folder):
    set_up_once(folder, b"old", lambda: (folder / "old").mkdir(parents=True))
    set_up_once(folder, b"new", lambda: (folder / "new").mkdir(parents=True))
    assert {file.name for file in folder.iterdir()} == {"installed", "new"}
