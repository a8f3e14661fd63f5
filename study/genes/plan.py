"""The plan of a re-labelling study: each cell re-labels k training instances of a gene normaliser."""

from collections.abc import Callable, Iterator, Mapping, Sequence
from dataclasses import dataclass
from pathlib import Path

from study.engine.plan import Description, Outcome, Plan
from study.errors import UnreachableError
from study.files import digest
from study.genes.normaliser.corpus import corpus_warnings
from study.genes.normaliser.tagger import tagger_fingerprint, trained_tagger
from study.genes.relabelling import OBJECTIVE, Organism, Sources
from study.genes.space import GATE_ARMS, GENE_AXES, LABEL_ARMS, GenesSpace
from study.learners.base import Checkpointing, OnEpoch
from study.space.cells import Cell
from study.tasks.base import Folders


@dataclass(frozen=True)
class GenesWorkload:
    """Each organism's instances, and a folder in which trials share their rankings."""

    organisms: Mapping[str, Organism]
    cache: Path

    def run(self, cell: Cell, on_epoch: OnEpoch, checkpointing: Checkpointing | None = None) -> Outcome:
        train = self.organisms[cell["organism"]].training_set(cell["seed"])
        if cell["k"]:
            labels = train.relabelled(cell["method"], cell["tagger"], cell["k"], cell.get("step"), self.cache)
        else:
            labels = train.given if cell["labels"] == LABEL_ARMS[0] else train.match_based
        scores = train.scores(labels)
        on_epoch(1, scores[OBJECTIVE])
        return Outcome(scores[OBJECTIVE], {"test": {**scores, "collapsed": False}})


class GenesPlan(Plan):
    """See the module."""

    def __init__(self, name: str, space: GenesSpace, folders: Folders, experiments: Sequence[str] = ()) -> None:
        self.points, self._task, self._cache = space.points(experiments), space.task, folders.cache.resolve()
        self._corpora = folders.data / space.task.tagger
        self._sources = {
            organism: Sources.read(folders.data / files.folder, folders.data / files.lexicon)
            for organism, files in space.task.organisms.items()
        }
        parts = {
            "organisms": {organism: sources.fingerprint for organism, sources in self._sources.items()},
            "tagger": tagger_fingerprint(self._corpora),
        }
        settings = {key: value for key, value in space.task.identity().items() if key not in parts}
        fingerprint = digest(parts, settings)
        self.name = f"{name}-{fingerprint[:10]}"
        self.description = Description(
            axes=GENE_AXES,
            metrics=(OBJECTIVE, "precision", "recall", "f1"),
            objective=OBJECTIVE,
            test_sets=["test"],
            fingerprints={"study": fingerprint, **parts},
            baseline_arm=GATE_ARMS[False],
            notes=list(self._notes()),
        )

    def prepare(self, cells: Sequence[Cell], on_step: Callable[[str], None]) -> GenesWorkload:
        on_step("Training the gene tagger, unless it is cached")
        tagger, task, organisms = trained_tagger(self._corpora, self._cache), self._task, {}
        for name in dict.fromkeys(cell["organism"] for cell in cells):
            on_step(f"Matching and tagging the {name} abstracts")
            organisms[name] = self._sources[name].organism(
                tagger, task.system == "extended", task.prior_variance, task.train_size, self._cache
            )
        largest = {(cell["organism"], cell["seed"]): cell["k"] for cell in sorted(cells, key=lambda cell: cell["k"])}
        for (name, seed), k in largest.items():
            if k > (negatives := organisms[name].negatives(seed)):
                raise UnreachableError(
                    f"Nothing was trained. k is {k:,}, but {name} has {negatives:,} negative instances under seed "
                    f"{seed}. List smaller values of k."
                )
        return GenesWorkload(organisms, self._cache)

    def _notes(self) -> Iterator[str]:
        sizes = []
        for name, sources in self._sources.items():
            yield from (f"{name}: {warning}" for warning in corpus_warnings(sources.parts, sources.synonyms))
            train, devtest, test = (len(sources.parts[role].abstracts) for role in ("train", "devtest", "test"))
            drawn = f"{size:,} of " if (size := self._task.train_size or train) < train else ""
            sizes.append(f"{name} {drawn}{train:,}, {devtest:,} and {test:,}")
        yield (
            "k is the number of instances re-labelled. Balanced F is on devtest; precision, recall and F1 are on test, "
            "at the threshold that is best on devtest. Standard errors are over seeds, and leave out the choice of "
            f"abstracts to score. Training, devtest and test abstracts: {'; '.join(sizes)}."
        )
