"""The labels that several annotators gave to one row, and their majority."""

from collections import Counter, defaultdict
from collections.abc import Collection, Hashable, Mapping, Sequence

from study.errors import InputError
from study.formats.labels import label_key
from study.formats.nested import label_names, parsed, single_label

SEPARATORS = "#|;,"


def votes_in(cells: Sequence[str], column: str, one_class: bool = False) -> dict[str, list[str]]:
    """The votes in each cell that is a list, or that joins labels as `good#good#bad` does.

    Joined labels that are no votes are the name of a class. Lists that are none raise `InputError`, unless the user
    has said that each row has `one_class`.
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
    if mixed := several_labels(listed, counts):
        if not one_class:
            raise InputError(refusal(cells.index(mixed), column, mixed, several=True))
        if all(len(set(votes)) == len(votes) for votes in listed.values()):
            return {cell: votes for cell, votes in listed.items() if len(votes) < 2}
    joined = joined_in([cell for cell in counts if cell not in listed])[1]
    return listed if several_labels(joined, counts) else listed | joined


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
    if several:
        return (
            f"Row {row + 1:,} has several labels in column {column!r}: {cell[:60]!r}. Here a row has one label. Keep "
            "one, or give the rows of your own label column several too."
        )
    return f"Row {row + 1:,} has a nested value in column {column!r}: {cell[:60]!r}. Give a label, or a list of labels."


def by_majority(tasks: Sequence[Hashable], labels: Sequence[str]) -> tuple[list[int], list[str], list[str]]:
    """Choose one vote for each task that has a commonest label. Gives their places, their labels and a notice."""
    places: dict[Hashable, list[int]] = defaultdict(list)
    for place, task in enumerate(tasks):
        places[task].append(place)
    if len(places) == len(tasks):
        return list(range(len(tasks))), list(labels), []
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
    return sorted(kept), [labels[place] for place in sorted(kept)], [f"{notice}."]


def several_labels(lists: Mapping[str, list[str]], rows: Mapping[str, int]) -> str | None:
    """Find a cell that holds several labels of one row. There is none if the lists are annotators' votes.

    One annotator never gives a label twice, and several often do. Two labels that every annotator gave are no tie.
    """
    tallies = {cell: Counter(map(label_key, names)) for cell, names in lists.items() if len(names) > 1}
    mixed = [cell for cell, tally in tallies.items() if len(tally) > 1]
    if not mixed:
        return None
    if not mostly_repeat(lists, rows):
        return mixed[0]
    annotators = max(max(tally.values()) for tally in tallies.values())
    return next((cell for cell in mixed if tallies[cell].most_common(2)[1][1] == annotators), None)


def mostly_repeat(lists: Mapping[str, list[str]], rows: Mapping[str, int]) -> bool:
    """Whether a third of the rows with several entries repeat a label, as they do where annotators share a cell."""
    longer = {cell: names for cell, names in lists.items() if len(names) > 1}
    repeating = sum(rows[cell] for cell, names in longer.items() if len(set(map(label_key, names))) < len(names))
    return 3 * repeating >= sum(rows[cell] for cell in longer) > 0


def joined_in(cells: Collection[str]) -> tuple[str, dict[str, list[str]]]:
    """The separator and the parts of each cell, if the column joins labels. `C#` and `FOOD#QUALITY` are not."""
    for separator in SEPARATORS:
        split = {cell: [part.strip() for part in cell.split(separator)] for cell in cells if separator in cell}
        split = {cell: parts for cell, parts in split.items() if all(parts)}
        if split and _separates(separator, split.values(), {label_key(cell) for cell in cells if cell not in split}):
            return separator, split
    return "", {}


def in_any_order(split: Collection[list[str]]) -> bool:
    """Whether the same parts come in two orders, or a part comes twice in a cell. A class's name would do neither."""
    orders = {tuple(map(label_key, parts)) for parts in split}
    return len(set(map(frozenset, orders))) < len(orders) or any(len(set(parts)) < len(parts) for parts in orders)


def _separates(separator: str, split: Collection[list[str]], alone: set[str]) -> bool:
    """Whether the parts are labels: they also stand alone, come twice in a cell, or come in another order."""
    orders = {tuple(map(label_key, parts)) for parts in split}
    if separator == "," and all(part.isdecimal() for parts in orders for part in parts):
        # These may be numbers with a decimal comma.
        return all(map(alone.issuperset, orders)) and any(parts[0] != "0" for parts in orders)
    if in_any_order(split):
        return True
    if separator == ",":  # The name of a class often has one.
        return any(map(alone.issuperset, orders))
    return any(map(alone.intersection, orders))
