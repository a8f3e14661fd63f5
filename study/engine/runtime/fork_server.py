"""A program that imports a fine-tune's libraries once, and forks each of Ray's workers from itself.

`fork_server.py serve DESCRIPTOR PATHS MODULE...` is the server. Ray starts `fork_server.py SOCKET SCRIPT ARGUMENT...`
in place of Python, and that stand-in has the server fork and run the script. Each of the two ends with the other.
"""

import gc
import json
import os
import runpy
import select
import signal
import socket
import sys
import tempfile
import threading
from contextlib import suppress
from importlib import import_module

_STREAMS = [0, 1, 2]


def stand_in(path: str, arguments: list[str]) -> None:
    """Have the server run a script with this process's streams and environment. Without a server, run it here."""
    with suppress(OSError), socket.socket(socket.AF_UNIX) as connection:
        connection.connect(path)
        socket.send_fds(connection, [b"\0"], _STREAMS)
        connection.sendall(json.dumps([arguments, dict(os.environ), os.path.realpath(".")]).encode() + b"\n")
        if connection.recv(1):
            with suppress(OSError):
                connection.recv(1)
            return
    os.execv(sys.executable, [sys.executable, *arguments])


def serve(listener: socket.socket, modules: list[str]) -> None:
    """Fork for each stand-in, until standard input ends."""
    gc.disable()
    for module in modules:
        import_module(module)
    gc.freeze()  # A collection in a worker would copy every page that it looks at.
    gc.enable()
    signal.signal(signal.SIGCHLD, signal.SIG_IGN)
    while sys.stdin not in select.select([sys.stdin, listener], [], [])[0]:
        with listener.accept()[0] as connection:
            if not os.fork():
                listener.close()
                _become_worker(connection)
                return


def _become_worker(connection: socket.socket) -> None:
    os.setsid()  # Ray kills a worker's whole group.
    signal.signal(signal.SIGCHLD, signal.SIG_DFL)
    for theirs, own in zip(socket.recv_fds(connection, 1, len(_STREAMS))[1], _STREAMS, strict=True):
        os.dup2(theirs, own)
        os.close(theirs)
    with connection.makefile() as lines:
        sys.argv, environment, folder = json.loads(lines.readline())
    os.environ.clear()
    os.environ.update(environment)
    os.chdir(folder)
    tempfile.tempdir = None
    connection.sendall(b"\0")
    threading.Thread(target=_end_with, args=(connection,), daemon=True).start()
    runpy.run_path(sys.argv[0], run_name="__main__")


def _end_with(connection: socket.socket) -> None:
    with suppress(OSError):
        connection.recv(1)
    os._exit(1)


if __name__ == "__main__":
    if sys.argv[1] == "serve":
        sys.path[:] = json.loads(sys.argv[3])
        serve(socket.socket(fileno=int(sys.argv[2])), sys.argv[4:])
    else:
        stand_in(sys.argv[1], sys.argv[2:])
