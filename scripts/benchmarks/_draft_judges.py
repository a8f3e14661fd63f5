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
NEWS = {"good news": "positive", "bad news": "negative", "neither good nor bad news": "neutral"}


@cache
def _classifier(model: str, task: str = "text-classification"):
    from transformers import pipeline

    return pipeline(task, model, device="cpu")


@cache
def _language_model():
    from transformers import AutoModelForCausalLM, AutoTokenizer

    return AutoTokenizer.from_pretrained(FLUENCY_JUDGE), AutoModelForCausalLM.from_pretrained(FLUENCY_JUDGE)


def labels(name: str, rows: pd.DataFrame) -> np.ndarray:
    """Each row's class. Financial news is judged by which of three statements it entails most."""
    if name == "phrasebank":
        judge = _classifier(JUDGES[name], "zero-shot-classification")
        answers = judge(rows["text"].tolist(), list(NEWS), hypothesis_template="For investors, this is {}.")
        return np.array([NEWS[answer["labels"][0]] for answer in answers])
    answers = _classifier(JUDGES[name])(rows.filter(TEXTS).to_dict("records"))
    return np.array([answer["label"].lower() for answer in answers])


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
