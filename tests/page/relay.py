"""A TCP relay on loopback that behaves like weak Wi-Fi between a page and its server."""

import asyncio
from contextlib import contextmanager, suppress
from threading import Thread


class Relay:
    """`sent` and `received` count bytes as the page would. `lag` gives each packet's seconds."""

    def __init__(self, port):
        self.lag = lambda: 0
        self.sent = self.received = 0
        self._port, self._is_down, self._writers = port, False, set()
        self._loop = asyncio.new_event_loop()
        self._thread = Thread(target=self._loop.run_forever, daemon=True)
        self._thread.start()
        self._up, self._down = asyncio.Event(), asyncio.Event()
        self._listener = self._wait_for(asyncio.start_server(self._relay, "127.0.0.1", 0))
        self.port = self._listener.sockets[0].getsockname()[1]
        self.mend()

    def __enter__(self):
        return self

    def __exit__(self, *exception):
        async def stop():
            self._listener.close()
            tasks = asyncio.all_tasks() - {asyncio.current_task()}
            for task in tasks:
                task.cancel()
            await asyncio.gather(*tasks, return_exceptions=True)

        self.cut()
        self._wait_for(stop())
        self._loop.call_soon_threadsafe(self._loop.stop)
        self._thread.join()
        self._loop.close()

    def link(self, link):
        return link.replace(f":{self._port}/", f":{self.port}/")

    def stall(self, *, requests=True, answers=True):
        """Holds bytes back. They arrive after `mend`, even if the page has hung up by then."""
        self._do(lambda: (requests and self._up.clear(), answers and self._down.clear()))

    def cut(self):
        """Loses whatever is on its way, and refuses new connections until `mend`."""

        def cut():
            self._is_down = True
            for writer in self._writers:
                writer.transport.abort()

        self._do(cut)

    def mend(self):
        def mend():
            self._is_down = False
            self._up.set()
            self._down.set()

        self._do(mend)

    @contextmanager
    def stalled(self, **directions):
        self.stall(**directions)
        yield
        self.mend()

    def _do(self, work):
        async def on_the_loop():
            work()

        self._wait_for(on_the_loop())

    def _wait_for(self, coroutine):
        return asyncio.run_coroutine_threadsafe(coroutine, self._loop).result()

    async def _relay(self, from_page, to_page):
        writers = {to_page}
        with suppress(OSError, asyncio.CancelledError):
            from_server, to_server = await asyncio.open_connection("127.0.0.1", self._port)
            writers.add(to_server)
            self._writers |= writers
            if not self._is_down:
                await asyncio.gather(
                    self._pass_on(from_page, to_server, self._up),
                    self._pass_on(from_server, to_page, self._down),
                )
        self._writers -= writers
        for writer in writers:
            writer.transport.abort()

    async def _pass_on(self, reader, writer, is_open):
        with suppress(OSError):
            while data := await reader.read(65536):
                await asyncio.sleep(self.lag())
                await is_open.wait()
                if writer.is_closing():
                    break
                if is_open is self._up:
                    self.sent += len(data)
                else:
                    self.received += len(data)
                writer.write(data)
        writer.close()
