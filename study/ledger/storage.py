"""Finding and opening an Optuna storage."""

import shlex
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

import optuna
from optuna.storages import RDBStorage
from sqlalchemy import Connection, NullPool, create_engine, event, inspect
from sqlalchemy.engine import URL, make_url
from sqlalchemy.exc import ArgumentError, SQLAlchemyError

from study.errors import InputError

DAMAGE_REMEDY = "Copy it again or restore a backup; failing that, try `sqlite3 FILE .recover`, or move it away."
_LOCKED_SECONDS = 2
"""How long SQLite waits for another process. Ctrl-C cannot cut this wait short, so a launch retries instead."""


def storage_url(home: Path, storage: str | None = None) -> str:
    """The storage that the user named, or else SQLite in the home."""
    try:
        url = make_url(storage) if storage else URL.create("sqlite", database=str(home.resolve() / "studies.db"))
    except (ArgumentError, ValueError):
        url = URL.create("unknown")
    if "@" in f"{url.host}{url.database}" and url.password:  # Messages would show the password's rest as the host.
        raise InputError("In --storage, write an @ in the password as %40, or put the password in PGPASSWORD.")
    if url.drivername in ("postgres", "postgresql"):
        url = url.set(drivername="postgresql+psycopg")
    if url.get_backend_name() != "postgresql" and sqlite_file(url) is None:
        raise InputError("--storage should be sqlite:///PATH or postgresql://USER@HOST/DATABASE.")
    return url.render_as_string(hide_password=False)


def storage_options(url: str, home: Path) -> str:
    """Write the options that name this home and storage. A URL that may hold a password is left out."""
    storage = [] if url == storage_url(home) else ["--storage", "URL" if "@" in url or "?" in url else url]
    return shlex.join(["--home", str(home.resolve()), *storage])


def storage_name(url: str) -> str:
    """Name the storage for a message, without its password."""
    parsed = make_url(url)
    return str(sqlite_file(url) or parsed.set(query={}).render_as_string(hide_password=True))


def storage_exists(url: str) -> bool:
    """Whether there is a database with Optuna's tables. Looking writes nothing. Damage is an `InputError`."""
    if (path := sqlite_file(url)) and not path.exists():
        return False
    with _opening(url), _connect(url) as connection:
        if path:
            _check_whole(connection, path)
        return {"studies", "version_info"} <= set(inspect(connection).get_table_names())


def has_studies(url: str) -> bool:
    """Check whether the storage exists and holds a study. Looking writes nothing."""
    if not storage_exists(url):
        return False
    with _opening(url), _connect(url) as connection:
        return connection.exec_driver_sql("SELECT 1 FROM studies LIMIT 1").first() is not None


def _connect(url: str) -> Connection:
    return create_engine(url, poolclass=NullPool, connect_args={"timeout": 60} if sqlite_file(url) else {}).connect()


def is_damage(reason: str) -> bool:
    """Whether SQLite's message speaks of the file, and not of a lock that will pass."""
    return "malformed" in reason or "not a database" in reason


def _check_whole(connection: Connection, path: Path) -> None:
    """Refuse a damaged file. SQLite's own check can miss a last page that is cut short, so the size is checked too."""
    checked, page = (connection.exec_driver_sql(f"PRAGMA {name}").scalar() for name in ("quick_check(1)", "page_size"))
    if checked != "ok" or path.stat().st_size % int(page or 1):
        raise InputError(f"The storage {path} is damaged or cut short. {DAMAGE_REMEDY}")


@contextmanager
def _opening(url: str) -> Iterator[None]:
    try:
        yield
    except ImportError:
        raise InputError("PostgreSQL needs its driver. Run: pip install 'psycopg[binary]'") from None
    except SQLAlchemyError as error:
        reason = str(getattr(error, "orig", error)).splitlines()[0]
        remedy = f". {DAMAGE_REMEDY}" if is_damage(reason) else ""
        raise InputError(f"The storage {storage_name(url)} cannot be opened: {reason}{remedy}") from None


def open_storage(url: str, create: bool = False) -> RDBStorage:
    """Connect. Reading commands do not `create`, so that a mistyped home leaves nothing behind."""
    if not storage_exists(url) and not create:
        raise InputError(
            f"There are no studies in {storage_name(url)}. Run `study launch`, or check --home and --storage."
        )
    optuna.logging.set_verbosity(optuna.logging.WARNING)
    options: dict[str, object] = {"pool_pre_ping": True}
    if path := sqlite_file(url):
        path.parent.mkdir(parents=True, exist_ok=True)
        options = {"connect_args": {"timeout": _LOCKED_SECONDS if create else 60}}
    with _opening(url):
        storage = RDBStorage(url, engine_kwargs=options, skip_table_creation=not create)
    if path:  # Or a trial could be added to a study that has just been deleted, for the next with its id to inherit.
        event.listen(storage.engine, "checkout", lambda connection, *_: connection.execute("PRAGMA foreign_keys=ON"))
    return storage


def sqlite_file(url: str | URL) -> Path | None:
    """The file behind an SQLite storage; None for any other."""
    parsed = make_url(url)
    if parsed.get_backend_name() == "sqlite" and parsed.database and parsed.database != ":memory:":
        return Path(parsed.database)
    return None
