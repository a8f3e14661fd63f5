"""Peak memory of KDAO's `paper` data on a generated folder of PubMed baseline files.

The abstracts are the real ones of the data folder, repeated under new PMIDs, each with a sentence that makes it unique.
"""

import gzip
import resource
import tempfile
import time
from collections.abc import Callable
from concurrent.futures import ProcessPoolExecutor
from itertools import cycle, islice
from multiprocessing import get_context
from pathlib import Path
from xml.sax.saxutils import escape

from benchmarks import harness
from study.formats.pubmed import corpus_files, read_corpus
from study.space.loading import load_space
from study.tasks.base import Folders

RECORDS_A_FILE = 30_000
RECORD = (
    "<PubmedArticle><MedlineCitation><PMID>{0}</PMID><Article><ArticleTitle>Title</ArticleTitle><Abstract>"
    "<AbstractText>{1} This is record {0}.</AbstractText></Abstract></Article></MedlineCitation></PubmedArticle>\n"
)


def generate(data: Path, home: Path, files: int) -> None:
    texts = enumerate(cycle(escape(abstract.text) for abstract in read_corpus(corpus_files(data / "pubmed"))), 1)
    (home / "pubmed").mkdir()
    for number in range(files):
        with gzip.open(home / f"pubmed/pubmed00n{number:04}.xml.gz", "wt", compresslevel=0, encoding="utf-8") as file:
            records = (RECORD.format(*record) for record in islice(texts, RECORDS_A_FILE))
            file.writelines(["<PubmedArticleSet>", *records, "</PubmedArticleSet>"])


def load(home: Path) -> int:
    space = load_space("kdao", "paper").space
    return len(space.task.load(Folders(home, home), space.near).tests["test"])


def peak_gb() -> float:
    return resource.getrusage(resource.RUSAGE_SELF).ru_maxrss * 1024 / 1e9


def in_new_process(work: Callable, *arguments: object) -> tuple:
    with ProcessPoolExecutor(1, get_context("spawn")) as process:
        return process.submit(work, *arguments).result(), process.submit(peak_gb).result()


def main() -> None:
    parser = harness.parser(__doc__)
    parser.add_argument("--files", type=int, default=24, help=f"each of {RECORDS_A_FILE:,} abstracts")
    chosen = parser.parse_args()
    if not corpus_files(chosen.data / "pubmed"):
        parser.error(f"there are no abstracts in {chosen.data / 'pubmed'}; set --data")
    with tempfile.TemporaryDirectory() as folder:
        in_new_process(generate, chosen.data, Path(folder), chosen.files)
        start = time.perf_counter()
        test_rows, ours = in_new_process(load, Path(folder))
        seconds = time.perf_counter() - start
    figures = {"ours": ours, "seconds": seconds}
    sizes = {"unit": "peak GB", "abstracts": chosen.files * RECORDS_A_FILE, "test_rows": test_rows}
    harness.emit({name: round(value, 2) for name, value in figures.items()} | sizes, chosen.json)


if __name__ == "__main__":
    main()
