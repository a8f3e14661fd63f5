"""Beyond the paper: features for a name's source, for families and species, and for a gene's place in an abstract.

Stored models hold weights by hashes of these names, so a name's meaning never changes.
"""

from collections import Counter, defaultdict
from collections.abc import Iterator, Sequence
from functools import lru_cache
from itertools import groupby

from study.genes.formats.lexicons import Synonyms
from study.genes.normaliser.approximate import is_approximate
from study.genes.normaliser.features import hashed_often
from study.genes.normaliser.lexicon import Match, exact_key
from study.genes.normaliser.text import Text, shape
from study.genes.normaliser.variants import name_parts

_SPECIES = {word: word for word in ("human", "mouse", "rat", "yeast")} | {"mice": "mouse", "murine": "mouse"}
_SPECIES |= {"rats": "rat", "cerevisiae": "yeast", "pombe": "yeast"}
_SPECIES |= dict.fromkeys(("drosophila", "xenopus", "coli", "elegans"), "other")


class Clues:
    """Knows each lexicon apart, and the stems of numbered names: `Smad` stands for `Smad1`, `Smad2` and others."""

    def __init__(self, lexicons: Sequence[Synonyms], synonyms: Synonyms) -> None:
        self._lexicons, stems = lexicons, defaultdict(set)
        for gene, names in synonyms.items():
            for found in map(name_parts, names):
                if len(found) > 1 and (len(found[-1]) == 1 or found[-1].isdigit()):
                    stems["".join(found[:-1])].add(gene)
        self._members = {stem: tuple(genes) for stem, genes in stems.items()}
        self._source, self._family = lru_cache(maxsize=2**16)(self._sources), lru_cache(maxsize=2**16)(self._stem)

    def features(self, text: Text, matches: list[Match]) -> Iterator[bytes]:
        """The features of each match, in order."""
        keys, tokens = {match.key for match in matches if not is_approximate(match)}, set(text.tokens)
        stems = {key[:-1] for key in keys} | {key.rstrip("0123456789") for key in keys if key[-1:].isdigit()}
        species = [_SPECIES.get(token.lower(), "") for token in text.tokens]
        named = " ".join(sorted(set(species)))
        for (start, end), group in groupby(matches, key=lambda match: match[:2]):
            rivals, phrase, head = list(group), text.phrase(start, end), _head(text, end)
            sources = [self._source(match.gene, match.name) for match in rivals]
            rivalry, strict = min(len(rivals), 3), not all(map(is_approximate, rivals))
            shared = hashed_often(f"head={head}", f"head>{head[-3:]}") + hashed_often(
                f"species={named} {shape(text.tokens[start])[:3]}",
                f"species before={''.join(species[max(0, start - 4) : start])}",
            )
            official, has_plural = any("first" in source for source in sources), f"{text.tokens[end - 1]}s" in tokens
            for match, source in zip(rivals, sources, strict=True):
                stem, others, member = self._family(phrase, match.gene)
                yield shared + hashed_often(
                    *(f"source={source}", f"source,rivals={source} {rivalry} {official}"),
                    f"kind,strict={match.kind[:3]} {strict} {rivalry}",
                    *(f"family={others} {member}", f"members named={stem in stems} {others > 0}"),
                    f"plural={phrase[-1] == 's' and match.name[-1] not in 'sS'} {has_plural}",
                )

    def _sources(self, gene: str, name: str) -> str:
        """Which lexicons have the gene, and give it this name. A gene_info file gives the official symbol first."""
        key, keys = exact_key(name), (list(map(exact_key, lexicon.get(gene, ()))) for lexicon in self._lexicons)
        return " ".join("-" if not own else "first" if own[0] == key else str(key in own) for own in keys)

    def _stem(self, phrase: str, gene: str) -> tuple[str, int, bool]:
        """The phrase as a stem, roughly how many other genes it stands for, and whether it stands for this one."""
        members = self._members.get(stem := "".join(name_parts(phrase)), ())
        return stem, min((len(members) - (gene in members)).bit_length(), 4), gene in members


def _head(text: Text, end: int) -> str:
    """The word that a phrase qualifies, past any abbreviation: `family` in `tumor necrosis factor (TNF) family`."""
    if text.token(end) == "(" and ")" in text.tokens[end : end + 6]:
        end = text.tokens.index(")", end)
    while text.token(end) in (")", "-"):
        end += 1
    return text.token(end).lower()


def salience(text: Text, matches: list[Match]) -> Iterator[bytes]:
    """For each match, how often its gene is named, and whether in the first sentence and the last."""
    counts = Counter(match.gene for match in matches)
    first = {match.gene for match in matches if match.start < text.sentences[0][1]}
    last = {match.gene for match in matches if match.start >= text.sentences[-1][0]}
    for gene in (match.gene for match in matches):
        yield hashed_often(f"mentions={min(counts[gene], 8)}", f"first,last={gene in first} {gene in last}")
