"""Seeded text that looks a little like abstracts, for trying the product without a corpus."""

import random
from collections.abc import Iterator

from study.formats.pubmed import Abstract
from study.tasks.kdao.rule import Rule

ABSTRACTS = 12_000

_OPENINGS = (
    "In this cohort,", "After six weeks of treatment,", "In cultured cells,", "Contrary to earlier reports,",
    "Under low oxygen,", "Across all three sites,", "At the highest dose,", "In a second experiment,",
)  # fmt: skip
_QUALITIES = (
    "hepatic", "mutant", "soluble", "chronic", "neonatal", "cardiac", "viral", "purified", "cortical", "resistant",
    "dietary", "nuclear", "acute", "renal", "bacterial", "elevated",
)  # fmt: skip
_THINGS = (
    "receptor", "membrane", "tissue", "enzyme", "lesion", "antibody", "pathway", "serum", "tumour", "channel", "marker",
    "infection", "response", "transport", "uptake", "density", "strain", "signal", "injury", "growth",
)  # fmt: skip
_VERBS = ("preceded", "reduced", "resembled", "restored", "delayed", "predicted", "followed", "altered", "raised")
_LINKS = ("within the", "but not the", "together with the", "independently of the", "as well as the", "before the")


def generated_abstracts(rule: Rule) -> Iterator[Abstract]:
    """Always the same abstracts for one rule. Keywords are strewn so that many sentences only just miss the rule."""
    rng = random.Random(0)
    for number in range(ABSTRACTS):
        keywords = (rule.triggers + rule.entities) if rng.random() < 0.5 else ()
        yield Abstract(str(number), "", " ".join(_sentence(rule, keywords, rng) for _ in range(rng.randint(5, 9))))


def _sentence(rule: Rule, keywords: tuple[str, ...], rng: random.Random) -> str:
    def phrase() -> str:
        thing = rng.choice(keywords) if keywords and rng.random() < 0.15 else rng.choice(_THINGS)
        return f"{rng.choice(_QUALITIES)} {thing}"

    more = "".join(f" {rng.choice(_LINKS)} {phrase()}" for _ in range(rng.randint(2, 4)))
    clause = f"{phrase()} {rng.choice(_VERBS)} the {phrase()}{more}"
    if keywords and rng.random() < 0.03:
        clause = rule.add_keywords(clause, rng)
    return f"{rng.choice(_OPENINGS)} the {clause}."
