"""A night through nginx with TLS, on loopback, with the configuration that the manual shows."""

import re
import shutil
import socket
import ssl
import subprocess
from pathlib import Path

import httpx
import pytest
from playwright.sync_api import expect

from tests.browser import PHONE
from tests.page.browser.hands import button, press, row
from tests.server import Server, eventually

pytestmark = pytest.mark.proxy

MANUAL = Path(__file__).parents[3] / "docs" / "online.md"
NGINX = shutil.which("nginx") or "/usr/sbin/nginx"


@pytest.fixture(params=["", "/table"], ids=["root", "sub-path"])
def path(request):
    return request.param


@pytest.fixture
def port():
    with socket.create_server(("127.0.0.1", 0)) as free:
        return free.getsockname()[1]


@pytest.fixture
def server(file, port, path):
    with Server(file, "--url", f"https://table.test:{port}{path}") as server:
        yield server


@pytest.fixture
def nginx(server, port, path, tmp_path):
    """Yields the table's address through it."""
    certify = "openssl req -x509 -newkey rsa:2048 -nodes -subj /CN=table.test"
    certify += " -keyout table.key -out table.crt"
    subprocess.run(certify.split(), cwd=tmp_path, check=True, capture_output=True)
    shown = re.search(r"(?s)```nginx\n(.*?)```", MANUAL.read_text(encoding="utf-8"))[1]
    for theirs, ours in {
        "listen 443": f"listen 127.0.0.1:{port}",
        "/etc/ssl": str(tmp_path),
        ":7410/": f":{server.port}/",
        "location /": f"location {path}/",
    }.items():
        assert theirs in shown
        shown = shown.replace(theirs, ours)
    kinds = ("client_body", "proxy", "fastcgi", "uwsgi", "scgi")
    scratch = "".join(f"{kind}_temp_path {kind};" for kind in kinds)
    (config := tmp_path / "nginx.conf").write_text(
        "daemon off; master_process off; pid nginx.pid; events {}"
        f"http {{ access_log off; {scratch} {shown} }}"
    )

    def is_listening():
        assert process.poll() is None
        with socket.socket() as probe:
            return probe.connect_ex(("127.0.0.1", port)) == 0

    with subprocess.Popen([NGINX, "-p", tmp_path, "-c", config, "-e", "stderr"]) as process:
        try:
            eventually(is_listening)
            yield f"https://127.0.0.1:{port}{path}"
        finally:
            process.terminate()


def test_a_night_online(nginx, gm, open_page, server):
    button(gm, "Phones").click()
    link = gm.locator("#players-link").inner_text()
    assert link == server.links["player_link"]
    bran, wren = (open_page(link, PHONE | {"ignore_https_errors": True}) for _ in range(2))
    button(bran, "Bran").tap()
    button(wren, "Wren").tap()
    expect(gm.get_by_text("A phone has got through")).to_be_visible()
    expect(gm.get_by_label("Free Wren")).to_be_visible()
    press(gm, "Escape")

    bran.get_by_label("Amount for Bran").fill("22")
    button(bran, "Take damage").tap()
    expect(row(gm, "Bran")).to_contain_text("staggered")
    press(gm, "b", "3", "0", "Enter")
    eventually(lambda: server["Wren"]["state"] == "down")
    server.do("end-fight")
    server.do("examine", name="Wren", dice=[1])
    for page in (gm, bran, wren):
        expect(page.locator(".stage[open]")).to_contain_text("Mostly Dead")
        page.locator(".stage[open] [data-close]").click()

    server.stop()
    expect(wren.locator("#offline")).to_be_visible()
    server.start()
    server.do("aid", name="Wren", dice=[2, 15, 1])
    server.do("long-rest", inn=True)
    bran.reload()
    for page, name in [(bran, "Bran"), (wren, "Wren")]:
        expect(page.locator(".hero")).to_contain_text(f"{server[name]['hp']}")
        expect(page.get_by_label(f"Amount for {name}")).to_be_visible()


def test_a_visitor_gets_only_what_their_token_gives(nginx, server, tmp_path):
    tls = ssl.create_default_context(cafile=tmp_path / "table.crt")
    tls.check_hostname = False
    as_if_local = {"Host": f"127.0.0.1:{server.port}", "X-Forwarded-For": "127.0.0.1"}
    with httpx.Client(base_url=nginx, verify=tls, trust_env=False, headers=as_if_local) as visitor:
        page = visitor.get("/").text
        assert "Sawbones" in page and server.gm not in page and server.player not in page
        assert visitor.get("/api/status").status_code == 401
        player = server.headers(server.player)
        assert visitor.get("/api/files/backup.json", headers=player).status_code == 403
        with visitor.stream("GET", "/api/events", headers=player) as response:
            assert next(response.iter_lines()).startswith("data: ")
