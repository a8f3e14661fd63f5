"""Reading a chat model's reply, and checking the text in it."""

import pytest
from hypothesis import given
from hypothesis import strategies as st

from study import Nearness, Sample
from study.labelling.drafts.checks import Checks
from study.labelling.drafts.reading import edit_in, new_row_in, without_thinking
from study.labelling.drafts.requests import Fault, PassedOver

SOURCE = "The food was good and the staff were kind to us."
EDIT = "The food was cold and the staff were rude to us."
REJECTED = "The food was bad and the staff were kind to us."
CLASSES = ["negative", "positive"]
OPENINGS = ["", "Sure! Here it is:\n\n", f"<think>Maybe:\n{REJECTED}\nNo.</think>\n", f"{REJECTED}\nNo.\n</think>\n\n"]
OPENINGS += [
    f"Original: {SOURCE}\n",
    f"**Original text:** {REJECTED}\n",
    f"Original:\n{SOURCE}\n\nRevised:\n",
    "```text\n",
]
HEADINGS = ["", "Revised: ", "**Edited text:** ", "negative: ", "- ", "[negative] "]
TAILS = [
    "",
    " (neg)",
    " [negative]",
    " Label: negative",
    " -> negative",
    "\n```",
    "\n\nI changed two words.",
    "\nLabel: neg",
]


@given(*map(st.sampled_from, (OPENINGS, HEADINGS, ["", '"', "**"], TAILS)))
def test_the_edit_is_found_whatever_surrounds_it(opening, heading, quote, tail):
    assert edit_in(without_thinking(f"{opening}{heading}{quote}{EDIT}{quote}{tail}"), SOURCE, CLASSES) == EDIT


@pytest.mark.parametrize(
    "source",
    [
        '"It was good," he said of "Heat"',
        "Verdict: good (I think)",
        "Original cast: good",
        "- good at 10:30",
        "good\n\nline",
    ],
)
def test_what_the_source_has_itself_is_kept(source):
    edit = source.replace("good", "bad")
    assert edit_in(edit, source, CLASSES) == edit
    assert edit_in(f"Revised: {edit} (neg)", source, CLASSES).split() == edit.split()


@pytest.mark.parametrize("reply", [f"Original: {SOURCE}", f"Original: {REJECTED}", f"{SOURCE} (neg)\nHope this helps!"])
def test_a_quoted_original_is_no_edit(reply):
    with pytest.raises(PassedOver, match="not new"):
        edit_in(reply, SOURCE, CLASSES)


def test_thoughts_that_never_end_leave_nothing():
    assert without_thinking(f"<think>{REJECTED}") == ""


def test_a_new_row_is_found_with_both_its_texts():
    reply = 'Here is a new example:\n\npositive: "A dog runs." || An animal moves. (positive)\nMore?'
    assert new_row_in(reply, [("a", "b")], CLASSES) == ("A dog runs.", "An animal moves.")
    with pytest.raises(PassedOver, match="garbled"):
        new_row_in("A dog runs.", [("a", "b")], CLASSES)


@pytest.mark.parametrize(
    ("edit", "fault"),
    [
        (SOURCE.replace(".", "!"), Fault.NOT_NEW),
        (REJECTED, Fault.NOT_NEW),
        ("Nobody would want to eat at this place.", Fault.NOT_NEAR),
        (SOURCE.replace("good", "not not"), Fault.GARBLED),
        (SOURCE.replace("good", "a insult"), Fault.GARBLED),
        (SOURCE.replace("good", "(cold"), Fault.GARBLED),
        (SOURCE.replace("us.", "the"), Fault.GARBLED),
    ],
)
def test_only_fluent_near_and_new_edits_pass(edit, fault):
    checks = Checks([Sample(SOURCE, "positive"), Sample(REJECTED, "negative")], Nearness())
    checks.edit((SOURCE,), (EDIT,))
    for text, reason in ((edit, fault), (EDIT, Fault.NOT_NEW)):
        with pytest.raises(PassedOver) as raised:
            checks.edit((SOURCE,), (text,))
        assert raised.value.fault == reason


@pytest.mark.parametrize("row", [EDIT, f"{SOURCE} We had a table by the window, and stayed late."])
def test_a_new_row_may_not_repeat_one_that_the_model_saw(row):
    checks = Checks([Sample(SOURCE, "positive")], Nearness())
    checks.new_row([(SOURCE,)], ("We had a table by the window, and stayed late.",))
    with pytest.raises(PassedOver, match="not new"):
        checks.new_row([(SOURCE,)], (row,))
