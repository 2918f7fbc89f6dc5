"""A plain static host on loopback, with the site at a sub-path."""

import gzip
from functools import cache
from http.server import SimpleHTTPRequestHandler, ThreadingHTTPServer
from pathlib import Path
from threading import Thread

SUB_PATH = "/games/sawbones/"


@cache
def _compressed(file, _mtime):
    return gzip.compress(file.read_bytes(), 6)


class StaticHost:
    """`sent` has the path and size of each response. `files` are served beside the folder's."""

    def __init__(self, folder, *, compress=False, max_age=0):
        self.folder, self.files, self.sent, self.types = Path(folder), {}, [], {}
        self._compress, self._max_age, self._port = compress, max_age, 0
        self.start()

    def start(self):
        host = self

        class Handler(SimpleHTTPRequestHandler):
            protocol_version = "HTTP/1.1"  # Chromium heeds no ETag in 1.0.

            def do_GET(self):
                host._answer(self)

            def log_message(self, *words):
                pass

        self._server = ThreadingHTTPServer(("127.0.0.1", self._port), Handler)
        self._server.handle_error = lambda *_: None  # A tab that is closed hangs up.
        self._port = self._server.server_port
        self.url = f"http://127.0.0.1:{self._port}{SUB_PATH}"
        Thread(target=self._server.serve_forever, args=(0.02,), daemon=True).start()

    def stop(self):
        self._server.shutdown()
        self._server.server_close()

    def __enter__(self):
        return self

    def __exit__(self, *exception):
        self.stop()

    def _answer(self, request):
        name = request.path.partition("?")[0].removeprefix(SUB_PATH) or "index.html"
        file = self.files.get(name, self.folder / name)
        if not (request.path.startswith(SUB_PATH) and file.is_file()):
            return request.send_error(404)
        tag = f'"{file.stat().st_mtime_ns}"'
        is_known = request.headers["If-None-Match"] == tag
        request.send_response(304 if is_known else 200)
        request.send_header("ETag", tag)
        request.send_header("Cache-Control", f"max-age={self._max_age}")
        request.send_header("Connection", "close")  # So that `stop` cuts the page off.
        request.send_header("Content-Type", self.types.get(file.suffix) or request.guess_type(file))
        body = b"" if is_known else file.read_bytes()
        if body and self._compress:
            body = _compressed(file, tag)
            request.send_header("Content-Encoding", "gzip")
        request.send_header("Content-Length", str(len(body)))
        request.end_headers()
        self.sent.append((name, len(body)))
        return request.wfile.write(body)
