"""A PostgreSQL server of the tests' own, on loopback."""

import os
import shutil
import socket
import subprocess
import tempfile
from pathlib import Path
from uuid import uuid4

import pytest

PASSWORD = "hunter2-of-the-tests"


class Server:
    def __init__(self, programs, folder):
        self._programs, self._folder = programs, folder
        self._user = "postgres" if os.geteuid() == 0 else None  # It refuses to run as root.
        # Bound and not listening, this keeps the port from other tests' servers while ours is stopped.
        self.reservation = socket.socket()
        self.reservation.setsockopt(socket.SOL_SOCKET, socket.SO_REUSEADDR, 1)
        self.reservation.bind(("127.0.0.1", 0))
        self._port = self.reservation.getsockname()[1]
        (folder / "password").write_text(PASSWORD)
        if self._user:
            shutil.chown(folder, self._user)
        self._run("initdb", "data", "-U", "study", "--pwfile=password", "-A", "scram-sha-256", "-E", "UTF8", "-N")

    def start(self):
        options = f"-h 127.0.0.1 -p {self._port} -k {self._folder} -F"
        self._run("pg_ctl", "start", "-D", "data", "-w", "-l", "log", "-o", options)

    def stop(self):
        self._run("pg_ctl", "stop", "-D", "data", "-w", "-m", "fast")

    def database(self):
        """The URL of a new, empty database."""
        name = f"d{uuid4().hex}"
        self._run("createdb", "-h", "127.0.0.1", "-p", str(self._port), "-U", "study", name)
        return f"postgresql://study:{PASSWORD}@127.0.0.1:{self._port}/{name}"

    def _run(self, program, *arguments):
        command, env = [self._programs / program, *arguments], {"PGPASSWORD": PASSWORD}
        subprocess.run(command, cwd=self._folder, user=self._user, env=env, check=True, stdout=subprocess.DEVNULL)


@pytest.fixture(scope="session")
def postgres():
    pytest.importorskip("psycopg", reason="needs the postgresql extra")
    found = sorted(Path("/usr/lib/postgresql").glob("*/bin/initdb"))
    if not found:
        pytest.skip("needs PostgreSQL's server under /usr/lib/postgresql")
    with tempfile.TemporaryDirectory(dir="/tmp") as folder:
        server = Server(found[-1].parent, Path(folder))
        server.start()
        try:
            yield server
        finally:
            server.stop()
            server.reservation.close()
