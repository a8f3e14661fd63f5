"""Every download here is from a server on loopback."""

import gzip
import hashlib
import io
import tarfile
import threading
import zipfile
from collections import Counter
from http.server import BaseHTTPRequestHandler, HTTPServer
from pathlib import Path
from types import SimpleNamespace

import pandas as pd
import pooch.core
import pytest

import study as nearpair
from study.corpora import PUBLISHED_ROWS, fetch
from study.errors import InputError
from study.formats.sentiment import read_imdb
from study.samples import Sample

YELP = "yelp_review_polarity_csv"
YELP_ROWS = b'"1","dull"\n"2","fine"\n' * 19_000
SEMEVAL = "semeval2017-4b/SemEval2017-task4-test.subtask-BD.english.txt"


class Handler(BaseHTTPRequestHandler):
    def do_GET(self):
        mirror, name = self.server.mirror, self.path.removeprefix("/mirror/")
        mirror.requests[name] += 1
        fault = mirror.faults[name].pop(0) if mirror.faults.get(name) else None
        if name not in mirror.files or fault == "busy":
            return self.send_error(503 if fault else 404)
        body = mirror.files[name]
        self.send_response(200)
        self.send_header("Content-Length", str(len(body)))
        self.end_headers()
        return self.wfile.write({"drop": body[: len(body) // 2], "garble": body[::-1], None: body}[fault])

    def log_message(self, *_):
        pass


@pytest.fixture
def mirror(tmp_path, monkeypatch, clean_env):
    monkeypatch.setattr(pooch.core, "time", SimpleNamespace(sleep=lambda seconds: None))
    monkeypatch.setenv("no_proxy", "127.0.0.1")
    monkeypatch.setitem(clean_env, "no_proxy", "127.0.0.1")
    with HTTPServer(("127.0.0.1", 0), Handler) as server:
        url, data = f"http://127.0.0.1:{server.server_port}/mirror", tmp_path / "data"
        server.mirror = SimpleNamespace(url=url, data=data, files={}, faults={}, requests=Counter())
        server.mirror.fetch = lambda *corpora, **options: fetch(corpora, data, base_url=url, **options)
        threading.Thread(target=server.serve_forever, args=(0.01,)).start()
        yield server.mirror
        server.shutdown()


def saved(folder):
    return {str(path.relative_to(folder)): path.read_bytes() for path in folder.rglob("*") if path.is_file()}


def tar(members):
    with tarfile.open(fileobj=(data := io.BytesIO()), mode="w:gz", compresslevel=1) as archive:
        for name, content in members.items():
            member = tarfile.TarInfo(name)
            if isinstance(content, Path):
                member.type, member.linkname, content = tarfile.SYMTYPE, str(content), b""
            member.size = len(content)
            archive.addfile(member, io.BytesIO(content))
    return data.getvalue()


def zipped(members):
    with zipfile.ZipFile(data := io.BytesIO(), "w") as archive:
        for name, content in members.items():
            archive.writestr(name, content)
    return data.getvalue()


@pytest.fixture
def baseline(mirror):
    files = {f"pubmed31n000{number}.xml.gz": gzip.compress(b"<PubmedArticleSet/>" * number) for number in (1, 2, 3)}
    sums = {f"{name}.md5": f"MD5({name})= {hashlib.md5(body).hexdigest()}\n".encode() for name, body in files.items()}
    links = [*files, *sums, "README.txt", "/pubmed/"]
    mirror.files = {**files, **sums, "": "".join(f'<a href="{name}">{name}</a>' for name in links).encode()}
    return files


def test_pubmed_is_fetched_once(mirror, baseline):
    mirror.fetch("pubmed", files=1)
    assert list(saved(mirror.data)) == ["pubmed/pubmed31n0003.xml.gz"]
    mirror.fetch("pubmed")
    assert saved(mirror.data / "pubmed") == baseline
    assert [mirror.requests[name] for name in baseline] == [1, 1, 1]


def test_faults_are_retried(mirror, baseline):
    mirror.faults = {"pubmed31n0002.xml.gz": ["drop", "busy", "garble"], "": ["drop"]}
    heard = []
    mirror.fetch("pubmed", progress=lambda *step: heard.append(step))
    assert saved(mirror.data / "pubmed") == baseline
    assert heard[-1] == ("pubmed31n0003.xml.gz", *[len(baseline["pubmed31n0003.xml.gz"])] * 2)


@pytest.mark.parametrize(("fault", "message"), [("garble", "published MD5"), ("drop", "Cannot download")])
def test_a_lasting_fault_leaves_only_whole_files(mirror, baseline, fault, message):
    mirror.faults = {"pubmed31n0002.xml.gz": [fault] * 9}
    with pytest.raises(InputError, match=message):
        mirror.fetch("pubmed")
    assert list(saved(mirror.data)) == ["pubmed/pubmed31n0001.xml.gz"]


@pytest.mark.parametrize(("name", "message"), [("", "lists no"), ("pubmed31n0001.xml.gz.md5", "holds no MD5")])
def test_a_page_in_place_of_the_listing_or_a_checksum(mirror, baseline, name, message):
    mirror.files[name] = b"<html>Down for maintenance</html>"
    with pytest.raises(InputError, match=message):
        mirror.fetch("pubmed")


@pytest.mark.parametrize(
    ("name", "path"), [("pubmed", "pubmed/pubmed31n0001.xml.gz"), ("yelp", "yelp-polarity/test.csv")]
)
def test_a_users_file_is_not_overwritten(mirror, baseline, name, path):
    (mirror.data / path).parent.mkdir(parents=True)
    (mirror.data / path).write_bytes(b"1,mine\n")
    with pytest.raises(InputError, match="left as it is"):
        mirror.fetch(name)
    assert saved(mirror.data) == {path: b"1,mine\n"}


def test_only_the_wanted_file_leaves_an_archive(mirror, tmp_path):
    strays = {"../../stray": b"a", str(tmp_path / "stray"): b"a", f"{YELP}/link": tmp_path, f"{YELP}/link/stray": b"a"}
    mirror.files[f"{YELP}.tgz"] = tar({**strays, f"{YELP}/test.csv": YELP_ROWS, f"{YELP}/train.csv": b"1,a"})
    mirror.fetch("yelp")
    mirror.fetch("yelp")
    assert saved(tmp_path) == {"data/yelp-polarity/test.csv": YELP_ROWS}
    assert mirror.requests.total() == 1


def test_a_link_is_not_followed(mirror, tmp_path):
    (tmp_path / "private").write_bytes(YELP_ROWS)
    mirror.files[f"{YELP}.tgz"] = tar({f"{YELP}/test.csv": tmp_path / "private"})
    with pytest.raises(InputError, match="does not hold test.csv"):
        mirror.fetch("yelp")


@pytest.mark.parametrize(
    ("body", "message"),
    [
        (tar({f"{YELP}/test.csv": YELP_ROWS[:22]}), "test.csv from http.* has 2 rows, not the published 38,000"),
        (tar({f"{YELP}/test.csv": YELP_ROWS})[:-4], "cut short"),
        (b"<html>Sign in</html>", "not a whole tar archive"),
    ],
    ids=["short", "cut", "page"],
)
def test_a_wrong_download_is_not_kept(mirror, body, message):
    mirror.files[f"{YELP}.tgz"] = body
    with pytest.raises(InputError, match=message):
        mirror.fetch("yelp")
    assert saved(mirror.data) == {}


def test_chemprot_can_be_brought_by_hand(mirror):
    with pytest.raises(InputError, match="answers 404.*huggingface.co/datasets/bigbio.*downloads/ChemProt_Corpus.zip"):
        mirror.fetch("chemprot")
    files = {path: b"row\n" * rows for path, rows in PUBLISHED_ROWS.items() if path.startswith("chemprot/")}
    splits = {
        f"ChemProt_Corpus/{split}.zip": zipped({f"../{path}": body for path, body in files.items() if split in path})
        for split in ("chemprot_training", "chemprot_development", "chemprot_test_gs")
    }
    (mirror.data / "downloads").mkdir()
    (mirror.data / "downloads/ChemProt_Corpus.zip").write_bytes(archive := zipped({**splits, "__MACOSX/._a.zip": b""}))
    mirror.fetch("chemprot")
    assert saved(mirror.data) == {**files, "downloads/ChemProt_Corpus.zip": archive}
    assert mirror.requests.total() == 1


def test_imdb(mirror):
    for path, rows in PUBLISHED_ROWS.items():
        if "_paired" in path:
            mirror.files[Path(path).name] = b"Sentiment\tText\tbatch_id\n" + b"Positive\ta\t1\nNegative\tb\t1\n" * (
                rows // 2
            )
        elif path.startswith("imdb-"):
            mirror.files[Path(path).name] = b"Sentiment\tText\n" + b"Positive\ta\n" * rows
    reviews = {
        f"aclImdb/train/{kind}/{n}_5.txt": f'"{kind}"\t{n}'.encode() for kind in ("pos", "neg") for n in range(12_500)
    }
    mirror.files["aclImdb_v1.tar.gz"] = tar(
        {**reviews, "aclImdb/test/pos/0_9.txt": b"a", "aclImdb/train/unsup/0_0.txt": b"a"}
    )
    mirror.fetch("imdb")
    assert set(saved(mirror.data)) == {path for path in PUBLISHED_ROWS if path.startswith("imdb")}
    assert list(read_imdb(mirror.data / "imdb/train.tsv"))[:2] == [
        Sample(('"neg"\t0',), False),
        Sample(('"pos"\t0',), True),
    ]


def test_the_real_files_pass_as_whole(mirror, corpus):
    mirror.files["ChemProt_Corpus.zip"] = zipped(real := saved(corpus("chemprot")))
    mirror.files[Path(SEMEVAL).name] = corpus(SEMEVAL).read_bytes()
    mirror.fetch("chemprot", "semeval")
    assert saved(mirror.data / "chemprot") == {path: body for path, body in real.items() if path.endswith(".tsv")}
    assert (mirror.data / SEMEVAL).read_bytes() == corpus(SEMEVAL).read_bytes()


def test_the_command(mirror, baseline, study, tmp_path):
    result = study("fetch", "pubmed", "--files", 2, "--base-url", mirror.url)
    assert (result.returncode, result.stdout) == (0, "pubmed: ready in storage/data\n")
    assert "file 2 of 2" in result.stderr
    assert len(saved(tmp_path / "storage/data/pubmed")) == 2


@pytest.mark.parametrize(
    ("arguments", "message"),
    [(["pubmed", "imbd"], "Did you mean 'imdb'"), (["yelp", "--files", 1], "only to pubmed"), (["amazon"], "404")],
)
def test_the_commands_refusals(mirror, study, arguments, message):
    result = study("fetch", *arguments, "--base-url", mirror.url)
    assert result.returncode == 2
    assert message in result.stderr and "Traceback" not in result.stderr


def test_snli_has_files_of_one_name_in_three_folders(mirror, corpus):
    files = {str(path.relative_to(corpus("snli-c"))): path.read_bytes() for path in corpus("snli-c").rglob("*.tsv")}
    mirror.files.update(files)
    mirror.fetch("snli")
    assert saved(mirror.data / "snli-c") == files


def test_cebab_is_taken_from_its_zip_and_gzipped(mirror, corpus):
    files = {path.stem: gzip.decompress(path.read_bytes()) for path in corpus("cebab").glob("*.gz")}
    with zipfile.ZipFile(content := io.BytesIO(), "w") as archive:
        for name, body in (files | {"train_exclusive.json": b"[]"}).items():
            archive.writestr(f"CEBaB-v1.1/{name}", body)
        archive.writestr("__MACOSX/CEBaB-v1.1/._dev.json", b"")
    mirror.files["CEBaB-v1.1.zip"] = content.getvalue()
    mirror.fetch("cebab")
    assert {name[:-3]: gzip.decompress(body) for name, body in saved(mirror.data / "cebab").items()} == files


def published_phrasebank(train, test):
    for split, table in (("train", train), ("test", test)):
        table = table.rename(columns={"label": "label_experts", "llm_label": "label_llm"})
        yield f"df_{split}_HF_2024-02-06-21-57_mixtral.csv", table.assign(label_llm_cot="FAIL").to_csv(index=False)


def published_noisy_ag_news(train, test):
    numbers = {"World": 0, "Sports": 1, "Business": 2, "Sci/Tech": 3}
    for name, table in (("samples10000valMed.csv", train), ("samplesTest.csv", test.assign(crowd_label=test["label"]))):
        columns = {"label": table["crowd_label"].map(numbers), "gt": table["label"].map(numbers), "text": table["text"]}
        yield name, pd.DataFrame(columns).assign(group=6).to_csv(index=False)


def published_ten_dim(train, test):
    def records(table, column, **others):
        return pd.DataFrame({column: table["text"], "target": table["label"], **others}).to_json(orient="records")

    people = train[train["source"] == "people"]
    for name, table in (("base.json", people[:500]), ("train.json", people[500:]), ("test.json", test)):
        yield name, records(table, "h_text", text="The whole comment.")
    yield "balanced_gpt-4_augmented.json", records(train[len(people) :], "augmented_h_text", h_text="The original.")


def published_amazon_domains(train, test):
    for split, table in (("train", train), ("test", test)):
        for domain, rows in table.groupby("domain"):
            lines = [f"{int(row.label == 'positive')}\t{row.text}\n" for row in rows.itertuples()]
            yield f"{domain.replace('kitchen', 'kitchen_housewares')}.task.{split}", "".join(lines)


@pytest.mark.parametrize(
    ("name", "published"),
    [
        ("phrasebank", published_phrasebank),
        ("noisy-ag-news", published_noisy_ag_news),
        ("ten-dim", published_ten_dim),
        ("amazon-domains", published_amazon_domains),
    ],
)
def test_published_files_become_the_known_tables(mirror, corpus, name, published):
    def tables(folder):
        return [pd.read_csv(folder / f"{split}.csv", keep_default_na=False) for split in ("train", "test")]

    mirror.files = {file: text.encode() for file, text in published(*tables(corpus(name)))}
    assert nearpair.fetch(name, data=mirror.data, base_url=mirror.url) == mirror.data
    for fetched, known in zip(tables(mirror.data / name), tables(corpus(name)), strict=True):
        pd.testing.assert_frame_equal(fetched, known)


def test_goemotions_gets_lists_of_names(mirror, corpus):
    def tables(folder):
        return {
            split: pd.read_json(folder / f"{split}.jsonl.gz", lines=True, dtype=False) for split in ("train", "test")
        }

    known = tables(corpus("goemotions"))
    names = [*sorted(set(known["test"]["labels"].explode()) - {"neutral"}), "neutral"]
    mirror.files["emotions.txt"] = "\n".join(names).encode()
    for split, table in known.items():
        numbers = [",".join(str(names.index(name)) for name in own) for own in table["labels"]]
        published = table.assign(labels=numbers, id="eebbqej").to_csv(sep="\t", header=False, index=False)
        mirror.files[f"{split}.tsv"] = published.encode()
    mirror.fetch("goemotions")
    for split, fetched in tables(mirror.data / "goemotions").items():
        assert fetched.to_dict("list") == known[split].to_dict("list")


@pytest.mark.parametrize(
    ("body", "message"),
    [
        (b"label,text\n1,a\n", "http.*valMed.csv lacks the published column 'gt'"),
        (b"label,gt,text\n1,4,a\n", "the label '4'"),
        (b"label,gt,text\n1,2,a\n", "has 1 rows, not the published 10,000"),
    ],
)
def test_a_table_in_another_layout_is_not_kept(mirror, body, message):
    mirror.files["samples10000valMed.csv"] = body
    with pytest.raises(InputError, match=message):
        mirror.fetch("noisy-ag-news")
    assert saved(mirror.data) == {}
