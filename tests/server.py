"""A real `sawbones serve` on loopback."""

import json
import subprocess
import sys

import httpx

SAWBONES = [sys.executable, "-m", "sawbones"]


class Server:
    def __init__(self, file, *options, program=SAWBONES, command="serve", **popen):
        self.file = file
        where = ["--campaign", str(file)] if file else []
        self._words = [*program, command, "--json", *where, *options]
        self._popen = popen
        self.http = httpx.Client(trust_env=False, timeout=30)
        self.start(0)

    def start(self, port=None):
        words = [*self._words, "--port", str(self.port if port is None else port)]
        self.process = subprocess.Popen(words, stdout=subprocess.PIPE, **self._popen)
        self.links = json.loads(self.process.stdout.readline())
        self.process.stdout.close()
        self.url, self.port = self.links["url"], int(self.links["url"].rpartition(":")[2])
        self.gm, self.player = self.links["gm_token"], self.links["player_token"]

    def stop(self):
        self.process.kill()
        self.process.wait()

    def __enter__(self):
        return self

    def __exit__(self, *exception):
        self.stop()
        self.http.close()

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

    def claim(self, *names):
        return self.post("/api/claims", self.player, names=names).json()["token"]

    def stream(self, token=None, path="/api/events"):
        return self.http.stream("GET", self.url + path, headers=self.headers(token))

    def __getitem__(self, name):
        return next(c for c in self.get("/api/status").json()["characters"] if c["name"] == name)
