"""The lock that lets only one launch write a study. The system frees it when its process dies."""

import time
from collections.abc import Callable, Iterator
from contextlib import ExitStack, contextmanager, suppress
from pathlib import Path
from threading import Lock

import sqlalchemy
from filelock import FileLock, Timeout
from sqlalchemy.exc import DBAPIError

from study.errors import InputError
from study.files import digest
from study.ledger.storage import sqlite_file

_KEEPALIVES = {"tcp_keepalives_idle": "30", "tcp_keepalives_interval": "10", "tcp_keepalives_count": "3"}
"""A pre-empted machine closes no connection, and the server would otherwise keep its lock for two hours."""

_HELD = sqlalchemy.text(
    "SELECT 1 FROM pg_locks JOIN pg_database ON pg_database.oid = database "
    "WHERE locktype = 'advisory' AND datname = current_database() AND (classid::bigint << 32) + objid::bigint = :key"
)


@contextmanager
def study_lock(url: str, name: str) -> Iterator[Callable[[], None]]:
    """Lock a study for writing. Yields a function to call before each write, which checks that the lock is held."""
    refusal = InputError(f"The study {name} is already being run by another launch. Wait for it, or stop it first.")
    key, path = _key(name), sqlite_file(url)
    with _file_lock(path, key, refusal) if path else _advisory_lock(url, key, refusal) as confirm:
        yield confirm


@contextmanager
def announcing_launch(url: str, name: str) -> Iterator[None]:
    """Let the dashboard see that a launch is under way, even before its first trial. Failing to do so stops nothing.

    This is a second lock, because testing the study's own lock on SQLite would refuse a launch at that moment.
    """
    path = sqlite_file(url)
    with ExitStack() as held:
        for _ in range(5 if path is None or path.parent.exists() else 0):
            with suppress(InputError, OSError, DBAPIError):
                held.enter_context(study_lock(url, _announcement(name)))
                break
            time.sleep(0.02)  # A dashboard may be testing it.
        yield


def launch_is_announced(url: str, name: str, connection: sqlalchemy.Connection) -> bool:
    """Check whether a process is inside `announcing_launch` for this study."""
    key, path = _key(_announcement(name)), sqlite_file(url)
    if path is None:
        return connection.execute(_HELD, {"key": key}).first() is not None
    if not _lock_file(path, key).exists():
        return False
    try:
        with FileLock(_lock_file(path, key), blocking=False):
            return False
    except OSError as error:  # Any other error comes from a folder that cannot be written.
        return isinstance(error, Timeout)


def _announcement(name: str) -> str:
    return f"launch of\n{name}"


def _key(name: str) -> int:
    return int(digest(name)[:15], 16)


def _lock_file(database: Path, key: int) -> Path:
    database = database.resolve()
    return database.with_name(f".{database.name}.{key:x}.lock")


@contextmanager
def _file_lock(database: Path, key: int, refusal: InputError) -> Iterator[Callable[[], None]]:
    try:
        held = FileLock(_lock_file(database, key), blocking=False).acquire()
    except Timeout:
        raise refusal from None
    with held:
        yield lambda: None


@contextmanager
def _advisory_lock(url: str, key: int, refusal: InputError) -> Iterator[Callable[[], None]]:
    connection = sqlalchemy.create_engine(url, poolclass=sqlalchemy.NullPool, isolation_level="AUTOCOMMIT").connect()
    probing = [sqlalchemy.func.set_config(name, value, False) for name, value in _KEEPALIVES.items()]
    in_use = Lock()  # Another thread confirms the lock while a trial runs.

    def confirm() -> None:
        # A restarted server has forgotten the lock. Its holder can always take it again, and reconnects to do so.
        with in_use:
            connection.rollback()
            if not connection.scalar(sqlalchemy.select(sqlalchemy.func.pg_try_advisory_lock(key), *probing)):
                raise refusal

    try:
        confirm()
        yield confirm
    finally:
        with in_use, suppress(DBAPIError), connection:
            # The server would free the lock only some time after the connection is closed.
            connection.rollback()
            connection.execute(sqlalchemy.select(sqlalchemy.func.pg_advisory_unlock_all()))
