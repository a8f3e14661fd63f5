"""IMDB-C: film reviews whose h-adversarials are human revisions, scored on opinions from other domains."""

import random
from collections.abc import Callable, Iterator, Sequence
from pathlib import Path
from typing import Literal

import pyarrow as pa
from pydantic import Field

from study.corpora import PUBLISHED_ROWS
from study.curation.pool import Pool
from study.errors import InputError
from study.files import digest, file_digest
from study.formats.sentiment import read_imdb, read_imdb_pairs, read_polarity, read_semeval
from study.pairs.join import near_pairs
from study.pairs.nearness import Nearness
from study.samples import Sample, cached_table, to_parts, to_samples, to_table
from study.tasks.base import Folders, Task, TaskData

TestSet = Literal["amazon", "yelp", "semeval", "contrast"]

SIZE_WITHOUT_UNPAIRED = 1600
_UNPAIRED = "imdb/train.tsv"
_TESTS: dict[str, tuple[str, Callable[[Path], Iterator[Sample]]]] = {
    "amazon": ("amazon-polarity/test.csv", read_polarity),
    "yelp": ("yelp-polarity/test.csv", read_polarity),
    "semeval": ("semeval2017-4b/SemEval2017-task4-test.subtask-BD.english.txt", read_semeval),
    "contrast": ("imdb-contrast/test_contrast.tsv", read_imdb),
}


class Imdb(Task):
    """Counterfactually augmented IMDb reviews."""

    kind: Literal["imdb"] = "imdb"
    test_sets: tuple[TestSet, ...] = Field(default=("amazon", "yelp", "semeval", "contrast"), min_length=1)
    """The sets to score, each separately. One whose file is missing is named and left out."""
    balance_semeval: bool = False
    """Whether SemEval, which is 39.8% positive, is cut to equal classes by a fixed random draw."""

    def load(self, folders: Folders, nearness: Nearness) -> TaskData:
        pairs, development = (_pairs(folders.data, split) for split in ("train", "dev"))
        tests, differs, notes = self._tests(folders)
        for split, found in {"train": pairs, "dev": development}.items():
            if len(found) != (whole := PUBLISHED_ROWS[f"imdb-c/paired/{split}_paired.tsv"] // 2):
                notes.append(f"{split}_paired.tsv has {len(found):,} pairs, not the published {whole:,}.")
                differs = {name: differs.get(name, "other IMDB-C files than the published ones") for name in tests}
        originals, validation = [original for original, _ in pairs], [original for original, _ in development]
        held_out = [sample for pair in pairs + development for sample in pair] + _contrast(folders.data)
        reviews = list(read_imdb(path)) if (path := folders.data / _UNPAIRED).is_file() else []
        if path.is_file() and len(reviews) != (whole := PUBLISHED_ROWS[_UNPAIRED]):
            notes.append(f"{_UNPAIRED} has {len(reviews):,} reviews, not the published {whole:,}.")
        unpaired = _unpaired(reviews, held_out, nearness)
        # Originals come first at every rate. A positive revision serves as a source only when they run out.
        tiers = [(originals, 0), (unpaired, 1), ([revision for _, revision in pairs if revision.label], 2)]
        partner = {**dict(pairs), **{revision: original for original, revision in pairs}}
        batch = {sample: number for number, pair in enumerate(pairs) for sample in pair}
        samples = [sample for tier, _ in tiers for sample in tier]
        if not unpaired:
            notes.append(
                f"There are no unpaired reviews ({_UNPAIRED}), so training sizes above {SIZE_WITHOUT_UNPAIRED:,} run "
                f"at {SIZE_WITHOUT_UNPAIRED:,}. `study fetch imdb` gets them."
            )
        return TaskData(
            Pool(
                samples,
                nearness,
                lambda source, label, rng: [partner[source]] if source in partner else [],
                documents=[batch.get(sample, sample) for sample in samples],
                tiers=[rank for tier, rank in tiers for _ in tier],
            ),
            to_table(validation),
            tests,
            variants_digest=digest(pairs),
            sources=None if unpaired else originals,
            largest_size=None if unpaired else SIZE_WITHOUT_UNPAIRED,
            tag="" if unpaired else str(SIZE_WITHOUT_UNPAIRED),
            notes=notes,
            differs=differs,
        )

    def _tests(self, folders: Folders) -> tuple[dict[str, pa.Table], dict[str, str], list[str]]:
        """The test sets that are there. One that is not the published set says so in its name, in every table."""
        tests, differs, notes = {}, {}, []
        for name in self.test_sets:
            relative, read = _TESTS[name]
            published = folders.data / relative
            substitute = published.with_stem(f"{published.stem}-substitute")
            if not (path := published if published.is_file() else substitute).is_file():
                corpus = "imdb" if name == "contrast" else name
                notes.append(f"The test set {name} is left out: {relative} is missing. `study fetch {corpus}` gets it.")
                continue
            table, whole = _cached(path, read, folders.cache), PUBLISHED_ROWS[relative]
            if path == substitute or len(table) != whole:
                kind = "partial" if path == published and len(table) < whole else "substitute"
                label = f"{name} ({kind})"
                differs[label] = f"a {kind} test set"
                notes.append(f"The {name} test set is a {kind} one: {len(table):,} rows, not the published {whole:,}.")
            else:
                label = name
            tests[label] = _balanced(table) if name == "semeval" and self.balance_semeval else table
            if name == "semeval" and not self.balance_semeval:
                differs.setdefault(label, "all of SemEval, where the paper reports equal classes")
        if not tests:
            raise InputError(f"None of the test sets is in {folders.data}. Run `study fetch imdb amazon yelp semeval`.")
        return tests, differs, notes


def _pairs(data: Path, split: str) -> list[tuple[Sample, Sample]]:
    path = data / "imdb-c" / "paired" / f"{split}_paired.tsv"
    if not path.is_file():
        raise InputError(f"{path} is missing. Run `study fetch imdb`, or give --data the folder that holds imdb-c/.")
    return read_imdb_pairs(path)


def _contrast(data: Path) -> list[Sample]:
    return [sample for path in sorted(data.glob("imdb-contrast/test_*.tsv")) for sample in read_imdb(path)]


def _unpaired(reviews: Sequence[Sample], known: Sequence[Sample], nearness: Nearness) -> list[Sample]:
    """IMDB-C and the contrast set were made from IMDb reviews too, so any that recur here are left out."""
    if not reviews:
        return []
    pairs = near_pairs([sample.text for sample in known], [review.text for review in reviews], nearness=nearness)
    recurring = set(pairs.other.tolist())
    return [review for index, review in enumerate(reviews) if index not in recurring]


def _cached(path: Path, read: Callable[[Path], Iterator[Sample]], cache: Path) -> pa.Table:
    key = digest(read.__name__, file_digest(path))[:24]
    if not len(table := cached_table(cache / f"sentiment-{key}.arrow", lambda: to_parts(read(path)))):
        raise InputError(f"{path} has no rows. Remove it, or download it again.")
    return table


def _balanced(table: pa.Table) -> pa.Table:
    samples, rng = to_samples(table), random.Random(0)
    classes = [[sample for sample in samples if sample.label == label] for label in (True, False)]
    return to_table([sample for members in classes for sample in rng.sample(members, min(map(len, classes)))])
