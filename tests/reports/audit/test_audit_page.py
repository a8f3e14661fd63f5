import json
import re

import pandas as pd
import pytest

from study.curation.audit import audit
from study.pairs.nearness import Nearness
from study.reports.audit import pair_lists
from study.reports.audit.chart import chart
from study.reports.audit.page import write_audit
from tests.reports.browser import needs_chromium, watched_page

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
    address = write_audit(found, [], "nli.csv", tmp_path).as_uri()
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
        assert 1 <= len(re.findall(rb"/Type /Page\b", page.pdf())) <= 4
        assert (errors, requests) == ([], [address])


def test_a_capital_whose_mark_joins_it_in_lower_case_moves_no_mark():
    texts = [f"H\u0331ere is a film that is {word} and long" for word in ("good", "bad")]
    assert pair_lists.differences(*texts, Nearness()) == ([24, 28], [24, 27])
