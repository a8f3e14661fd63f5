"""The labels that several annotators gave to one row, and their majority."""

from collections import Counter, defaultdict
from collections.abc import Collection, Hashable, Mapping, Sequence

from study.errors import InputError
from study.formats.doubts import ask
from study.formats.labels import label_key
from study.formats.nested import label_names, parsed, single_label

_SEPARATORS = "#|;,"


def votes_in(cells: Sequence[str], column: str) -> dict[str, list[str]]:
    """The votes in each cell that is a list, or that joins labels as `good#good#bad` does.

    Raises `InputError` where such cells hold several labels of one row, and not the votes for one.
    """
    counts = Counter(cells)
    listed: dict[str, list[str]] = {}
    for cell in counts:
        if (value := parsed(cell)) is None:
            continue
        flat = isinstance(value, list) and not any(isinstance(each, list | dict) for each in value)
        if flat:
            listed[cell] = label_names(value) or []
        elif (name := single_label(value)) is not None:
            listed[cell] = [name]
        else:
            raise InputError(refusal(cells.index(cell), column, cell, several=label_names(value) is not None))
    if mixed := _several_labels(listed, counts):
        raise InputError(refusal(cells.index(mixed), column, mixed, several=True))
    joined = _joined([cell for cell in counts if cell not in listed])
    if mixed := _several_labels(joined, counts):
        ask(f"{refusal(cells.index(mixed), column, mixed, several=True)} If that is the name of one class, rename it.")
        return listed
    return listed | joined


def single_labels(cells: Sequence[str], column: str) -> list[str]:
    """One label for each cell: the commonest of its votes, or none where they are tied."""
    majority = {}
    for cell, votes in votes_in(cells, column).items():
        ranked = Counter(label_key(vote) for vote in votes if vote.strip()).most_common(2)
        tied = not ranked or (len(ranked) > 1 and ranked[0][1] == ranked[1][1])
        majority[cell] = "" if tied else next(vote for vote in votes if label_key(vote) == ranked[0][0])
    return [majority.get(cell, cell) for cell in cells]


def refusal(row: int, column: str, cell: str, several: bool) -> str:
    """The message for a cell that holds several labels, or something that is no label."""
    return (
        f"Row {row + 1:,} has {'several labels' if several else 'a nested value'} in column {column!r}: "
        f"{cell[:60]!r}. A row can have one label. Keep one, or make a column that says yes or no for one."
    )


def by_majority(tasks: Sequence[Hashable], labels: Sequence[str]) -> tuple[list[int], list[str]]:
    """Choose one vote for each task that has a commonest label. Gives their places, and a notice."""
    places: dict[Hashable, list[int]] = defaultdict(list)
    for place, task in enumerate(tasks):
        places[task].append(place)
    if len(places) == len(tasks):
        return list(range(len(tasks))), []
    kept, disagreements = [], 0
    for own in places.values():
        (label, most), *others = Counter(labels[place] for place in own).most_common(2)
        disagreements += bool(others)
        if not others or others[0][1] < most:
            kept.append(next(place for place in own if labels[place] == label))
    if not kept:
        raise InputError("The annotators are tied on every task. Check the label column, or keep one annotator's rows.")
    notice = f"Read {len(tasks):,} annotations as {len(places):,} tasks, one row each. "
    notice += f"The annotators disagree on {disagreements:,}"
    if disagreements:
        notice += ": the commonest label counts"
    if ties := len(places) - len(kept):
        notice += ", and 1 tie is left out" if ties == 1 else f", and {ties:,} ties are left out"
    return sorted(kept), [f"{notice}."]


def _several_labels(lists: Mapping[str, list[str]], rows: Mapping[str, int]) -> str | None:
    """Find a cell that holds several labels of one row. There is none if the lists are annotators' votes.

    One annotator never gives a label twice, and several often do. Two labels that every annotator gave are no tie.
    """
    tallies = {cell: Counter(map(label_key, names)) for cell, names in lists.items() if len(names) > 1}
    mixed = [cell for cell, tally in tallies.items() if len(tally) > 1]
    if not mixed:
        return None
    repeating = sum(rows[cell] for cell, tally in tallies.items() if max(tally.values()) > 1)
    if 3 * repeating < sum(rows[cell] for cell in tallies):
        return mixed[0]
    annotators = max(max(tally.values()) for tally in tallies.values())
    return next((cell for cell in mixed if tallies[cell].most_common(2)[1][1] == annotators), None)


def _joined(cells: Collection[str]) -> dict[str, list[str]]:
    """The parts of each cell, if the column joins labels. `C#` and `FOOD#QUALITY` are each one label."""
    for separator in _SEPARATORS:
        split = {cell: [part.strip() for part in cell.split(separator)] for cell in cells if separator in cell}
        split = {cell: parts for cell, parts in split.items() if all(parts)}
        if split and _separates(separator, split.values(), {label_key(cell) for cell in cells if cell not in split}):
            return split
    return {}


def _separates(separator: str, split: Collection[list[str]], alone: set[str]) -> bool:
    """Whether the parts are labels: they also stand alone, come twice in a cell, or come in another order."""
    orders = {tuple(map(label_key, parts)) for parts in split}
    if separator == "," and all(part.isdecimal() for parts in orders for part in parts):
        # These may be numbers with a decimal comma.
        return all(map(alone.issuperset, orders)) and any(parts[0] != "0" for parts in orders)
    if len(set(map(frozenset, orders))) < len(orders) or any(len(set(parts)) < len(parts) for parts in orders):
        return True
    if separator == ",":  # The name of a class often has one.
        return any(map(alone.issuperset, orders))
    return any(map(alone.intersection, orders))
