import pandas as pd
import pytest

from study.api.starter import starter


@pytest.mark.parametrize("words", [128, 129])
def test_texts_that_the_quick_profile_would_cut_get_a_notice(tmp_path, words):
    texts = [" ".join(f"w{row}x{place}" for place in range(words if row < 7 else 9)) for row in range(60)]
    pd.DataFrame({"text": texts, "label": ["a", "b"] * 30}).to_csv(tmp_path / "rows.csv", index=False)
    columns = dict.fromkeys(["text", "label", "pair_id", "encoding"])
    space, notices = starter(tmp_path / "rows.csv", tmp_path, positive="a", **columns)
    assert "max_length: 128}" in space
    assert any("at least 7 of the 60 are longer" in notice for notice in notices) is (words > 128)
