import gzip
import json
import socket

import pytest
from hypothesis import given
from hypothesis import strategies as st

from study.errors import InputError
from study.formats.pubmed import Abstract, corpus_files, read_corpus


def article(pmid, text="Text.", title="Title"):
    abstract = f"<Abstract><AbstractText>{text}</AbstractText></Abstract>" if text else ""
    return (
        f"<PubmedArticle><MedlineCitation><PMID>{pmid}</PMID><Article><ArticleTitle>{title}</ArticleTitle>"
        f"{abstract}</Article></MedlineCitation></PubmedArticle>\n"
    )


def deletion(*pmids):
    return f"<DeleteCitation>{''.join(f'<PMID>{pmid}</PMID>' for pmid in pmids)}</DeleteCitation>"


def article_set(*parts):
    return f"<PubmedArticleSet>\n{''.join(parts)}</PubmedArticleSet>"


def read(tmp_path, name, content):
    path = tmp_path / name
    path.write_bytes(content if isinstance(content, bytes) else content.encode())
    return list(read_corpus([path]))


SAME_RECORDS = {
    "a.jsonl": '{"pmid": 7, "title": "On β", "abstract": "One. Two."}\n\n{"pmid": "8", "abstract": null}\n',
    "a.xml": article_set(article(7, "One. Two.", "On β"), article(8, "")),
    "a.nbib": "PMID- 7\nTI  - On \n      β\nAB  - One. \n      Two.\nOAB - Autre.\n      Trois.\n\nPMID- 8\nTI  - None",
    "a.PubTator": "7|t|On β\n7|a|One. Two.\n7\t0\t2\tOn\tGene\n\n8|t|None\n8|a|\n",
}


@pytest.mark.parametrize("name", SAME_RECORDS)
@pytest.mark.parametrize(
    "save", [str, lambda s: gzip.compress(s.encode()), lambda s: "\ufeff" + s.replace("\n", "\r\n")]
)
def test_every_format_gives_the_same_record(tmp_path, name, save):
    assert read(tmp_path, name, save(SAME_RECORDS[name])) == [Abstract("7", "On β", "One. Two.")]


def test_sections_are_joined_and_markup_is_dropped(tmp_path):
    record = """<PubmedArticle><MedlineCitation><PMID>1</PMID><Article><ArticleTitle><i>E. coli</i> again</ArticleTitle>
        <Abstract><AbstractText Label="AIM">CO<sub>2</sub> &lt; 5<!-- x -->%.</AbstractText><AbstractText/>
        <AbstractText Label="END">Done.</AbstractText><CopyrightInformation>Ours</CopyrightInformation></Abstract>
        </Article><OtherAbstract><AbstractText>Autre.</AbstractText></OtherAbstract>
        <CommentsCorrections><PMID>2</PMID></CommentsCorrections></MedlineCitation></PubmedArticle>"""
    assert read(tmp_path, "a.xml", article_set(record)) == [Abstract("1", "E. coli again", "CO2 < 5%. Done.")]


@pytest.mark.parametrize(("chapter", "title"), [("<ArticleTitle>Chapter</ArticleTitle>", "Chapter"), ("", "Book")])
def test_book_articles(tmp_path, chapter, title):
    record = f"""<PubmedBookArticle><BookDocument><PMID>3</PMID><Book><BookTitle>Book</BookTitle></Book>{chapter}
        <Abstract><AbstractText>Text.</AbstractText></Abstract></BookDocument></PubmedBookArticle>"""
    assert read(tmp_path, "a.xml", article_set(record)) == [Abstract("3", title, "Text.")]


@given(st.lists(st.lists(st.tuples(st.integers(1, 20), st.sampled_from(["a", "b", "", None])), max_size=8), max_size=4))
def test_the_corpus_is_what_applying_the_files_in_order_leaves(tmp_path_factory, files):
    folder = tmp_path_factory.mktemp("corpus")
    for number, changes in enumerate(files):
        parts = [deletion(pmid) if text is None else article(pmid, text) for pmid, text in changes]
        (folder / f"{number}.xml").write_text(article_set(*parts))
    final = {str(pmid): text for changes in files for pmid, text in changes}
    found = sorted((abstract.pmid, abstract.text) for abstract in read_corpus(corpus_files(folder)))
    assert found == sorted((pmid, text) for pmid, text in final.items() if text)


def test_only_corpus_files_are_listed(tmp_path):
    wanted = ["a.jsonl.gz", "b.xml.gz", "bioconcepts2pubtator.offset.gz", "c.NBIB", "pubmed-set.txt"]
    others = ["README.md", "README.txt", "b.xml.gz.md5", ".1.b.xml.gz", "d.xml.gz.part", "x.pubtator.part", "a.csv"]
    for name in reversed(wanted + others):
        (tmp_path / name).touch()
    (tmp_path / "native.xml").mkdir()
    assert [path.name for path in corpus_files(tmp_path)] == wanted
    assert corpus_files(tmp_path / "absent") == []


@pytest.mark.parametrize(
    ("content", "message"),
    [
        (article_set(article(1), article(2))[:-30], "not well-formed XML.*line 3"),
        (gzip.compress(article_set(article(1)).encode(), mtime=0)[:-12], "cut short"),
        ("<html><body>Not found</body></html>", "its root is <html>"),
        (article_set(article("x")), "line 2: the PMID 'x'"),
        ('{"pmid": "1", "abstract": "a"}\n{"pmid": "2", "abs', "line 2"),
        ('{"pmid": "1", "text": "a"}', "line 1.*abstract"),
        ('{"pmid": "1", "abstract": 5}', "line 1"),
        (json.dumps({"pmid": "9" * 15, "abstract": "a"}), "1 to 9 digits"),
        ("PMID- 1\nAB  - a\nloose words", "line 3"),
        ("1|t|a\n1|a|b\n\n2|t|c\n", "line 4"),
        ("1|t|a\n1|a|b\nloose words", "line 3"),
        ("1|t|é\n1|a|b".encode("cp1252"), "not UTF-8"),
        ("my notes", "is not PubMed"),
        ("", "is empty"),
    ],
)
def test_a_damaged_file_is_named(tmp_path, content, message):
    with pytest.raises(InputError, match=f"bad.txt.*{message}"):
        read(tmp_path, "bad.txt", content)


def test_entities_are_refused(tmp_path):
    (secret := tmp_path / "secret").write_text("private")
    bomb = '<!ENTITY e0 "ha">' + "".join(f'<!ENTITY e{n + 1} "{f"&e{n};" * 10}">' for n in range(9))
    for declarations in (bomb, f'<!ENTITY e9 SYSTEM "{secret.as_uri()}">'):
        with pytest.raises(InputError, match="declares XML entities|entity amplification"):
            read(tmp_path, "a.xml", f"<!DOCTYPE PubmedArticleSet [{declarations}]>" + article_set(article(1, "&e9;")))


def test_the_dtd_is_not_loaded(tmp_path):
    (dtd := tmp_path / "broken.dtd").write_text("<!not a DTD")
    with socket.create_server(("127.0.0.1", 0)) as server:
        server.setblocking(False)
        for address in (dtd.as_uri(), f"http://127.0.0.1:{server.getsockname()[1]}/a.dtd"):
            assert read(tmp_path, "a.xml", f'<!DOCTYPE PubmedArticleSet SYSTEM "{address}">' + article_set(article(1)))
        with pytest.raises(BlockingIOError):
            server.accept()


def test_real_corpus(corpus):
    lengths = [
        len(abstract.text.split())
        for abstract in read_corpus(corpus_files(corpus("pubmed/abstracts-00.jsonl.gz").parent))
    ]
    assert (len(lengths), sum(100 <= length <= 250 for length in lengths)) == (27_223, 18_774)


def test_real_native_files(corpus):
    counts = {path.name: len(list(read_corpus([path]))) for path in corpus_files(corpus("pubmed/native"))}
    assert counts == {
        "BioRED_Test.PubTator": 100,
        "bioconcepts2pubtator_offsets.sample.gz": 900,
        "medline16n0902.xml.gz": 526,
        "medsamp2017.xml.gz": 64,
        "pubmed-balloongui-set.nbib": 70,
        "pubmed21n1000.xml.gz": 29,
        "pubmed21n1003.xml.gz": 50,
        "pubmedsample18n0001.xml.gz": 109,
    }


def test_real_xml_gives_the_texts_of_the_json_lines(corpus):
    expected = set(read_corpus(corpus_files(corpus("pubmed"))))
    names = ["medline16n0902.xml.gz", "pubmed21n1000.xml.gz", "pubmed21n1003.xml.gz"]
    assert set(read_corpus([corpus(f"pubmed/native/{name}") for name in names])) <= expected
