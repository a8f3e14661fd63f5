"""Models that had no part in drafting, and judge the drafts. What they say is model-labelled."""

from functools import cache

import numpy as np
import pandas as pd

from benchmarks._corpora import TEXTS

JUDGES = {
    "cebab": "distilbert/distilbert-base-uncased-finetuned-sst-2-english",
    "phrasebank": "facebook/bart-large-mnli",
    "snli": "cross-encoder/nli-MiniLM2-L6-H768",
}
FLUENCY_JUDGE = "distilbert/distilgpt2"
MOST_ADDED_LOSS = 1.0
"""A fluent draft surprises that model by at most this much more than its source does, in nats a token."""
NEWS = {"entailment": "positive", "contradiction": "negative", "neutral": "neutral"}


@cache
def _classifier(model: str):
    from transformers import pipeline

    return pipeline("text-classification", model, device="cpu")


@cache
def _language_model():
    from transformers import AutoModelForCausalLM, AutoTokenizer

    return AutoTokenizer.from_pretrained(FLUENCY_JUDGE), AutoModelForCausalLM.from_pretrained(FLUENCY_JUDGE)


def labels(name: str, rows: pd.DataFrame) -> np.ndarray:
    """Each row's class. Financial news is judged by whether it entails that it is good news."""
    if name == "phrasebank":
        rows = rows.assign(text_pair="This is good news for the company.")
    answers = _classifier(JUDGES[name])(rows.filter(TEXTS).to_dict("records"))
    found = [answer["label"].lower() for answer in answers]
    return np.array([NEWS[label] for label in found] if name == "phrasebank" else found)


def are_fluent(sources: pd.DataFrame, edits: pd.DataFrame) -> np.ndarray:
    """Of a pair, the second text is judged."""
    before, after = (np.array(list(map(_loss, rows.filter(TEXTS).iloc[:, -1]))) for rows in (sources, edits))
    return after - before <= MOST_ADDED_LOSS


@cache
def _loss(text: str) -> float:
    import torch

    tokenizer, model = _language_model()
    tokens = tokenizer(tokenizer.bos_token + text, return_tensors="pt")["input_ids"]
    with torch.inference_mode():
        return float(model(tokens, labels=tokens).loss)
