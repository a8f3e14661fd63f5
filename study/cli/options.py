"""Options that several commands share."""

from pathlib import Path
from typing import Annotated, Literal

import typer

from study.files import DEFAULT_HOME as DEFAULT_HOME

Home = Annotated[
    Path,
    typer.Option(
        envvar="STUDY_HOME",
        metavar="DIR",
        callback=lambda value: Path(value).expanduser(),
        help="Where studies, caches and reports go.",
    ),
]
Data = Annotated[
    Path | None, typer.Option(envvar="STUDY_DATA", metavar="DIR", help="The folder of corpora. [default: HOME/data]")
]
Storage = Annotated[
    str | None,
    typer.Option(envvar="STUDY_STORAGE", metavar="URL", help="Optuna storage. [default: SQLite at HOME/studies.db]"),
]

TableFile = Annotated[Path, typer.Argument(metavar="FILE", help="CSV, TSV, JSON Lines, JSON, Parquet or xlsx.")]
TableFiles = Annotated[
    list[Path],
    typer.Argument(
        metavar="FILE...",
        help="CSV, TSV, JSON Lines, JSON, Parquet or xlsx. Further files add rows, such as those of `study pick`.",
    ),
]
TextColumns = Annotated[
    list[str] | None, typer.Option(metavar="COLUMN", help="The text. Repeat it for a pair of texts.")
]
LabelColumn = Annotated[
    list[str] | None,
    typer.Option(metavar="COLUMN", help="The label. For several labels a row, repeat it with each yes-or-no column."),
]
LabelSeparator = Annotated[
    str | None,
    typer.Option(metavar="S", help="What joins several labels in a cell, as '|'. Give '' if each cell is one class."),
]
Encoding = Annotated[str | None, typer.Option(metavar="NAME", help="The encoding of the input, if not UTF-8.")]
Epsilon = Annotated[float, typer.Option(metavar="E", help="Near means edits to under this share of words.")]
Words = Annotated[Literal["tokens", "whitespace", "characters"], typer.Option(help="What a word is.")]
KeepCase = Annotated[bool, typer.Option("--keep-case", help="Count a change of case as an edit.")]
NoHeader = Annotated[
    bool, typer.Option("--no-header", help="The first row is data. Give columns by their numbers, from 1.")
]
NoLabel = Annotated[
    list[str] | None,
    typer.Option(
        metavar="VALUE",
        help="Rows with this label are unlabelled. Repeatable. Give '' if labels such as -1 or unknown are classes.",
    ),
]
Group = Annotated[
    str | None,
    typer.Option(metavar="COLUMN", help="Rows with one value, such as a document or user, are held out together."),
]
NoGroup = Annotated[bool, typer.Option("--no-group", help="Rows are independent, though a column looks like a group.")]
LearnerName = Annotated[
    str | None,
    typer.Option(
        metavar="embedding|maxent|MODEL",
        help="A linear model on embeddings and words, one on words alone, or an encoder to fine-tune. "
        "[default: embedding]",
    ),
]
Positive = Annotated[str | None, typer.Option(metavar="LABEL", help="Score this class against the rest.")]
AsJson = Annotated[bool, typer.Option("--json", help="Print one JSON object.")]
Seed = Annotated[int, typer.Option(min=0, max=2**31 - 1, metavar="N", help="The same seed gives the same result.")]
