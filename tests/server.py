"""A real `sawbones serve` on loopback."""

import json
import re
import subprocess
import sys
import time
import uuid
from contextlib import contextmanager
from pathlib import Path

import httpx
from websockets.sync.client import connect

SAWBONES = [sys.executable, "-m", "sawbones"]


def mocked(**settings):
    """Sawbones on a made-up network. Whatever lets phones join must be run this way."""
    script = Path(__file__).with_name("mocked.py")
    return [sys.executable, "-P", str(script), json.dumps(settings, default=str)]


def eventually(condition):
    deadline = time.monotonic() + 60
    while not condition():
        assert time.monotonic() < deadline
        time.sleep(0.02)


class Client:
    """Talks to a table, as the GM unless another token is given."""

    def __init__(self, url, gm):
        self.url, self.gm = url, gm
        self.http = httpx.Client(trust_env=False, timeout=30)

    def __enter__(self):
        return self

    def __exit__(self, *exception):
        self.http.close()

    @property
    def port(self):
        return int(self.url.rpartition(":")[2])

    def headers(self, token=None):
        return {"Authorization": f"Bearer {token or self.gm}"}

    def get(self, path, token=None, **params):
        return self.http.get(self.url + path, headers=self.headers(token), params=params or None)

    def post(self, path, token=None, **body):
        return self.http.post(self.url + path, headers=self.headers(token), json=body)

    def send(self, command, token=None, **fields):
        return self.post("/api/commands", token, command=command, **fields)

    def do(self, command, token=None, **fields):
        response = self.send(command, token, **fields)
        assert response.status_code == 200, response.text
        return response.json()

    def stream(self, token=None, path="/api/events"):
        return self.http.stream("GET", self.url + path, headers=self.headers(token))

    @contextmanager
    def line(self, token=None, url=None):
        """A page's line, with its first screen as `first`."""
        with connect(f"ws{(url or self.url)[4:]}/line", proxy=None, max_size=None) as line:
            line.send(json.dumps({"type": "hello", "token": token or self.gm}))
            line.first = json.loads(line.recv(60))
            yield line

    def ask(self, type, token=None, **fields):
        """The answer to one of the page's requests."""
        with self.line(token) as line:
            line.send(json.dumps({"type": type, "id": uuid.uuid4().hex, **fields}))
            return next(u["answer"] for u in map(json.loads, line) if "answer" in u)

    def act(self, to, token=None, **data):
        return self.ask("intent", token, to=to, data=data)

    def __getitem__(self, name):
        return next(c for c in self.get("/api/status").json()["characters"] if c["name"] == name)


class Server(Client):
    def __init__(self, file, *options, program=SAWBONES, command="serve", **popen):
        super().__init__(None, None)
        self.file = file
        where = ["--campaign", str(file)] if file else []
        self._words = [*program, command, "--json", *where, *options]
        self._popen = popen
        self.start(0)

    def start(self, port=None):
        words = [*self._words, "--port", str(self.port if port is None else port)]
        self.process = subprocess.Popen(words, stdout=subprocess.PIPE, **self._popen)
        self.links = json.loads(self.process.stdout.readline())
        self.process.stdout.close()
        self.url, self.gm = self.links["url"], self.links["gm_token"]
        self.player = self.links["player_token"]

    def stop(self):
        self.process.kill()
        self.process.wait()

    def __exit__(self, *exception):
        self.stop()
        super().__exit__(*exception)

    def claim(self, *names):
        return self.post("/api/claims", self.player, names=names).json()["token"]


def words_found(words, text):
    """Ids are random, and may hold any short number by chance, so they are left out."""
    text = re.sub("[0-9a-f]{16,}", "", text)
    return [word for word in words if word in text]
