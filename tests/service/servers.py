"""Real `ttrai serve` processes on free loopback ports, for tests and benchmarks."""

import os
import re
import subprocess
import sys
import time
from pathlib import Path

from ttrai_service import Client

TTRAI = str(Path(sys.executable).with_name("ttrai"))
_START_SECONDS = 300


def clean_environment(**variables):
    """This process's environment, without settings that would change a server's."""
    kept = ("TTRAI_TEST_ALL", "TTRAI_CACHE")
    inherited = {
        key: value for key, value in os.environ.items() if key.startswith(kept) or key[:6] != "TTRAI_"
    }
    return inherited | variables


class Server:
    """Unless the flags say otherwise, it preloads no bot and keeps its games in `folder`, by its log."""

    def __init__(self, folder, *flags, env=None, **client_options):
        self.folder = Path(folder)
        self.folder.mkdir(parents=True, exist_ok=True)
        self.flags = ["--database", str(self.folder / "games.sqlite"), "--prepare", "none", *map(str, flags)]
        self.port = self.http_port = 0
        self.client = self.trust = None
        self.key = client_options.get("api_key")
        self._env = clean_environment(**env or {})
        self._client_options = client_options
        self._log = self.folder / "server.log"

    def start(self, wait_for="ready"):
        """Start it, on the same ports as before if it has run already."""
        ports = ["--port", str(self.port), "--http-port", str(self.http_port)]
        with self._log.open("ab") as log:
            start = log.tell()
            command = [TTRAI, "serve", *ports, *self.flags]
            self.process = subprocess.Popen(command, stdout=log, stderr=log, env=self._env)
        deadline = time.monotonic() + _START_SECONDS
        while f"INFO {wait_for}" not in (said := self._log.read_bytes()[start:].decode()):
            if self.process.poll() is not None or time.monotonic() > deadline:
                self.kill()
                raise RuntimeError(f"the server did not start:\n{self._log.read_bytes()[start:].decode()}")
            time.sleep(0.02)
        self.address = re.search(r"gRPC on (\S+)", said)[1]
        self.url = re.search(r"calls on (\S+)", said)[1]
        self.port, self.http_port = (int(one.rpartition(":")[2]) for one in (self.address, self.url))
        self.client = self.client or Client(self.address, **{"timeout": 300} | self._client_options)
        return self

    @property
    def log(self):
        return self._log.read_text()

    def kill(self):
        self.process.kill()
        self.process.wait()

    def stop(self):
        """Send SIGTERM, and give the exit status."""
        self.process.terminate()
        try:
            return self.process.wait(30)
        finally:
            self.kill()

    def __enter__(self):
        return self.start()

    def __exit__(self, *_):
        self.client.close()
        self.stop()
