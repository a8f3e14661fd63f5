import pandas as pd

from study.analysis.findings import analyse
from study.reports.study.context import published_table, trouble_table, window_table
from study.reports.study.tables import score_tables
from tests.analysis.studies import imdb_like, kdao_like, results_of, runs_of


def texts(rows):
    return [[entry.text for entry in row] for row in rows]


def test_a_table_by_eye():
    (table,) = score_tables(analyse(results_of(runs_of([[0.5, 0.7], [0.6, 0.81]], [0, 0.3]))))
    assert table.header == ["h-adversarial rate", "F1"]
    assert texts(table.groups[0]) == [["0", "55.0 (5.0)"], ["0.3", "75.5 (5.5)"]]
    assert table.groups[0][1][1].marks == "**"


def test_each_model_has_a_table_with_test_sets_down_and_sizes_across():
    results = imdb_like()
    tables = score_tables(analyse(results))
    assert [table.title for table in tables] == [
        f"Accuracy by h-adversarial rate ({name})" for name in ("bert", "roberta")
    ]
    assert tables[1].header == ["Test set", "h-adversarial rate", "training size 500", "training size 2,000"]
    assert [group[0][0].text for group in tables[1].groups] == ["Amazon", "Contrast", "SemEval", "Yelp"]
    runs = results.runs.query("model == 'roberta' and test_set == 'Yelp' and train_size == 2000 and value == 0.1")
    assert tables[1].groups[3][1][3].text == f"{100 * runs.accuracy.mean():.1f} ({100 * runs.accuracy.sem():.1f})"


def test_keys_with_too_many_values_go_down():
    runs = pd.concat([runs_of([[0.5, 0.6]], [0, 0.3], corpus=f"c{number}") for number in range(7)])
    (table,) = score_tables(analyse(results_of(runs, keys=["corpus"])))
    assert (table.header, len(table.groups)) == (["Corpus", "h-adversarial rate", "F1"], 7)


def test_arms_at_one_size_are_not_titled_by_size():
    titles = [table.title for table in score_tables(analyse(kdao_like()))]
    assert titles[-2:] == ["F1 by training size (experiment size)", "F1 by arm (experiment sampling)"]


def test_published_values_stand_beside_ours_and_are_marked_where_they_differ():
    findings = analyse(kdao_like())
    table, ours = published_table(findings), findings.curves[0].cells["f1"][1]
    assert texts(table.groups[0]) == [
        ["h-adversarial rate", "F1", "0.1", f"{100 * ours.mean:.1f} ({100 * ours.se:.1f})", "62.9 (1.3)"]
    ]
    assert "≠" in table.groups[0][0][-1].marks
    assert "a larger model" in table.note


def test_published_values_that_were_not_run_go_last():
    (run,) = kdao_like().published
    table = published_table(analyse(kdao_like(published=[run | {"value": 0.05}, run])))
    assert [(row[2], row[3] == "–") for row in texts(table.groups[0])] == [("0.1", False), ("0.05", True)]
    assert "– No run here." in table.note


def test_every_run_that_went_wrong_is_listed():
    assert [row[1:] for row in texts(trouble_table(analyse(kdao_like())).groups[0])] == [
        ["0.3", "failed", "seed 0"],
        ["0.9", "not yet run", "seed 0"],
        ["0.9", "collapsed", "seed 0"],
    ]


def test_a_harm_has_its_safe_range_named_and_no_effect_has_its_bounds():
    findings = analyse(kdao_like())
    gain, harm, none = texts(window_table(findings).groups[0][:3])
    missed = findings.curves[2].effects["f1"].missed
    assert gain[2].startswith("window from 0.12 [") and harm[2].startswith("safe up to 0.39;")
    assert none[3] == f"within {-100 * missed.loss:.1f} to {100 * missed.gain:.1f}"
    (untested,) = window_table(analyse(results_of(runs_of([[0.5, 0.7]], [0, 0.3])))).groups[0]
    assert [entry.text[:14] for entry in untested] == ["h-adversarial ", "not tested", "one run at eac"]
