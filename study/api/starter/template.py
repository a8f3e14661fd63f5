"""The commented YAML that `study init` writes."""

import json
import re
from collections.abc import Mapping, Sequence
from typing import Any

from study.axes.base import Axis
from study.axes.proposal import FINE_TUNING_SEEDS, Proposal
from study.pairs.words import Words

_TEMPLATE = """\
# A Nearpair study of {subject}. Check it with `study launch THIS_FILE --dry-run`.
task:
  kind: table
{task}
{axes}
objective: {objective}   # The score with its decision rule tuned, on rows other than the test set's.
baseline: {baseline}
seeds: {seeds}
near: {{words: {words}}}
{near_pairs}
# The data can give every value below. Each is also set against all your rows as they are.
experiments:
{experiments}

learner: {{kind: embedding}}
profiles:
  quick:    # The default: a frozen encoder's embeddings and TF-IDF, under a linear head.
    learner: {{kind: embedding}}
  maxent:   # --profile maxent: a linear model on words, which needs no download.
    learner: {{kind: maxent, words: {words}{shared}}}
  tiny:     # --profile tiny: a two-layer BERT, fine-tuned on a CPU. It reads the first 128 tokens of a text.
{few_fits}
    learner: {{kind: transformer, model: google/bert_uncased_L-2_H-128_A-2, learning_rate: 3.0e-4, max_length: 128,
              {fine_tuning}}}
  frozen:   # --profile frozen: MiniLM with only its last layer trained. The others run once for each text.
{few_fits}
    learner: {{kind: transformer, model: sentence-transformers/all-MiniLM-L6-v2, frozen_layers: 5,
              learning_rate: 5.0e-4, max_length: 256,
              {fine_tuning}}}
  full:     # --profile full: BERT-base, for a GPU.
{few_fits}
    learner: {{kind: transformer, model: google-bert/bert-base-cased, learning_rate: 2.0e-5,
              {fine_tuning}}}
"""
# The last five lower the noise from run to run.
_FINE_TUNING = """batch_size: 16, max_epochs: 10, warmup_share: 0.1, learning_rate_decay: linear,
              max_grad_norm: 1, average_share: 0.75, shuffle_by: content"""
_REMARKS = {
    "folds": "Cross-validate. To test on files, put in its place: test: {news: news.csv, forums: forums.csv}",
    "test_folds": "With this many rows, scoring some of the folds is enough.",
    "validation_share": "Rows are held out for validation only where the learner needs them.",
}
_PLAIN = re.compile(r"(?!(?:null|true|false|yes|no|on|off)$)[a-z][\w-]*", re.IGNORECASE | re.ASCII)


def space_text(
    task: Mapping[str, Any], axes: Sequence[Axis], proposal: Proposal, objective: str, words: Words, seeds: int
) -> str:
    """Write out a proposal, for a task whose paths start from the folder of the YAML."""
    settings = [f"{name}: {json.dumps(value, ensure_ascii=False)}" for name, value in task.items()]
    settings = [
        f"{line}   # {_REMARKS[name]}" if name in _REMARKS else line for name, line in zip(task, settings, strict=True)
    ]
    few_fits = [
        f"    seeds: {min(seeds, FINE_TUNING_SEEDS)}",
        *(["    task: {test_folds: 1}"] if "folds" in task else []),
    ]
    declared = _block({axis.name: axis.model_dump() for axis in axes})
    return _TEMPLATE.format(
        subject="one label against the rest" if "positive" in task else "all classes at once",
        task=_indented(settings, proposal.task_comments),
        axes=f"\naxes:   # Each runs from 0 to 1.\n{_indented(declared)}\n" if axes else "",
        objective=objective,
        baseline=_inline(proposal.baseline),
        seeds=seeds,
        near_pairs="keep_near_pairs: true\n" if proposal.keep_near_pairs else "",
        few_fits="\n".join(few_fits),
        words=words,
        experiments=_indented(_block(proposal.experiments), proposal.experiment_comments),
        shared=", shared_words: true" if len(task["text"]) == 2 else "",
        fine_tuning=_FINE_TUNING,
    )


def _block(entries: Mapping[str, Any]) -> list[str]:
    return [f"{_inline(name)}: {_inline(value)}" for name, value in entries.items()]


def _indented(lines: Sequence[str], comments: Sequence[str] = ()) -> str:
    return "\n".join([*(f"  {line}" for line in lines), *(f"  # {comment}" for comment in comments)])


def _inline(value: Any) -> str:
    """Write a value on one line. A user's name is quoted unless it is a plain word."""
    if isinstance(value, Mapping):
        return f"{{{', '.join(_block(value))}}}"
    if isinstance(value, list):
        return f"[{', '.join(map(_inline, value))}]"
    if isinstance(value, str):
        return value if _PLAIN.fullmatch(value) else json.dumps(value, ensure_ascii=False)
    return f"{value:.10g}"
