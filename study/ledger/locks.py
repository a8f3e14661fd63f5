"""The lock that lets only one launch write a study. The system frees it when its process dies."""

from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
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


@contextmanager
def study_lock(url: str, name: str) -> Iterator[Callable[[], None]]:
    """Lock a study for writing. Yields a function to call before each write, which checks that the lock is held."""
    refusal = InputError(f"The study {name} is already being run by another launch. Wait for it, or stop it first.")
    key, path = int(digest(name)[:15], 16), sqlite_file(url)
    with _file_lock(path, key, refusal) if path else _advisory_lock(url, key, refusal) as confirm:
        yield confirm


@contextmanager
def _file_lock(database: Path, key: int, refusal: InputError) -> Iterator[Callable[[], None]]:
    database = database.resolve()
    try:
        held = FileLock(database.with_name(f".{database.name}.{key:x}.lock"), blocking=False).acquire()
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
