import json

import pandas as pd
import pytest
import yaml
from hypothesis import given
from hypothesis import strategies as st

import study as nearpair
from study.api.starter import starter
from study.formats.drafts import generated_table, write_tasks
from study.formats.labelled import labelled
from study.formats.stacking import read_tables, stack_tables
from study.labelling.drafts.editing import grafted
from study.pairs.words import split_words
from study.tasks.base import Folders
from study.tasks.table import Table
from tests.axes import made_up
from tests.classes import families
from tests.labelling.chat_server import ROWS

NEARNESS = nearpair.Nearness()


def test_a_revision_takes_the_sources_case_and_spacing():
    assert grafted("the  FOOD was good ,really", "The food was not bad, really") == "the  FOOD was not bad ,really"
    assert grafted("it was good", "It was Bad") == "it was bad"


TEXTS = st.lists(st.sampled_from(["a", "Big", "cat", ",", "!", " ", "  ", "\n", "好"]), min_size=1, max_size=9).map(
    "".join
)


@given(TEXTS.filter(str.strip), TEXTS.filter(str.strip))
def test_grafting_keeps_the_revisions_words(source, revision):
    assert split_words(grafted(source, revision).lower()) == split_words(revision.lower())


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
def test_init_turns_a_few_labelled_drafts_into_a_curve_in_a_small_set(positive, size, tmp_path):
    rows = families(size, most_edits=0)[["text", "label"]]
    rows.to_csv(tmp_path / "rows.csv", index=False)
    drafts = drafts_of(rows[:60])
    drafts.assign(label=drafts.label.map({"cold": "mild", "mild": "cold", "warm": "cold"})).to_csv(tmp_path / "d.csv")
    columns = {"encoding": None, "text": None, "label": None, "variants": [tmp_path / "d.csv"]}
    space = yaml.safe_load(starter(tmp_path / "rows.csv", tmp_path, positive=positive, **columns)[0])
    (values,) = space["experiments"]["adversarial"].values()
    assert values[-1] >= 0.05
    assert 3 * space["baseline"]["train_size"] < space["experiments"]["size"]["train_size"][-1] == size * 7 // 10


def test_new_rows_join_a_file_that_has_no_header_and_another_encoding(tmp_path):
    ROWS.assign(text="é " + ROWS.text).to_csv(tmp_path / "rows.csv", index=False, header=False, encoding="cp1252")
    table = labelled(nearpair.read_table(tmp_path / "rows.csv", header=False, encoding="cp1252"), "1", "2")
    nearpair.write_table(generated_table(table, [(("a café",), "warm")], "m"), tmp_path / "new.csv")
    frames = read_tables([tmp_path / "rows.csv", tmp_path / "new.csv"], encoding="cp1252", header=False)
    assert stack_tables(frames, "1", "2")[len(ROWS) :].to_numpy().tolist() == [
        ["a café", "warm", "generated", "model: m"]
    ]


@pytest.mark.parametrize("labels", [{"label": [["a"], ["a", "b"], []]}, {"a": [1, 1, 0], "b": [0, 1, 0]}])
def test_new_rows_have_several_labels_in_the_form_of_their_file(labels):
    frame = pd.DataFrame({"text": ["one", "two", "three"], **labels})
    new = generated_table(labelled(frame, "text", list(labels)), [(("four",), "b")], "m")
    assert labelled(stack_tables([frame, new], "text", list(labels)), "text", list(labels)).labels[-1] == ("b",)


def test_generated_rows_are_never_held_out(tmp_path):
    real, more = (made_up.table(rows, 0, seed=seed)[["text", "label"]] for seed, rows in enumerate([200, 40]))
    new = generated_table(labelled(real), [((text,), label) for text, label in more.to_numpy()], "m")
    parts = nearpair.split([real, new], validation=0.1)
    assert set(new["text"]) <= set(parts.train["text"]) and len(parts.test) == 40
    data = made_up.plan(tmp_path, [real, new], [], {"folds": 4}).data
    assert len(data.owned) == 240 and set(data.tests["test"]["text"].to_pylist()) == set(real["text"])
    with pytest.raises(nearpair.InputError, match="no fair test"):
        made_up.plan(tmp_path, new, [], {"folds": 4})
    nearpair.train(new, learner="maxent", out=tmp_path / "model")
    assert len(nearpair.predict(tmp_path / "model", real)) == 200
