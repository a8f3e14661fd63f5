import json
import re
from pathlib import Path

import pandas as pd
import pytest

from study.curation.audit import audit
from study.pairs.nearness import Nearness
from study.reports.audit import pair_lists
from study.reports.audit.chart import chart
from study.reports.audit.page import write_audit
from study.reports.audit.terminal import file_names
from tests.reports.browser import needs_chromium, printed, watched_page

ODD = "</script><!-- İ 😀 (a+b)"


def family(name, *labels):
    premise = f"{name} one {name} two {name} three"
    return [(premise, f"{ODD} ends {name}-{place}", label) for place, label in enumerate(labels)]


ROWS = [row for number in range(45) for row in family(f"n{number}", "entailment", "contradiction")]
FRAME = pd.DataFrame(
    [*ROWS, *family("rare", "<i>neutral</i>", "entailment"), *family("twin", "entailment", "entailment")],
    columns=["premise", "hypothesis", "label"],
)


def test_marks_are_placed_as_javascript_counts():
    assert pair_lists.differences("İyi 😀 film, A b c", "İyi 😀 çok film, a", Nearness()) == ([15, 18], [7, 10])


@pytest.mark.parametrize("limit", ["study.reports.audit.pair_lists._PAIRS", "study.curation.audit._LISTED_PAIRS"])
def test_no_pair_of_labels_is_lost_to_a_limit(monkeypatch, limit):
    monkeypatch.setattr(limit, 6)
    data = json.loads(pair_lists.near_list(audit(FRAME, epsilon=0.1)).data)
    held = [sorted(data["labels"][data["rows"][0][str(row)][0]] for row in pair[:2]) for pair in data["pairs"]]
    assert len(held) <= 8 and ["<i>neutral</i>", "entailment"] in held and ["entailment", "entailment"] in held


def test_a_curve_is_drawn_where_its_axes_say():
    curves = pd.DataFrame({"epsilon": [0.1, 0.25], "source": "a", "target": "b", "rate": [0.15, 0.3]})
    drawn = chart(curves, 0.25)
    (first, last), across, up = drawn["lines"][0]["points"], dict(drawn["across"]), dict(drawn["up"])
    assert (across[first[0]], first[1], across[last[0]], up[last[1]], up[100]) == ("0.1", 50, "0.25", "30%", "0%")


@needs_chromium
def test_the_page_filters_and_pages_by_keyboard_fits_a_phone_and_prints_short(tmp_path):
    found = audit(FRAME, epsilon=0.1, against=FRAME.iloc[[0, 1]])
    address = write_audit(found, [], ("nli.csv", "<held>.csv"), tmp_path).as_uri()
    with watched_page() as (page, errors, requests):
        page.set_viewport_size({"width": 390, "height": 800})
        page.goto(address)
        assert "2 of 2 (100.0%). Word for word: 2." in page.locator("#summary li").first.inner_text()
        assert (page.locator("#against .pair").count(), page.locator("#against mark").count()) == (2, 0)
        assert page.evaluate("document.documentElement.scrollWidth") == 390

        pairs = page.locator("#pairs")
        status = pairs.get_by_role("status")
        pairs.get_by_role("button", name="Next").press("Enter")
        assert status.inner_text() == "Pairs 11 to 20 of 47."
        for key in ("Enter", "Tab", "ArrowUp", "ArrowUp"):
            page.keyboard.press(key)
        assert status.inner_text() == "Pairs 41 to 47 of 47."
        page.locator(".rates tr", has_text=re.compile("^entailment<i>neutral")).get_by_role("link").press("Enter")
        assert status.inner_text() == "Pairs 1 to 1 of 1."
        assert pairs.locator(".pair .legend").all_inner_texts() == [
            "row 92 · label entailment",
            "row 91 · label <i>neutral</i> · 1 edit",
        ]
        assert pairs.locator(".column").all_inner_texts() == ["premise", "hypothesis"] * 2
        assert pairs.locator(".words").all_inner_texts()[:2] == FRAME.iloc[91, :2].tolist()
        assert pairs.locator("mark").all_inner_texts() == ["rare-1", "rare-0"]

        pairs.get_by_label("The other label").press("Home")
        pairs.get_by_label("Search the texts").fill("(A+B) ends n4")
        assert (status.inner_text(), pairs.locator(".found").first.inner_text()) == (
            "Pairs 1 to 6 of 6.",
            "(a+b) ends ",
        )
        pairs.get_by_label("Search the texts").fill("")
        assert 1 <= len(printed(page)) <= 5
        assert (errors, requests) == ([], [address])

        assert "against the test set <held>.csv" in page.inner_text("h1")
        pairs.get_by_label("One label").select_option(label="contradiction")
        pairs.get_by_role("button", name="Next").click()
        page.reload()
        assert status.inner_text() == "Pairs 11 to 20 of 45."
        page.locator("td.rows").get_by_role("link", name="4", exact=True).click()
        assert pairs.locator(".pair .legend").first.inner_text() == "row 4 · label contradiction"
        pairs.get_by_label("Row").fill("91")
        assert [line.split(" ·")[0] for line in pairs.locator(".pair .legend").all_inner_texts()] == [
            "row 91",
            "row 92",
        ]
        page.locator("td[data-name=cluster]").get_by_role("link", name="3", exact=True).click()
        assert [line.split(" ·")[0] for line in pairs.locator(".pair .legend").all_inner_texts()] == ["row 5", "row 6"]
        page.go_back()
        assert pairs.get_by_label("Row").input_value() == "91"
        page.get_by_label("Test row", exact=True).fill("2")
        assert page.locator("#against .pair .legend").last.inner_text().startswith("test row 2 ")
        assert errors == []


@needs_chromium
def test_print_has_every_marked_word_and_the_filter(tmp_path):
    def review(name, ending):
        return " ".join(f"{name}w{place}" + (ending if place % 25 == 0 else "") for place in range(301))

    rows = [(review(name, ending), ending) for name in "abcdefg" for ending in ("good", "bad")]
    found = audit(pd.DataFrame(rows, columns=["text", "label"]))
    with watched_page() as (page, _, _):
        page.goto(write_audit(found, [], ("reviews.csv", ""), tmp_path).as_uri())
        page.get_by_label("One label").select_option(label="bad")
        marked = page.locator("mark").all_inner_texts()
        for width in (390, 740, 1400):
            page.set_viewport_size({"width": width, "height": 800})
            text = " ".join(printed(page))
            assert len(marked) == 7 * 2 * 13 and set(marked) <= set(text.split())
            assert "Pairs 1 to 7 of 7. One label: “bad”." in text and text.endswith("The first data row is row 1.")


def test_the_rows_that_the_tables_name_keep_a_pair_past_the_limit(monkeypatch):
    monkeypatch.setattr(pair_lists, "_PAIRS", 6)
    held = pair_lists.near_list(audit(FRAME, epsilon=0.1), linked=[3, 40])
    assert {3, 40} <= held.rows and held.held == 6


def test_files_of_one_name_are_told_apart():
    assert file_names(Path("data/a/dev.tsv"), Path("data/b/dev.tsv")) == ("a/dev.tsv", "b/dev.tsv")
    assert file_names(Path("data/train.csv"), Path("held/test.csv")) == ("train.csv", "test.csv")


def test_a_capital_whose_mark_joins_it_in_lower_case_moves_no_mark():
    texts = [f"H\u0331ere is a film that is {word} and long" for word in ("good", "bad")]
    assert pair_lists.differences(*texts, Nearness()) == ([24, 28], [24, 27])
