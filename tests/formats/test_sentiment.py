import pytest

from study.errors import InputError
from study.formats.sentiment import read_imdb, read_imdb_pairs, read_polarity, read_semeval
from study.samples import Sample

PAIRED = "Sentiment\tText\tbatch_id\n"


@pytest.mark.parametrize(
    ("read", "content", "text", "label"),
    [
        (read_polarity, '"2","Good","A ""b"" c\\d"\n', 'Good A "b" c\\d', True),
        (read_polarity, '1,"One.\\nA \\""b\\"""\n\n', 'One.\nA "b"', False),
        (read_semeval, '1\ttopic\tpositive\t"Yes" I said\r\n', '"Yes" I said', True),
        (read_imdb, '\ufeffSentiment\tText\nNegative\t"A ""b""<br />c"\n', 'A "b"<br />c', False),
    ],
)
def test_published_layouts(tmp_path, read, content, text, label):
    (tmp_path / "a").write_bytes(content.encode())
    assert list(read(tmp_path / "a")) == [Sample((text,), label)]


def test_pairs(tmp_path):
    (tmp_path / "a").write_text(PAIRED + "Negative\tbad\t4\nPositive\tgood\t4\n")
    assert read_imdb_pairs(tmp_path / "a") == [(Sample(("bad",), False), Sample(("good",), True))]


@pytest.mark.parametrize(
    ("read", "content", "message"),
    [
        (read_polarity, '"1","a"\n"5","b"\n', "line 2: the label is '5'"),
        (read_polarity, '"1","a","b"\n"2","c"', "line 2 .*2 fields, not 3"),
        (read_polarity, '"1","a"\n"2","cut', "line 2 is cut short"),
        (read_semeval, "1\ttopic\tneutral\ta\n", "'neutral'"),
        (read_imdb, "Positive\ta\n", "must begin with the columns"),
        (read_imdb_pairs, PAIRED + "Negative\ta\t1\n", "line 2: the next row"),
        (read_imdb_pairs, PAIRED + "Negative\ta\t1\nPositive\tb\t2\n", "line 2: the next row"),
        (read_imdb_pairs, PAIRED + "Negative\ta\t1\nNegative\tb\t1\n", "line 2: the next row"),
    ],
)
def test_damage(tmp_path, read, content, message):
    (tmp_path / "bad").write_text(content)
    with pytest.raises(InputError, match=f"bad.*{message}"):
        list(read(tmp_path / "bad"))


@pytest.mark.parametrize(
    ("read", "name", "rows", "positive"),
    [
        (read_polarity, "yelp-polarity/test-substitute.csv", 4652, 2326),
        (read_semeval, "semeval2017-4b/SemEval2017-task4-test.subtask-BD.english.txt", 6185, 2463),
        (read_imdb, "imdb-contrast/test_contrast.tsv", 488, 243),
        (read_imdb, "imdb-c/orig/train.tsv", 1707, 856),
    ],
)
def test_real_files(corpus, read, name, rows, positive):
    labels = [sample.label for sample in read(corpus(name))]
    assert (len(labels), sum(labels)) == (rows, positive)


def test_real_pairs_begin_with_the_original(corpus):
    originals = set(read_imdb(corpus("imdb-c/orig/train.tsv")))
    pairs = read_imdb_pairs(corpus("imdb-c/paired/train_paired.tsv"))
    assert (len(pairs), sum(original in originals for original, _ in pairs)) == (1707, 1704)
