import json
import random
import subprocess
import sys
from collections import Counter

import pandas as pd
import pytest
import yaml
from hypothesis import given
from hypothesis import strategies as st

import study as nearpair
from study.api.starter import starter
from study.formats.drafts import write_tasks
from study.labelling.drafts.editing import grafted
from study.labelling.drafts.guide import Guide
from study.pairs.words import split_words
from study.tasks.base import Folders
from study.tasks.table import Table
from tests.classes import families
from tests.labelling.chat_server import chat_server, completion

BERT, NEARNESS = "google/bert_uncased_L-2_H-128_A-2", nearpair.Nearness()
ROWS = families(90, most_edits=0)[["text", "label"]]


def edited(number, text):
    return completion(text.replace(" ", " indeed ", 1))


def reviews():
    rng, words = random.Random(0), {"up": ["good", "great", "best"], "down": ["bad", "poor", "worst"]}
    things, days = ["film", "show", "book", "game", "play", "song"], ["Monday", "Friday", "Sunday", "Tuesday"]
    for label in [*words] * 60:
        text = f"On {rng.choice(days)}  we saw the {rng.choice(things)},\tand it was a very {rng.choice(words[label])} "
        yield {"text": f"{text}{rng.choice(things)} for {rng.randrange(999)} people.", "label": label}


@pytest.mark.parametrize("kind", ["adversarial", "affable"])
def test_a_masked_model_changes_only_a_few_words_and_those_that_its_kind_asks_for(kind):
    rows = pd.DataFrame(reviews())
    rows.loc[::3, "text"] = rows.text[::3].str.upper()
    drafts = nearpair.draft(rows, 10, kind=kind, model=BERT)
    assert list(drafts) == ["source", "text", "label"]
    assert set(drafts.label) == {""}
    sources = rows.iloc[drafts.source - 1]
    assert Counter(sources.label) == {"up": 5, "down": 5}
    assert list(sources.label) not in (["up", "down"] * 5, ["down", "up"] * 5)
    for source, text in zip(sources.text, drafts.text, strict=True):
        assert NEARNESS.near(source, text)
        assert text not in set(rows.text)
        assert "  " in text and ",\t" in text and text.isupper() == source.isupper()
        praised = [bool({"good", "great", "best"} & set(each.lower().split())) for each in (source, text)]
        assert (praised[0] == praised[1]) == (kind == "affable")


def test_the_guide_of_h_adversarials_leans_on_no_word_that_goes_with_a_class_by_chance():
    rng, labels = random.Random(0), ["up", "down"] * 200
    texts = [f"{label}{rng.randrange(20)} " + " ".join(f"w{rng.randrange(200)}" for _ in range(8)) for label in labels]
    samples = [
        nearpair.Sample((text,), label, row) for row, (text, label) in enumerate(zip(texts, labels, strict=True))
    ]

    def moving(sparing, words):
        lean = Guide(samples, "tokens", 0, lambda *_: None, sparing).aim(samples[0], 0).lean
        return (lean([(word,) for word in words]) != lean([("unseen",)])).mean()

    chance, telling = [f"w{number}" for number in range(200)], [f"down{number}" for number in range(20)]
    assert moving(True, chance) < 0.05 < 0.9 < moving(False, chance) and moving(True, telling) > 0.7


def test_sentence_pairs_have_both_texts():
    rows = pd.DataFrame(reviews()).rename(columns={"text": "hypothesis"}).assign(premise="It is 5.")
    drafts = nearpair.draft(rows, 4, model=BERT)
    assert list(drafts) == ["source", "text", "text_pair", "label"]
    assert set(drafts.text) == {"It is 5."}
    assert len(set(drafts.text_pair) - set(rows.hypothesis)) == 4


def test_a_model_that_cannot_fill_in_words_is_refused():
    with pytest.raises(nearpair.InputError, match="no head that fills"):
        nearpair.draft(ROWS, 1, model="sentence-transformers/all-MiniLM-L6-v2")


def test_a_revision_takes_the_sources_case_and_spacing():
    assert grafted("the  FOOD was good ,really", "The food was not bad, really") == "the  FOOD was not bad ,really"
    assert grafted("it was good", "It was Bad") == "it was bad"


TEXTS = st.lists(st.sampled_from(["a", "Big", "cat", ",", "!", " ", "  ", "\n", "好"]), min_size=1, max_size=9).map(
    "".join
)


@given(TEXTS.filter(str.strip), TEXTS.filter(str.strip))
def test_grafting_keeps_the_revisions_words(source, revision):
    assert split_words(grafted(source, revision).lower()) == split_words(revision.lower())


def test_a_servers_limits_refusals_and_bad_replies_are_passed_over(monkeypatch):
    def reply(number, text):
        bad = {
            1: (429, {"error": {"message": "slow down"}}),
            2: completion(None, refusal="No."),
            3: (200, "<html>"),
            4: completion(f'Revised: "{text}"'),
            5: completion("Something else altogether."),
            6: completion(text[:-2], "length"),
            7: (400, {"error": {"message": "too long"}}),
        }
        return bad.get(number) or completion(f'Sure! Here it is:\n\n"{text.replace(" ", " indeed ", 1).title()}"')

    monkeypatch.setenv("OPENAI_API_KEY", "secret")
    with chat_server(reply) as (url, requests):
        drafts = nearpair.draft(ROWS, 6, endpoint=url, model="m")
    assert list(drafts.text) == [text.replace(" ", " indeed ", 1) for text in ROWS.text[drafts.source - 1]]
    assert list(drafts.attrs["passed_over"].values()) == [1] * 6
    assert {request["key"] for request in requests} == {"Bearer secret"}


@pytest.mark.parametrize(("status", "said"), [(401, "Set OPENAI_API_KEY"), (404, "404"), (429, "429"), (400, "400")])
def test_a_server_that_keeps_failing_stops_the_drafting(status, said, monkeypatch):
    monkeypatch.setenv("OPENAI_API_KEY", "secret")
    with (
        chat_server(lambda *_: (status, {"error": {"message": "secret"}})) as (url, requests),
        pytest.raises(nearpair.StudyError, match=said) as raised,
    ):
        nearpair.draft(ROWS, 50, endpoint=url, model="m")
    assert len(requests) < 10
    assert "secret" not in str(raised.value)


def test_a_killed_command_pays_for_no_reply_twice_and_spares_labelled_drafts(study, tmp_path, clean_env):
    def reply(number, text):
        if number == 6:
            first.kill()
        return edited(number, text)

    ROWS.to_csv(tmp_path / "rows.csv", index=False)
    with chat_server(reply) as (url, requests):
        words = ["draft", "rows.csv", "-n", "9", "--endpoint", url, "--model", "m", "--out", "drafts.csv"]
        first = subprocess.Popen(
            [sys.executable, "-m", "study", *words], cwd=tmp_path, env=clean_env, stderr=subprocess.PIPE
        )
        assert b"leave this machine" in first.communicate()[1]
        done = study(*words)
        assert "study init rows.csv --variants drafts.csv" in done.stderr
        assert len(requests) == 10
        pd.read_csv(tmp_path / "drafts.csv").assign(label="cold").to_csv(tmp_path / "drafts.csv", index=False)
        assert "may be someone's work" in study(*words).stderr
    assert list(pd.read_csv(tmp_path / "drafts.csv").label) == ["cold"] * 9


def loaded(tmp_path, rows, drafts, **settings):
    return Table(train=rows, variants=[drafts], **settings).load(Folders(tmp_path), NEARNESS)


def drafts_of(rows):
    return pd.DataFrame(
        {"source": rows.index + 1, "text": rows.text.str.replace(" ", " café ", n=1), "label": rows.label}
    )


def test_labelled_drafts_go_straight_into_a_task_whatever_its_own_file_is_like(tmp_path):
    rows = ROWS.assign(text="-é " + ROWS.text)
    rows.to_csv(tmp_path / "rows.csv", index=False, header=False, encoding="cp1252")
    drafts = drafts_of(rows)
    drafts.loc[:29, "label"] = drafts.label[:30].map({"cold": " MILD", "mild": "warm", "warm": "cold"})
    drafts.loc[60:74, "label"] = ""
    drafts.loc[75:, "text"] = "rewritten out of all recognition, number " + drafts.source[75:].astype(str)
    nearpair.write_table(drafts, tmp_path / "drafts.csv", for_review=True)
    assert "'-é" in (tmp_path / "drafts.csv").read_text()
    settings = {"no_header": True, "text": "1", "label": "2", "encoding": "cp1252"}
    data = loaded(tmp_path, tmp_path / "rows.csv", tmp_path / "drafts.csv", **settings)
    pool, training = data.pool, [sample.row for sample in data.pool.samples]
    assert {edit.text for edit in pool.edits} == {drafts.text[row] for row in training if row < 60}
    changed = {
        source.row for source in pool.samples for edit in pool.known_variants(source) if edit.label != source.label
    }
    assert changed == {row for row in training if row < 30}
    assert pool.tiers == [int(row >= 60) for row in training]


def test_a_draft_of_a_held_out_row_stays_out_of_training_even_if_it_is_made_like_a_training_row(tmp_path):
    drafts = drafts_of(ROWS)
    training = {sample.row for sample in loaded(tmp_path, ROWS, drafts).pool.samples}
    drafts.loc[min(set(ROWS.index) - training), "text"] = stray = f"{ROWS.text[min(training)]} too"
    assert stray not in {edit.text for edit in loaded(tmp_path, ROWS, drafts).pool.edits}


@pytest.mark.parametrize("rows", [ROWS[::-1], ROWS.drop(50)])
def test_row_numbers_of_a_file_that_has_changed_since_are_ignored(rows, tmp_path):
    drafts = drafts_of(ROWS[:80])
    data = loaded(tmp_path, rows, drafts)
    assert any("that column is ignored" in note for note in data.notes)
    drafted = [sample.text.replace(" ", " café ", 1) in set(drafts.text) for sample in data.pool.samples]
    assert (len(data.pool.edits), data.pool.tiers) == (sum(drafted), [int(not each) for each in drafted])


def test_a_drafts_row_number_does_not_pass_for_a_column_of_the_training_file(tmp_path):
    data = loaded(tmp_path, ROWS.assign(source="yelp"), drafts_of(ROWS))
    rows = data.as_rows([data.pool.samples[0], data.pool.edits[0]])
    assert rows.source[0] == "yelp" and pd.isna(rows.source[1]) and "café" in rows.text[1]


def test_other_edits_with_a_numeric_source_are_not_taken_for_drafts(tmp_path):
    edits = drafts_of(ROWS[:40])
    assert loaded(tmp_path, ROWS, edits.assign(source=edits.source + 90_000)).pool.tiers is None
    gold = ROWS.rename(columns={"label": "gold"})
    pool = loaded(tmp_path, gold, edits.assign(gold="cold"), label="gold").pool
    assert {edit.label for edit in pool.edits} == {"cold"} and pool.tiers is None


def test_only_rows_that_gave_nothing_count_as_passed_over():
    with chat_server(edited) as (url, requests):
        drafts = nearpair.draft(ROWS[:15], 30, endpoint=url, model="m")
    assert (len(drafts), drafts.attrs["passed_over"]) == (15, {}) and len(requests) > 15


def test_drafts_that_a_workbook_cannot_hold_are_not_lost(study, tmp_path):
    ROWS.assign(text=ROWS.text + " _x000D_").to_csv(tmp_path / "rows.csv", index=False)
    with chat_server(edited) as (url, _):
        done = study("draft", "rows.csv", "-n", 3, "--endpoint", url, "--model", "m", "--out", "drafts.xlsx")
    assert "--variants drafts.xlsx.csv" in done.stderr and len(pd.read_csv(tmp_path / "drafts.xlsx.csv")) == 3


def test_drafts_without_labels_say_so(tmp_path):
    with pytest.raises(nearpair.InputError, match="No draft has a label yet"):
        loaded(tmp_path, ROWS, drafts_of(ROWS).assign(label=""))


def test_label_studio_takes_the_tasks_and_its_export_comes_back(tmp_path):
    from label_studio_sdk.label_interface import LabelInterface

    names = {"cold": "<a & b>", "mild": "$text", "warm": "warm"}
    rows = ROWS.assign(label=ROWS.label.map(names), other="and so on")
    drafts = drafts_of(rows).assign(text_pair="and so on")
    write_tasks(drafts.assign(label=""), list(names.values()), tmp_path / "tasks.json")
    interface, tasks = (
        LabelInterface((tmp_path / "tasks.xml").read_text()),
        json.loads((tmp_path / "tasks.json").read_text()),
    )
    interface.validate()
    assert all(interface.validate_task(task) and set(task["data"]) == {"source", "text", "text_pair"} for task in tasks)
    for number, (task, label) in enumerate(zip(tasks, drafts.label, strict=True), 1):
        answer = {"from_name": "label", "to_name": "text", "type": "choices", "value": {"choices": [label]}}
        assert interface.validate_annotation({"result": [answer]})
        task |= {"id": number, "annotations": [{"result": [answer]}] * (number > 30)}
    (tmp_path / "export.json").write_text(json.dumps(tasks))
    pool = loaded(tmp_path, rows, tmp_path / "export.json", text=["text", "other"]).pool
    assert {(edit.texts[0], edit.label) for edit in pool.edits} == {
        (drafts.text[sample.row], sample.label) for sample in pool.samples if sample.row >= 30
    }


@pytest.mark.parametrize(("positive", "size"), [(None, 900), ("cold", 900), ("cold", 4000)])
def test_init_turns_a_few_labelled_drafts_into_the_arms_of_a_budget(positive, size, tmp_path):
    rows = families(size, most_edits=0)[["text", "label"]]
    rows.to_csv(tmp_path / "rows.csv", index=False)
    drafts = drafts_of(rows[:60])
    drafts.assign(label=drafts.label.map({"cold": "mild", "mild": "cold", "warm": "cold"})).to_csv(tmp_path / "d.csv")
    columns = {"encoding": None, "text": None, "label": None, "variants": [tmp_path / "d.csv"]}
    space = yaml.safe_load(starter(tmp_path / "rows.csv", tmp_path, positive=positive, **columns)[0])
    arms = space["experiments"]["arms"]
    assert arms["arms"] == ["random", "adversarial-only"]
    assert 25 <= arms["train_size"][-1] - space["baseline"]["train_size"] <= 60
