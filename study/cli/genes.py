"""`study genes`: train a gene normaliser, and run one."""

from pathlib import Path
from typing import Annotated, Literal

import typer

from study.cli.options import DEFAULT_HOME, AsJson, Home
from study.cli.outputs import check_file, print_outcome
from study.cli.repeats import EachOptionOnce
from study.console import err
from study.errors import InputError
from study.files import CACHE

app = typer.Typer(no_args_is_help=True, rich_markup_mode=None, help="Find the ids of the genes that abstracts name.")


@app.command(cls=EachOptionOnce)
def train(
    folder: Annotated[Path, typer.Argument(metavar="DIR", help="Holds noisy_train, and maybe devtest and test.")],
    lexicon: Annotated[
        list[Path], typer.Option(metavar="FILE", help="A synonym list or an NCBI gene_info file. Repeat it to merge.")
    ],
    model: Annotated[Path, typer.Option("--out", metavar="MODEL", help="The file to write.")],
    system: Annotated[
        Literal["extended", "paper"], typer.Option(help="The paper's own system, or the extended one.")
    ] = "extended",
    labels: Annotated[
        Literal["match-based", "as-given"], typer.Option(help="With as-given, a gene flagged N is a wrong match.")
    ] = "match-based",
    tagger: Annotated[
        Path | None, typer.Option(metavar="DIR", help="Corpora for a gene tagger, whose output becomes a feature.")
    ] = None,
    home: Home = DEFAULT_HOME,
    as_json: AsJson = False,
) -> None:
    """Train a gene normaliser on abstracts and their gene lists.

    The prior and the threshold are tuned on devtest or, without one, by cross-validation.

    Example: study genes train genenorm/mouse --lexicon Mus_musculus.gene_info.gz --out mouse.model
    """
    from study.genes import normaliser

    corpora = [path for name in ("bc2gm", "jnlpba") if tagger for path in (tagger / name).rglob("*")]
    check_file(model, [*lexicon, *normaliser.part_files(folder), *corpora])
    if system == "paper" and tagger:
        raise InputError("The paper's system takes no features from a tagger. Leave out --tagger or --system.")
    options = {"extended": system == "extended", "match_based": labels == "match-based"}
    trained = normaliser.train(folder, lexicon, home / CACHE, tagger_corpora=tagger, say=err.print, **options)
    trained.normaliser.save(model)
    lines = [
        f"{trained.tuned_on}: balanced F {trained.balanced_f:.3f}",
        f"{trained.tuned_on}: candidate recall {trained.candidate_recall:.3f}",
        f"tuned: prior variance {trained.prior_variance:g}, threshold {trained.normaliser.threshold:.3f}",
    ]
    scores = {"test": trained.test} | {f"tagger on {name}": score for name, score in trained.tagger.items()}
    for name, score in scores.items():
        if score:
            lines.append(f"{name}: precision {score.precision:.3f}, recall {score.recall:.3f}, F1 {score.f1:.3f}")
    if trained.test_f1_interval:
        lines.append("95% interval of the test F1, over abstracts: {:.3f} to {:.3f}".format(*trained.test_f1_interval))
    print_outcome(
        as_json,
        *lines,
        out=model,
        tuned_on=trained.tuned_on,
        balanced_f=trained.balanced_f,
        candidate_recall=trained.candidate_recall,
        prior_variance=trained.prior_variance,
        threshold=trained.normaliser.threshold,
        scores={name: score._asdict() for name, score in scores.items() if score},
        test_f1_interval=trained.test_f1_interval,
    )
    err.print(f"Wrote {model}")


@app.command(cls=EachOptionOnce)
def predict(
    model: Annotated[Path, typer.Argument(metavar="MODEL", help="A file from `study genes train`.")],
    abstracts: Annotated[Path, typer.Argument(metavar="FILE", help="A PubTator file, or a folder of .txt files.")],
    table: Annotated[Path, typer.Option("--out", metavar="FILE", help="A table, or PubTator if named .pubtator.")],
    threshold: Annotated[
        float | None, typer.Option(min=0, max=1, metavar="T", help="The least probability. [default: the tuned one]")
    ] = None,
    as_json: AsJson = False,
) -> None:
    """List the genes of each abstract.

    Rows have no header, and hold a document, a gene id, a probability and a phrase. A .pubtator file holds the
    abstracts, and each mention with its offsets.

    Example: study genes predict mouse.model abstracts.pubtator --out genes.tsv
    """
    from study.formats.streams import format_suffix
    from study.genes.formats.abstracts import read_abstracts, text_files
    from study.genes.formats.annotations import write_pubtator
    from study.genes.formats.lists import write_predictions
    from study.genes.normaliser import Normaliser

    check_file(table, [model, *(text_files(abstracts) if abstracts.is_dir() else [abstracts])])
    normaliser, texts = Normaliser.load(model), read_abstracts(abstracts)
    if format_suffix(table) == ".pubtator":
        rows = write_pubtator(normaliser.annotate(texts, threshold), table)
        line = f"{rows:,} mentions of genes in {table}"
    else:
        rows = write_predictions(normaliser.predict(texts, threshold), table)
        line = f"{rows:,} pairs of a document and a gene in {table}"
    print_outcome(as_json, line, out=table, rows=rows)
