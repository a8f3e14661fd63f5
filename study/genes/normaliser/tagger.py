"""A gene name tagger: a linear-chain conditional random field over the tags B, I and O."""

import hashlib
from collections.abc import Iterable, Iterator, Sequence
from functools import lru_cache
from itertools import accumulate, repeat
from pathlib import Path
from typing import NamedTuple

import pycrfsuite
from filelock import FileLock

from study.errors import InputError
from study.files import digest, file_digest, replacing
from study.genes.formats.mentions import Sentence, Span, read_bc2gm, read_jnlpba
from study.genes.normaliser.scores import Score
from study.genes.normaliser.text import Text, shape

_FORMAT = 1
# The L1 term drops most features, which keeps a saved model small.
_TRAINING = {"c1": 0.2, "c2": 0.5, "max_iterations": 60, "feature.minfreq": 2}
_TRAIN_FILES = ("bc2gm/train/train.in", "bc2gm/train/GENE.eval", "jnlpba/train.tsv", "jnlpba/valid.tsv")
_TEST_FILES = ("bc2gm/test/test.in", "bc2gm/test/GENE.eval", "bc2gm/test/ALTGENE.eval", "jnlpba/test.tsv")


class Tags(NamedTuple):
    """For each token of a text, its tag and the probability that it is part of a gene name."""

    tags: list[str]
    inside: list[float]

    def share(self, start: int, end: int) -> float:
        """The mean of that probability over a range of tokens."""
        return sum(self.inside[start:end]) / (end - start)


class Tagger:
    """A trained tagger, made from the bytes of a CRFsuite model."""

    def __init__(self, model: bytes) -> None:
        self.model = model  # CRFsuite reads from these bytes for as long as it is open.
        self.fingerprint = hashlib.sha256(model).hexdigest()
        self._crf = pycrfsuite.Tagger()
        self._crf.open_inmemory(model)

    def tag(self, text: Text) -> Tags:
        """Tag a text, sentence by sentence."""
        tagged = Tags([], [])
        for start, end in text.sentences:
            tagged.tags.extend(self._crf.tag(_features(text.tokens[start:end])))
            tagged.inside.extend([1 - outside for outside in map(self._crf.marginal, repeat("O"), range(end - start))])
        return tagged

    def score(self, sentences: Iterable[Sentence]) -> Score:
        """Whole mentions, scored as in BioCreative II: an accepted alternative counts for the mention it overlaps."""
        right = wrong = expected = 0
        for sentence in sentences:
            text = Text(sentence.text)
            found = set(_mentions(_offsets(text), self.tag(text).tags))
            others = found.intersection(sentence.alternatives)
            right += sum(span in found or any(_overlap(span, other) for other in others) for span in sentence.mentions)
            wrong += len(found.difference(sentence.mentions, others))
            expected += len(sentence.mentions)
        return Score.of(right, right + wrong, expected)


def tagger_fingerprint(folder: Path) -> str:
    """A hash of everything that the tagger trained on this folder depends on."""
    return digest(_FORMAT, _TRAINING, [file_digest(path) for path in _files(folder, _TRAIN_FILES)])


def trained_tagger(folder: Path, cache: Path) -> Tagger:
    """The tagger for a folder of corpora, trained once."""
    path = cache / f"tagger-{tagger_fingerprint(folder)}.crfsuite"
    cache.mkdir(parents=True, exist_ok=True)
    with FileLock(f"{path}.lock"):
        if not _is_whole(path):
            sentences, mentions, *genia = _files(folder, _TRAIN_FILES)
            with replacing(path) as scratch:
                _train([*read_bc2gm(sentences, mentions), *(s for part in genia for s in read_jnlpba(part))], scratch)
    return Tagger(path.read_bytes())


def _is_whole(path: Path) -> bool:
    """A model's header gives its length, which CRFsuite does not check before it reads."""
    model = path.read_bytes() if path.exists() else b""
    return model.startswith(b"lCRF") and int.from_bytes(model[4:8], "little") == len(model)


def tagger_scores(tagger: Tagger, folder: Path) -> dict[str, Score]:
    """The tagger's score on the test part of each corpus."""
    *bc2gm, genia = _files(folder, _TEST_FILES)
    return {"BioCreative II": tagger.score(read_bc2gm(*bc2gm)), "JNLPBA": tagger.score(read_jnlpba(genia))}


def _files(folder: Path, names: Sequence[str]) -> list[Path]:
    paths = [folder / name if (folder / name).exists() else folder / f"{name}.gz" for name in names]
    if missing := [name for name, path in zip(names, paths, strict=True) if not path.is_file()]:
        raise InputError(f"The gene tagger needs {', '.join(missing)} in {folder}. docs/genes.md says where they are.")
    return paths


def _train(sentences: Iterable[Sentence], path: Path) -> None:
    trainer = pycrfsuite.Trainer("lbfgs", _TRAINING, verbose=False)
    for sentence in sentences:
        text = Text(sentence.text)
        trainer.append(_features(text.tokens), [_tag(span, sentence.mentions) for span in _offsets(text)])
    trainer.train(str(path))


def _offsets(text: Text) -> list[Span]:
    ends = list(accumulate(end - start for start, end in text.spans))
    return list(zip([0, *ends], ends, strict=False))


def _overlap(one: Span, other: Span) -> bool:
    return one[0] < other[1] and other[0] < one[1]


def _tag(token: Span, mentions: list[Span]) -> str:
    return next(("B" if token[0] <= mention[0] else "I" for mention in mentions if _overlap(token, mention)), "O")


def _mentions(offsets: list[Span], tags: list[str]) -> Iterator[Span]:
    start = None
    for (first, last), tag, following in zip(offsets, tags, [*tags[1:], "O"], strict=False):
        if tag != "O":
            start = first if start is None else start
            if following != "I":
                yield start, last
                start = None


def _features(tokens: list[str]) -> list[list[bytes]]:
    """Stored models depend on these names."""
    roles = [_roles(token) for token in ("", "", *tokens, "", "")]
    windows = zip(roles, roles[1:], roles[2:], roles[3:], roles[4:], strict=False)
    return [[*a[0], *b[1], *c[2], *d[3], *e[4], b[2][0] + c[2][0], c[2][1] + d[2][1]] for a, b, c, d, e in windows]


@lru_cache(maxsize=2**16)
def _roles(token: str) -> list[list[bytes]]:
    """A token's features in each of the five places of a window. Bytes pass to CRFsuite without conversion."""
    word, form = token.lower(), shape(token)
    own = [f"w={word}", f"s={form}", f"n={form}{min(len(word), 8)}"]
    own += [name for size in (2, 3, 4) if size < len(word) for name in (f"<{word[:size]}", f">{word[-size:]}")]
    beside = [[f"{side}w={word}", f"{side}s={form}", f"{side}>{word[-3:]}"] for side in "-+"]
    roles = [f"--{word}"], beside[0], own, beside[1], [f"++{word}"]
    return [[name.encode() for name in role] for role in roles]
