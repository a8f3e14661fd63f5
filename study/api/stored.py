"""Launching a stored study again by its name."""

from study.space.loading import Overrides, Source, is_source
from study.space.request import LaunchRequest, request_from_record, request_from_source


def launch_request(source: Source, profile: str | None, overrides: Overrides, url: str) -> LaunchRequest:
    """Load what a user named. A shipped space or a file goes before a stored study of the same name."""
    if isinstance(source, str) and not is_source(source):
        from study.ledger.ledger import Ledger

        if any(ledger.name.startswith(source) for ledger in Ledger.all(url)):
            return request_from_study(source, url, overrides, profile)
    return request_from_source(source, profile, overrides)


def request_from_study(name: str, url: str, overrides: Overrides = (), profile: str | None = None) -> LaunchRequest:
    """Load the space of a stored study, as it was last launched."""
    from study.ledger.ledger import Ledger

    ledger = Ledger.find(url, name)
    record, checkpoints = ledger.description["record"], ledger.description.get("checkpoints")
    ran = {point.curve.get("experiment") for point in ledger.points}
    launch = {"experiments": [name for name in record["space"].get("experiments", ()) if name in ran]}
    space = record["space"] | ({"storage_path": checkpoints[-1]} if checkpoints else {})
    record = {**record, "space": space, "launch": launch | record.get("launch", {})}
    return request_from_record(record, ledger.name, profile, overrides)
