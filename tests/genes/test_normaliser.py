import json
import re
import zipfile
from pathlib import Path

import pytest

from study.errors import InputError
from study.genes.formats.annotations import write_pubtator
from study.genes.formats.mentions import Sentence
from study.genes.normaliser import Normaliser, train
from study.genes.normaliser.tagger import trained_tagger

STORED = Path(__file__).parent / "stored"
TEXTS = [("b", "Loss of Kin3 expression was lethal. The cat slept."), ("a", "The CAT protein binds DNA."), ("c", "")]


def trained(world, **options):
    return train(world / "newt", world / "lexicon.tsv", world / "cache", **options)


@pytest.mark.parametrize("extended", [False, True])
def test_a_saved_model_tells_genes_from_words_as_the_trained_one_does(world, extended):
    result = trained(world, extended=extended, tagger_corpora=world / "tagger")
    assert result.test.f1 > 0.95
    assert bool(result.tagger) == extended
    result.normaliser.save(world / "model")
    found = list(Normaliser.load(world / "model").predict(TEXTS))
    assert found == list(result.normaliser.predict(TEXTS))
    assert [(one.document, one.gene, one.phrase) for one in found] == [("b", "103", "Kin3"), ("a", "7", "CAT")]


def test_match_based_labels_recover_the_spellings_that_the_list_flags_as_absent(world):
    def probability(match_based):
        model = trained(world, extended=False, match_based=match_based).normaliser
        return next(model.predict([("1", "The KIN-3 protein binds DNA.")], threshold=0)).probability

    assert probability(False) < 0.5 < probability(True)


def test_the_test_set_has_no_say_in_the_model(world):
    trained(world).normaliser.save(world / "with")
    for path in world.glob("newt/test.*"):
        path.unlink()
    trained(world).normaliser.save(world / "without")
    assert (world / "with").read_bytes() == (world / "without").read_bytes()


def test_without_devtest_it_cross_validates(world):
    for path in world.glob("newt/devtest.*"):
        path.unlink()
    result = trained(world)
    assert (result.tuned_on, result.test.f1 > 0.9) == ("cross-validation", True)


def test_a_test_document_in_the_training_set_is_refused(world):
    with (world / "newt/noisy_train.pubtator").open("a") as file:
        file.write("3000|t|A study.\n3000|a|Again.\n")
    with pytest.raises(InputError, match="such as 3000, are also in train"):
        trained(world)


def test_files_that_would_give_misleading_scores_are_remarked_on(world):
    said = []
    trained(world, say=said.append)
    assert len(said) == 2  # The steps alone.
    with (world / "newt/noisy_train.pubtator").open("a") as file:
        file.write(re.sub(r"(?m)^3", "93", (world / "newt/test.pubtator").read_text()))
    key = (world / "newt/devtest.gene_list").read_text().splitlines(keepends=True)
    (world / "newt/devtest.gene_list").write_text("".join(key[:30]))
    (world / "newt/test.gene_list").write_text(
        re.sub(r"(?m)^(300[0-4]\t\d+)", r"\1.0", (world / "newt/test.gene_list").read_text())
    )
    trained(world, say=said.append)
    for phrase in ("20 of the test abstracts", "10 of the 20 devtest abstracts", "lacks 15 of the 60 entries"):
        assert phrase in " ".join(said)


def test_a_devtest_with_nothing_to_tune_on_is_refused(world):
    (world / "newt/devtest.pubtator").write_text("2000|t|Nothing.\n2000|a|At all.\n")
    for flag, message in {"N": "flagged N", "Y": "nothing can be tuned"}.items():
        (world / "newt/devtest.gene_list").write_text(f"2000\t7\t{flag}\n")
        with pytest.raises(InputError, match=message):
            trained(world)


def test_lexicons_are_merged_and_a_foreign_one_is_remarked_on(world):
    (world / "more.tsv").write_text("103\tThirdase\n999\tKin99\n")
    (world / "foreign.tsv").write_text("MGI:1\tZip\n")
    said, lexicons = [], [world / name for name in ("lexicon.tsv", "more.tsv", "foreign.tsv")]
    train(world / "newt", lexicons, world / "cache", say=said.append).normaliser.save(world / "model")
    found = Normaliser.load(world / "model").predict([("1", "Thirdase binds Kin99 and Kin4.")], threshold=0)
    assert {one.gene for one in found} == {"103", "999", "104"}
    assert [message.split()[0] for message in said if "shares no gene id" in message] == [str(lexicons[2])]


def test_pubtator_offsets_slice_the_written_text(world):
    texts = [("1", "β Kin3\n \n\n The\tKIN-\n4 protein binds Kin5/6."), ("2", "Kin7 to Kin10"), ("3", "")]
    model = trained(world).normaliser
    write_pubtator(model.annotate(texts, 0), world / "out")
    marked = []
    for record in (world / "out").read_text().split("\n\n")[:-1]:
        title, abstract, *rows = record.split("\n")
        for name, start, end, phrase, _, genes in (row.split("\t") for row in rows):
            assert f"{title[4:]} {abstract[4:]}"[int(start) : int(end)] == phrase
            marked += [(name, gene, phrase) for gene in genes.split(";")]
    assert sorted(marked) == sorted((*one[:2], one.phrase) for one in model.predict(texts, 0))
    assert [int(gene) for _, gene, _ in sorted(marked)] == list(range(103, 111))
    with pytest.raises(InputError, match="Rename"):
        write_pubtator([("a|b", "", [])], world / "out")


def test_another_organisms_lexicon_is_refused(world):
    (world / "lexicon.tsv").write_text("MGI:1\tKin1\n")
    with pytest.raises(InputError, match="same organism"):
        trained(world)


def test_the_tagger_is_cached_and_credits_accepted_alternatives(world):
    tagger = trained_tagger(world / "tagger", world / "cache")
    (path,) = (world / "cache").glob("*.crfsuite")
    written = path.stat().st_mtime_ns
    assert trained_tagger(world / "tagger", world / "cache").model == tagger.model
    assert path.stat().st_mtime_ns == written
    text = "The Kin3 protein binds DNA."
    assert tagger.score([Sentence(text, [(3, 14)], [(3, 7)])]).f1 == 1
    assert tagger.score([Sentence(text, [(3, 14)], [])]).f1 == 0


@pytest.mark.parametrize("system", ["paper", "extended"])
def test_models_of_format_1_still_give_their_probabilities(system):
    expected = json.loads((STORED / "expected.json").read_text())
    found = Normaliser.load(STORED / f"{system}-1.model").predict([("1", expected["text"])], threshold=0)
    assert {one.gene: one.probability for one in found} == pytest.approx(expected[system])


def test_a_model_of_format_2_still_gives_its_probabilities():
    expected = json.loads((STORED / "expected.json").read_text())
    found = Normaliser.load(STORED / "extended-2.model").predict([("1", expected["text"])], threshold=0)
    assert {one.gene: one.probability for one in found} == pytest.approx(expected["extended-2"])


def test_damaged_and_later_models_are_refused(tmp_path):
    (tmp_path / "cut").write_bytes((STORED / "paper-1.model").read_bytes()[:-200])
    with pytest.raises(InputError, match="damaged"):
        Normaliser.load(tmp_path / "cut")
    with zipfile.ZipFile(tmp_path / "later", "w") as archive:
        archive.writestr("model.json", '{"format": 3}')
    with pytest.raises(InputError, match="Upgrade"):
        Normaliser.load(tmp_path / "later")


def test_the_commands_train_and_predict_on_a_folder_of_texts(world, study):
    options = "--lexicon", world / "lexicon.tsv", "--tagger", world / "tagger", "--out", world / "model"
    done = study("genes", "train", world / "newt", *options)
    assert "test: precision" in done.stdout and "tagger on JNLPBA" in done.stdout, done.stderr
    (world / "texts").mkdir()
    (world / "texts/newt_1.txt").write_text("The Kin9\nprotein binds DNA.")
    study("genes", "predict", world / "model", world / "texts", "--out", world / "genes.tsv")
    document, gene, probability, phrase = (world / "genes.tsv").read_text().split("\t")
    assert (document, gene, phrase, 0 < float(probability) < 1) == ("newt_1", "109", "Kin9\n", True)
    study("genes", "predict", world / "model", world / "texts", "--out", world / "genes.pubtator")
    written = "newt_1|t|The Kin9 protein binds DNA.\nnewt_1|a|\nnewt_1\t4\t8\tKin9\tGene\t109\n\n"
    assert (world / "genes.pubtator").read_text() == written
    for taken in ("model", "texts/newt_1.txt"):
        refused = study("genes", "predict", world / "model", world / "texts", "--out", world / taken)
        assert (refused.returncode, "one of the inputs" in refused.stderr) == (2, True)
    key = (world / "newt/test.gene_list").rename(world / "newt/Test.Gene_List")
    for taken in (key, world / "tagger/jnlpba/train.tsv"):
        refused = study("genes", "train", world / "newt", *options[:-1], taken)
        assert (refused.returncode, "one of the inputs" in refused.stderr) == (2, True)
