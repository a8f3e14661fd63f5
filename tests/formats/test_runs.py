import pytest

from study.analysis.findings import analyse
from study.analysis.results import Results
from study.errors import InputError
from study.formats.runs import read_runs
from study.reports.study.sheets import COLUMNS


@pytest.fixture
def read(tmp_path):
    def run(*lines, axis="rate", metrics=("f1",), **options):
        (tmp_path / "runs.csv").write_text("\n".join(lines), encoding="utf-8")
        return Results.of_file(read_runs(tmp_path / "runs.csv", axis, metrics, reserved=COLUMNS, **options))

    return run


def means(results):
    return {cell.value: cell.mean for cell in analyse(results).curves[0].cells[results.objective]}


@pytest.mark.parametrize(
    ("lines", "expected", "full_score"),
    [
        (["rate,f1", "0,.5", "1e-1,0.625"], {0: 0.5, 0.1: 0.625}, 1),
        (["rate,f1", "0.3,0.5", "0.30000000000000004,0.75"], {0.3: 0.625}, 1),
        (["Rate;F1", "0;0,5", "0,1;0,625"], {0: 0.5, 0.1: 0.625}, 1),
        (["rate;f1", "2.000;51,693", "10.000;62,500"], {2000: 51.693, 10000: 62.5}, 100),
        (["rate;f1", "2,000;51.693", "10 000;62.500"], {2000: 51.693, 10000: 62.5}, 100),
        (["rate,f1", "0,0.5%", "10 %,62.5 %"], {0: 0.5, 0.1: 62.5}, 100),
        (["rate,f1", "0,−0.25", "0.1,NA"], {0: -0.25, 0.1: None}, 1),
    ],
)
def test_numbers_as_people_type_them(read, lines, expected, full_score):
    results = read(*lines)
    assert (means(results), results.full_score) == (expected, full_score)


@pytest.mark.parametrize(
    ("lines", "options", "message"),
    [
        (["rate,f1", "0,0.5", "0.1,high"], {}, "row 2 has 'high' in column 'f1', which is not a number"),
        (["rate,f1", "0,0.5", "0.1,inf"], {}, "row 2 has 'inf'"),
        (["rate,f1", "0,0.5", "1e999,0.5"], {}, "row 2 has '1e999'"),
        (["rate,f1", "0,50", "0.1,250"], {}, "row 2 has '250'.*at most 100"),
        (["rate,f1", "0,0.5", "0,0.6", "0.1,62"], {}, "row 3 has '62'.*fractions"),
        (["rate;f1", "0;0.5", "0;0.6", "1;0,7"], {}, "row 3 has '0,7'.*another decimal mark"),
        (["rate;f1", "2,000;50", "4,000;60"], {}, "row 1 has '2,000'.*decimals or thousands"),
        (["rate,f1", "10%,0.5", "20,0.6"], {}, "row 2 has '20'.*percent sign"),
        (["rate,f1", "0,0.5", ",0.6"], {}, "row 2 has nothing in column 'rate'"),
        (["rate,f1", "0,", "1,"], {}, "has no scores"),
        (["rate,f1,s", "0,0.5,1", "0,0.6,2", "0.0,0.7,1.0"], {"seed": "s"}, "rows 1 and 3 both have seed 1"),
        (["rate,f1,arm", "0,0.5,a", "0,0.6,A"], {"by": ["arm"]}, "row 2 has 'A'.*spells differently"),
        (["rate,f1,arm", "0,0.5,a", "0,0.6,ａ."], {"by": ["arm"]}, "row 2 has 'ａ.'.*spells differently"),
        (["rate,f1,arm", "0,0.5,random"], {"by": ["arm"], "baseline": "randm"}, "Did you mean 'random'"),
        (["rate,f1", "0,0.5"], {"baseline": "random"}, "Add --by"),
        (["rate,f1", "0,0.5"], {"by": ["rate"]}, "named twice"),
        (["rate,f1,metric", "0,0.5,a"], {"by": ["metric"]}, "Rename it"),
        (["rate,f1,ap", "0,0.5,60"], {"metrics": ["f1", "ap"]}, "'ap' is in percent and 'f1' in fractions"),
        (["rate,f1", *(f"{rate},0.5" for rate in range(51))], {}, "51 values, and the limit is 50"),
        (["rate,f1", *["0,0.5"] * 1001], {}, "1,001 runs, and the limit is 1,000"),
    ],
)
def test_a_doubtful_file_is_refused_with_its_row_and_value(read, lines, options, message):
    with pytest.raises(InputError, match=message):
        read(*lines, **options)


def test_a_failure_that_was_made_good_counts_as_finished(read):
    results = read("rate,f1,seed", "0,,1", "0,0.5,1", "0,,2", seed="seed")
    cell = analyse(results).curves[0].cells["f1"][0]
    assert (cell.n, cell.failed) == (1, 1)


def test_a_score_may_be_called_value_as_in_optunas_export(read):
    assert means(read("params_rate,value", "0,0.5", "0.3,0.6", axis="params_rate", metrics=["value"])) == {
        0: 0.5,
        0.3: 0.6,
    }


def test_a_safe_range_in_percent_tolerates_two_points(read):
    rows = [
        f"{rate},{80 - 10 * rate + wobble * (1 + rate)}" for rate in (0, 0.1, 0.3, 0.6) for wobble in (-0.1, 0, 0.1)
    ]
    edge = analyse(read("rate,f1", *rows)).curves[0].effects["f1"].window.high
    assert 0.15 < edge.best <= 0.2 <= edge.max < 0.25
