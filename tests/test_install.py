"""Installs into a clean environment outside the checkout, as users do."""

import json
import os
import subprocess
import sys
from pathlib import Path

import pytest
from websockets.sync.client import connect

from tests.server import Server

ROOT = Path(__file__).parents[1]
UV = [sys.executable, "-m", "uv", "--quiet"]


def wheel(folder):
    subprocess.run([*UV, "build", "--wheel", "--out-dir", folder, ROOT], check=True)
    return next(folder.glob("*.whl"))


def git_url(folder):
    return f"git+{ROOT.as_uri()}"


@pytest.mark.install
@pytest.mark.parametrize("source", [wheel, git_url])
def test_an_installed_sawbones_runs_the_demo_the_page_and_the_command_line(source, tmp_path):
    scripts = tmp_path / "env" / ("Scripts" if os.name == "nt" else "bin")
    subprocess.run([*UV, "venv", "--python", sys.executable, scripts.parent], check=True)
    install = ["pip", "install", "--python", scripts / "python", source(tmp_path)]
    subprocess.run([*UV, *install], check=True)

    def run(*words):
        words = [scripts / "sawbones", *words]
        return subprocess.run(words, cwd=tmp_path, capture_output=True, check=True).stdout

    assert b"Mostly Dead" in run("demo", "--text")
    run("rules", "--use", "gritty")
    run("import", "--template", "party.csv")
    run("import", "party.csv")
    run("sheet", "--out", "sheets.html")
    assert json.loads(run("forecast", "Bran", "--fights", "2", "--damage", "3d8", "--json"))
    assert next(scripts.parent.rglob("sawbones/py.typed"))

    with Server(None, command="demo", program=[scripts / "sawbones"], cwd=tmp_path) as demo:
        for path in ("/", "/static/app.js", "/static/base.css"):
            assert demo.get(path).status_code == 200
        with connect(f"ws{demo.url.removeprefix('http')}/line", proxy=None) as line:
            line.send(json.dumps({"type": "hello", "token": demo.gm}))
            assert "Bran" in line.recv(60)
