import gzip

import pytest

from study.errors import InputError
from study.genes.formats.abstracts import MAX_CHARACTERS, read_abstracts
from study.genes.formats.lexicons import read_lexicon
from study.genes.formats.lists import read_gene_list, write_predictions
from study.genes.formats.mentions import read_bc2gm, read_jnlpba


@pytest.fixture
def file(tmp_path):
    def write(text, name="file"):
        (tmp_path / name).write_bytes(text.encode())
        return tmp_path / name

    return write


def gene_info(taxon, gene, symbol, synonyms="-"):
    return "\t".join([taxon, gene, symbol, "-", synonyms, *"---", "a name", *"-----", "20200101", "-"]) + "\n"


@pytest.mark.parametrize(
    "text",
    [
        "d\t1\tY\nd\t2\tN\n",
        "d\t1\tN\tY\nd\t2\tY\tN\n",
        "\ufeff# a comment\r\nd\t1 \tx\ty\r\n\r\nd\t2\tn\tn\r\n",
        'd,1,Y\n,,\n"d","2","N"\n',
        "d 1 Y\nd 2 N",
    ],
)
def test_the_last_flag_says_whether_a_gene_is_in_the_key(file, text):
    assert read_gene_list(file(text), {"d"}) == [("d", "1", True), ("d", "2", False)]


def test_excerpts_are_not_flags(file):
    links = read_gene_list(file("d\t1\tN\nd\t2\tp53, human\tP53\nd\t3\n"), {"d"})
    assert [link.in_key for link in links] == [True] * 3


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("", "lists no genes"),
        ("pmid\tgene\nd\t1\n", "line 1: there is no abstract 'pmid'"),
        ("d\t1\tY\nd\t2\tY\nd\t3\tM\n", "line 3: expected a document, a gene id, then Y, N or X"),
        ("d\t1\tyes\nd\t2\tno\n", "Y, N or X"),
        ("d\n", "line 1: expected"),
        ("d\t1\nd\t2\nd\t3\tN\n", "line 3 has a flag that most lines lack"),
        ("d\t1\tY\nd\t2\tY\nd\t3\tY\tN\n", "line 3 has a flag that most lines lack"),
        ("d\tMGI:1\ne\tMGI:2\tMGI:33\n", "line 2 seems to hold several gene ids"),
    ],
)
def test_bad_gene_lists_are_refused(file, text, message):
    with pytest.raises(InputError, match=message):
        read_gene_list(file(text), {"d", "e"})


@pytest.mark.parametrize("text", ["d\t1\t9606\nd\t2\t10090\nd\t3\t9606\n", "d\t1\nd\t2\nd\t3\tY\n"])
def test_a_further_column_that_changes_nothing_is_skipped(file, text):
    assert read_gene_list(file(text), {"d"}) == [("d", gene, True) for gene in "123"]


def test_names_may_be_joined_by_bars(file):
    assert read_lexicon(file("1\tA\tb | c|d\n")) == {"1": ["A", "b", "c", "d"]}


def test_gzipped_texts_are_read_and_predictions_written(tmp_path):
    (tmp_path / "1.2.txt.gz").write_bytes(gzip.compress(b"Text."))
    assert list(read_abstracts(tmp_path)) == [("1.2", "Text.")]
    write_predictions([("1", "7", 0.5, "CAT")], tmp_path / "genes.tsv.gz")
    assert gzip.decompress((tmp_path / "genes.tsv.gz").read_bytes()) == b"1\t7\t0.500000\tCAT\n"


def test_a_synonym_list_may_repeat_a_gene(file):
    assert read_lexicon(file('1\tA\t"b, c"\t\n\n1\tA\tD\n2\n')) == {"1": ["A", "b, c", "D"]}


@pytest.mark.parametrize("header", ["", "#tax_id\tGeneID\n", "From NCBI\ntax_id\tGeneID\tSymbol\tLocusTag\tSynonyms\n"])
def test_gene_info_gives_the_names_of_its_main_taxon(file, header):
    rows = [gene_info("9", str(n), f"S{n}", "x|y") for n in range(10)]
    lexicon = read_lexicon(file(header + gene_info("8", "77", "T") + gene_info("9", "78", "NEWENTRY") + "".join(rows)))
    assert (len(lexicon), lexicon["3"]) == (10, ["S3", "x", "y", "a name"])


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("1,A,B\n", "with tabs"),
        ("Symbol\tGeneID\nA\t1\n", "not in gene_info's order"),
        (gene_info("8", "1", "A") + gene_info("9", "2", "B"), "mixes the taxa 8, 9"),
        (gene_info("8", "1", "A") + "8\t2\tB", "line 2 has 3 columns"),
    ],
)
def test_bad_lexicons_are_refused(file, text, message):
    with pytest.raises(InputError, match=message):
        read_lexicon(file(text))


def test_pubtator_and_a_folder_give_the_same_abstracts(file, tmp_path):
    file("Title\r\n\r\nText.\r\n", "1.TXT")
    pubtator = file("1|t|Title\n1|a|Text.\n1\t0\t5\tTitle\tGene\t7\n\n" * 2)
    assert list(read_abstracts(pubtator)) == list(read_abstracts(tmp_path)) == [("1", "Title\n\nText.")]


def test_bad_abstracts_are_refused(file):
    for text, message in {
        "": "no abstracts",
        "1|t|A\n1|a|B\n1|t|A\n1|a|C\n": "two different texts",
        f"1|t|A\n1|a|{'b' * MAX_CHARACTERS}\n": "the limit is",
    }.items():
        with pytest.raises(InputError, match=message):
            list(read_abstracts(file(text)))


def test_both_tagger_corpora_count_characters_without_spaces(file):
    bc2gm = read_bc2gm(file("S1 A p53 gene of T cells\n"), file("S1|1 7|p53 gene\n", "eval"))
    genia = file("-DOCSTART-\tO\n\nA\tO\np53\tB-DNA\ngene\tI-DNA\nof\tO\nT\tB-CLTP\ncells\tI-CLTP\n", "genia")
    assert bc2gm == list(read_jnlpba(genia)) == [("A p53 gene of T cells", [(1, 8)], [])]


def test_the_published_files(corpus):
    assert len(read_lexicon(corpus("genenorm/lexicons/entrezGeneLexicon.list.gz"))) == 32_975
    documents = dict(read_abstracts(corpus("genenorm/human/test.pubtator.gz")))
    official = read_gene_list(corpus("genenorm/bc2gn_original/bc2GNtest.genelist"), documents)
    assert len(official) == 785
    assert set(official) == set(read_gene_list(corpus("genenorm/human/test.gene_list"), documents))
