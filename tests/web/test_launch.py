"""A double click, with a browser that only prints the link that it is given."""

import socket
import subprocess
from contextlib import ExitStack, suppress
from pathlib import Path
from select import select
from urllib.request import url2pathname

import pytest

from sawbones import Campaign
from sawbones.cli import launch
from sawbones.cli.serve import PORT
from sawbones.commands import Add
from sawbones.store.locations import data_folder, default_campaign, make_default
from tests.server import Client, Server, mocked


class App(Client):
    def __init__(self, process):
        self.process = process
        self.link = next(line for line in process.stdout if line.startswith("browser: "))[9:-1]
        super().__init__(*self.link.partition("/#gm=")[::2])

    def names(self):
        return [c["name"] for c in self.get("/api/status").json()["characters"]]

    def quit(self):
        self.act("quit")
        assert self.process.wait(60) == 0


@pytest.fixture
def start():
    with ExitStack() as stack:

        def start():
            process = subprocess.Popen(mocked(), stdout=subprocess.PIPE, text=True)
            stack.enter_context(process)
            stack.callback(process.kill)
            return process

        yield start


@pytest.fixture
def double_click(start):
    with ExitStack() as stack:
        yield lambda: stack.enter_context(App(start()))


@pytest.fixture
def ours():
    with Campaign.create(file := data_folder() / "Ours.sawbones") as campaign:
        campaign.do(Add("Ash", 9))
    make_default(file)
    return file


def test_the_first_start_is_a_campaign_that_the_next_start_opens_again(double_click):
    app = double_click()
    assert app.names() == []
    app.do("add", name="Ash", hp=9)
    app.quit()
    assert double_click().names() == ["Ash"]


def test_the_sample_party_never_lands_in_a_real_campaign(double_click):
    app = double_click()
    app.act("sample")
    assert "Bran" in app.names()
    app.quit()
    assert double_click().names() == []
    assert list(data_folder().glob("*.sawbones")) == [default_campaign()]


def test_a_second_double_click_opens_the_table_that_is_running(double_click):
    first, second = double_click(), double_click()
    assert second.link == first.link
    assert second.process.wait(60) == 0
    assert first.names() == []


def test_two_starts_at_once_make_one_table(start):
    one, other = start(), start()
    with App(one) as first, App(other) as second:
        assert first.link == second.link


def test_a_double_click_opens_a_table_that_was_started_in_a_terminal(double_click):
    with Server(None) as server:
        assert double_click().link == server.links["gm_link"]


def test_whoever_took_the_port_of_a_table_that_died_is_sent_nothing(double_click):
    dead = double_click()
    dead.process.kill()
    dead.process.wait()
    left_behind = data_folder() / "running" / "link.txt"
    assert left_behind.read_text() == dead.link
    # Wine may never free a killed program's port, so the link is moved to the stranger instead.
    with socket.create_server(("127.0.0.1", 0)) as stranger:
        port = stranger.getsockname()[1]
        left_behind.write_text(dead.link.replace(f":{dead.port}/", f":{port}/"))
        app = double_click()
        assert app.port != port
        assert app.names() == []
        assert select([stranger], [], [], 0)[0] == []


def test_with_every_usual_port_busy_it_takes_another(double_click):
    with ExitStack() as stack:
        taken = []
        for port in range(PORT, PORT + 10):
            with suppress(OSError):
                stack.enter_context(socket.create_server(("127.0.0.1", port)))
                taken.append(port)
        app = double_click()
        assert app.port not in taken
        assert app.names() == []


@pytest.mark.parametrize("content", [None, b"", b"junk" * 999], ids=["gone", "empty", "junk"])
def test_a_last_campaign_that_is_gone_or_damaged_is_no_dead_end(double_click, ours, content):
    good = ours.read_bytes()
    ours.unlink() if content is None else ours.write_bytes(content)
    app = double_click()
    with app.line() as line:
        assert "Ours.sawbones" in line.first["banner"]
    assert "Bran" in app.names()
    app.quit()
    assert (ours.read_bytes() if ours.exists() else None) == content

    ours.write_bytes(good)
    assert double_click().names() == ["Ash"]


@pytest.mark.parametrize("content", [None, b"junk"], ids=["gone", "junk"])
def test_a_campaign_that_is_put_back_is_offered(double_click, ours, content):
    good = ours.read_bytes()
    ours.unlink() if content is None else ours.write_bytes(content)
    app = double_click()
    ours.write_bytes(good)
    with app.line() as line:
        assert "Ours is back" in line.first["banner"]
        assert 'data-to="switch-campaign"' in line.first["banner"]
    app.act("switch-campaign", name="Ours")
    assert app.names() == ["Ash"]


def test_a_lost_campaign_goes_on_from_where_the_gm_last_quit(double_click):
    app = double_click()
    app.do("add", name="Ash", hp=9)
    app.quit()
    (lost := default_campaign()).unlink()

    app = double_click()
    with app.line() as line:
        assert "Go on from the copy of" in line.first["banner"]
    app.act("recover")
    assert app.names() == ["Ash"]
    app.quit()
    assert not lost.exists()
    assert double_click().names() == ["Ash"]


def test_a_failure_to_start_is_told_in_the_browser(tmp_path, monkeypatch):
    def fail(running):
        raise OSError("No <room> left")

    monkeypatch.setattr(launch, "_start", fail)
    monkeypatch.setattr(launch.terminal, "allow_any_encoding", lambda: None)
    monkeypatch.setattr("tempfile.tempdir", str(tmp_path))
    monkeypatch.setattr("webbrowser.open", (opened := []).append)
    with pytest.raises(SystemExit):
        launch.main()
    page = Path(url2pathname(opened[0].removeprefix("file://")))
    assert "No &lt;room&gt; left" in page.read_text(encoding="utf-8")
