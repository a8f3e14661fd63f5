"""A made-up organism. `Kin1` to `Kin30` are genes, and so are `CAT` and `MAP`, which are also ordinary words."""

import random

import pytest

GENES = {str(100 + n): [f"Kin{n}", f"kinase subunit {n}"] for n in range(1, 31)}
GENES |= {"7": ["CAT", "catalase"], "8": ["MAP", "mapping factor"]}
FILLERS = ["The cat slept on a map.", "A map shows the cat.", "Each cat was fed.", "We drew a map."]


def sentence(name, draw):
    return draw.choice([f"The {name} protein binds DNA.", f"Loss of {name} expression was lethal."])


def write_part(folder, part, first, count, missing=0.0):
    """With `missing`, that share of the genes is left out of the gene list."""
    draw, texts, rows = random.Random(first), [], []
    for pmid in range(first, first + count):
        genes = draw.sample(sorted(GENES), 3)
        names = [draw.choice([GENES[gene][0]] * 2 + [GENES[gene][0].replace("Kin", "KIN-")]) for gene in genes]
        body = " ".join([*(sentence(name, draw) for name in names), *draw.sample(FILLERS, 2)])
        texts.append(f"{pmid}|t|A study.\n{pmid}|a|{body}\n\n")
        for gene, name in zip(genes, names, strict=True):
            flag = "N" if missing and name not in GENES[gene] else "Y"
            if draw.random() >= missing:
                rows.append(f"{pmid}\t{gene}\t{flag}\t{flag}\n")
    (folder / f"{part}.pubtator").write_text("".join(texts))
    (folder / f"{part}.gene_list").write_text("".join(rows))


def write_tagger_corpora(folder):
    draw = random.Random(0)
    for part in ("train", "test"):
        (folder / "bc2gm" / part).mkdir(parents=True)
        texts, mentions = [f"F{n} {text}\n" for n, text in enumerate(FILLERS * 5)], []
        for number, names in enumerate(list(GENES.values()) * 2):
            text = sentence(names[0], draw)
            start = text.replace(" ", "").index(names[0])
            texts.append(f"S{number} {text}\n")
            mentions.append(f"S{number}|{start} {start + len(names[0]) - 1}|{names[0]}\n")
        (folder / "bc2gm" / part / f"{part}.in").write_text("".join(texts))
        (folder / "bc2gm" / part / "GENE.eval").write_text("".join(mentions))
        (folder / "bc2gm" / part / "ALTGENE.eval").write_text("")
    (folder / "jnlpba").mkdir()
    genia = "-DOCSTART-\tO\n\nThe\tO\nKIN-4\tB-PRGE\nprotein\tO\nbinds\tO\nT\tB-CLTP\ncells\tI-CLTP\n\n"
    for part in ("train", "valid", "test"):
        (folder / "jnlpba" / f"{part}.tsv").write_text(genia * 10)


@pytest.fixture
def world(tmp_path):
    """A folder with `newt/`, `lexicon.tsv` and `tagger/`."""
    folder = tmp_path / "world"
    (folder / "newt").mkdir(parents=True)
    write_part(folder / "newt", "noisy_train", 1000, 120, missing=0.25)
    write_part(folder / "newt", "devtest", 2000, 20)
    write_part(folder / "newt", "test", 3000, 20)
    (folder / "lexicon.tsv").write_text("".join("\t".join([gene, *names]) + "\n" for gene, names in GENES.items()))
    write_tagger_corpora(folder / "tagger")
    return folder
