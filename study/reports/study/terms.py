"""The terms of a page, each explained under the passage that first uses it."""

import re
from collections.abc import Iterator, Sequence

from study.analysis.results import Results
from study.reports.study import words

_TERMS = (
    ("(?:best|moved)[ -]threshold", "Best threshold", "the cut-off that suits the test set; a gain that it removes "
     "needs no new data"),
    ("points?", "Point", "{point}"),
    ("seeds?", "Seed", "one repeat of the study, with its own random draws"),
    ("recipes?", "Recipe", "the size and make-up of a training set"),
    ("arms?", "Arm", "{arm}"),
    ("baseline", "Baseline", "the lowest value of a curve, or the arm that others are compared with"),
    ("collapsed", "Collapsed", "giving every test row one label"),
    ("verdict", "Verdict", "gain, harm or none, from a test of a whole curve that allows for all other curves"),
    ("fitted curves?", "Fitted curve", "a weighted average of flat, saturating and peaked curves through the runs"),
    ("safe range", "Safe range", "the values from the baseline up to where the loss may pass {loss}"),
    ("Holm-corrected", "Holm-corrected", "a p that allows for every value of its curve, but not for other curves"),
)  # fmt: skip


class Terms:
    """The terms that one page has still to explain. Ask for them in the order of reading."""

    def __init__(self, results: Results, own: Sequence[tuple[str, str, str]] = ()) -> None:
        """`own` are those of the kind of study: each a pattern, the term and its meaning."""
        point = "one hundredth of a perfect score"
        if results.lower_is_better and not results.record:
            point = f"{results.full_score / 100:g} in the file's unit"
        values = {"point": point, "loss": words.tolerated(results), "arm": _arms(results)}
        general = [(pattern, term, meaning.format(**values)) for pattern, term, meaning in _TERMS]
        of_axes = (term for axis in results.vocabulary.axes.values() for term in axis.terms)
        self._of_the_papers = {(term, meaning) for _, term, meaning in (*own, *of_axes)}
        self._left = {
            re.compile(rf"(?<![\w-])(?:{pattern})s?(?!\w)", re.IGNORECASE): (term, meaning)
            for pattern, term, meaning in (*own, *_of_axes(results), *_of_metrics(results), *general)
        }

    def of_the_papers(self, *passages: str) -> list[tuple[str, str]]:
        """Find only the terms that an engineer cannot know, for a place with little room."""
        return [term for term in self.new_in(*passages) if term in self._of_the_papers]

    def new_in(self, *passages: str) -> list[tuple[str, str]]:
        """Find the terms that no earlier passage has, with their meanings."""
        return [self._left.pop(pattern) for pattern in list(self._left) if pattern.search("\n".join(passages))]


def _of_axes(results: Results) -> Iterator[Sequence[str]]:
    """Give each axis's own terms. An axis that has none is explained under its title."""
    for axis, own in results.vocabulary.axes.items():
        yield from own.terms
        if own.meaning and not own.terms and own.scale != "size":
            pattern = "|".join(map(re.escape, [own.title, words.plural(axis, results)]))
            yield pattern, words.capital(own.title), _as_clause(own.meaning)


def _of_metrics(results: Results) -> Iterator[Sequence[str]]:
    for info in map(results.info, results.metrics):
        if info.meaning:
            yield re.escape(info.title), words.capital(info.title), _as_clause(info.meaning)


def _as_clause(sentence: str) -> str:
    """Make a sentence fit after a colon. A first word such as F1 keeps its capital."""
    start = sentence[0].lower() if sentence[1:2].islower() or sentence[1:2] == " " else sentence[0]
    return start + sentence[1:].removesuffix(".")


def _arms(results: Results) -> str:
    if not results.record or results.arm not in results.runs:
        return "one of the alternatives that are compared at each value"
    tried = set(results.runs[results.arm])
    known = [f"{name} {arm.does}" for name, arm in results.vocabulary.arms.items() if name in tried and arm.does]
    return "; ".join(["one of the ways of making a training set that are compared", *known])
