"""A throwaway PostgreSQL cluster on the loopback address."""

import importlib.util
import itertools
import os
import secrets
import shutil
import socket
import subprocess
import tempfile
from contextlib import contextmanager, suppress
from pathlib import Path

import psutil


def _programs():
    """The folder of PostgreSQL's programs, which Debian keeps off the PATH."""
    found = max(Path("/usr/lib/postgresql").glob("*/bin/initdb"), default=None) or shutil.which("initdb")
    return found and Path(found).parent


def available():
    return bool(_programs() and importlib.util.find_spec("psycopg"))


class Cluster:
    def __enter__(self):
        self._folder = Path(tempfile.mkdtemp(prefix="ttrai-postgres-"))
        self._names = (f"games{number}" for number in itertools.count())
        password = secrets.token_hex(8)
        (self._folder / "password").write_text(password)
        # PostgreSQL refuses to run as root.
        self._user = "postgres" if os.geteuid() == 0 else None
        if self._user:
            for path in (self._folder, self._folder / "password"):
                shutil.chown(path, self._user)
        with socket.create_server(("127.0.0.1", 0)) as free:
            self._port = free.getsockname()[1]
        self._url = f"postgresql://ttrai:{password}@127.0.0.1:{self._port}"
        self._run("initdb", "--no-sync", "--username=ttrai", "--pwfile=password", "--auth=scram-sha-256")
        self.start()
        return self

    def start(self):
        options = f"-c listen_addresses=127.0.0.1 -c port={self._port} -c unix_socket_directories=''"
        options += " -c fsync=off"  # Nothing here cuts the power.
        self._run("pg_ctl", "start", "--wait", "--log=log", "-o", options)

    def stop(self):
        self._run("pg_ctl", "stop", "--wait", "--mode=fast")

    def new_database(self, options="", **defaults):
        """The URL of an empty database."""
        import psycopg

        name = next(self._names)
        with psycopg.connect(f"{self._url}/postgres", autocommit=True) as connection:
            connection.execute(f"CREATE DATABASE {name} {options}")
            for setting, value in defaults.items():
                connection.execute(f"ALTER DATABASE {name} SET {setting} = '{value}'")
        return f"{self._url}/{name}"

    @contextmanager
    def silent(self):
        """It keeps its connections open, and answers nothing."""
        leader = psutil.Process(int((self._folder / "data" / "postmaster.pid").read_text().split()[0]))
        leader.suspend()
        children = leader.children()
        try:
            for child in children:
                with suppress(psutil.NoSuchProcess):
                    child.suspend()
            yield
        finally:
            for process in (*children, leader):
                with suppress(psutil.NoSuchProcess):
                    process.resume()

    def _run(self, program, *arguments):
        command = [_programs() / program, "--pgdata=data", *arguments]
        subprocess.run(command, cwd=self._folder, user=self._user, check=True, stdout=subprocess.DEVNULL)

    def __exit__(self, *_):
        self.stop()
        shutil.rmtree(self._folder)
