"""Finding and opening an Optuna storage."""

from pathlib import Path

import optuna
from optuna.storages import RDBStorage
from sqlalchemy.engine import URL, make_url
from sqlalchemy.exc import ArgumentError, SQLAlchemyError

from study.errors import InputError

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


def shown(url: str) -> str:
    """The storage as messages name it: never with its password."""
    parsed = make_url(url)
    return str(sqlite_file(url) or parsed.set(query={}).render_as_string(hide_password=True))


def storage_exists(url: str) -> bool:
    """False only for an SQLite file that is not there."""
    path = sqlite_file(url)
    return path is None or path.exists()


def open_storage(url: str, create: bool = False) -> RDBStorage:
    """Connect. Reading commands do not `create`, so that a mistyped home leaves nothing behind."""
    if not create and not storage_exists(url):
        raise InputError(f"There are no studies in {shown(url)}. Run `study launch`, or check --home and --storage.")
    optuna.logging.set_verbosity(optuna.logging.WARNING)
    options: dict[str, object] = {"pool_pre_ping": True}
    if path := sqlite_file(url):
        path.parent.mkdir(parents=True, exist_ok=True)
        options = {"connect_args": {"timeout": _LOCKED_SECONDS if create else 60}}
    try:
        return RDBStorage(url, engine_kwargs=options)
    except ImportError:
        raise InputError("PostgreSQL needs its driver. Run: pip install 'psycopg[binary]'") from None
    except SQLAlchemyError as error:
        reason = str(getattr(error, "orig", error)).splitlines()[0]
        raise InputError(f"The storage {shown(url)} cannot be opened: {reason}") from None


def sqlite_file(url: str | URL) -> Path | None:
    """The file behind an SQLite storage; None for any other."""
    parsed = make_url(url)
    if parsed.get_backend_name() == "sqlite" and parsed.database and parsed.database != ":memory:":
        return Path(parsed.database)
    return None
