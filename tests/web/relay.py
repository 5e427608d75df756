"""A relay between a browser and a test's own server, which can fail as a network does."""

import socket
import threading
from contextlib import suppress


class _Link:
    def __init__(self, browser, server, passes):
        self.ends = (browser, server)
        self.passes = set(passes)
        """Which of "requests" and "replies" get through. The others vanish, and nobody is told."""

    def pump(self, source, sink, what):
        with suppress(OSError):
            while data := source.recv(65536):
                if what in self.passes:
                    sink.sendall(data)
        if what in self.passes:
            self.cut()

    def cut(self):
        for end in self.ends:
            with suppress(OSError):
                end.shutdown(socket.SHUT_RDWR)
            end.close()


class Relay:
    def __init__(self, server):
        self._target = ("127.0.0.1", server.http_port)
        self._listener = socket.create_server(("127.0.0.1", 0))
        self._links = []
        self._passes = {"requests", "replies"}
        self.url = f"http://127.0.0.1:{self._listener.getsockname()[1]}"

    def __enter__(self):
        threading.Thread(target=self._accept, daemon=True).start()
        return self

    def __exit__(self, *_):
        self._listener.shutdown(socket.SHUT_RDWR)
        self._listener.close()
        self.drop()

    def _accept(self):
        with suppress(OSError):
            while True:
                browser, _ = self._listener.accept()
                link = _Link(browser, socket.create_connection(self._target), self._passes or ())
                self._links.append(link)
                if self._passes is None:
                    link.cut()
                for ends, what in ((link.ends, "requests"), (link.ends[::-1], "replies")):
                    threading.Thread(target=link.pump, args=(*ends, what), daemon=True).start()

    def drop(self):
        """Close every connection, and each new one."""
        self._passes = None
        for link in list(self._links):
            link.cut()

    def go_silent(self, but=()):
        """Let nothing more through, on these connections or on new ones, yet close none."""
        self._passes = set(but)
        for link in list(self._links):
            link.passes &= self._passes

    def mend(self):
        """New connections work. Those that went silent stay so."""
        self._passes = {"requests", "replies"}
