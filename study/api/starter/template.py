"""The commented YAML that `study init` writes."""

import json
import re
from collections.abc import Mapping, Sequence
from typing import Any

from study.axes.base import Axis
from study.axes.proposal import SEEDS, Proposal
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

# Every value below can be reached with every one of those seeds.
experiments:
{experiments}

learner: {{kind: embedding}}
profiles:
  quick:    # The default: a frozen encoder's embeddings and TF-IDF, under a linear head.
    learner: {{kind: embedding}}
  maxent:   # --profile maxent: a linear model on words, which needs no download.
    learner: {{kind: maxent, words: {words}{shared}}}
  tiny:     # --profile tiny: a two-layer BERT, fine-tuned on a CPU. It reads the first 128 tokens of a text.
    learner: {{kind: transformer, model: google/bert_uncased_L-2_H-128_A-2, learning_rate: 3.0e-4, max_length: 128,
              {fine_tuning}}}
  frozen:   # --profile frozen: MiniLM with only its last layer trained. The others run once for each text.
    learner: {{kind: transformer, model: sentence-transformers/all-MiniLM-L6-v2, frozen_layers: 5,
              learning_rate: 5.0e-4, max_length: 256,
              {fine_tuning}}}
  full:     # --profile full: BERT-base, for a GPU.
    learner: {{kind: transformer, model: google-bert/bert-base-cased, learning_rate: 2.0e-5,
              {fine_tuning}}}
"""
# The last five lower the noise from run to run.
_FINE_TUNING = """batch_size: 16, max_epochs: 10, warmup_share: 0.1, learning_rate_decay: linear,
              max_grad_norm: 1, average_share: 0.75, shuffle_by: content"""
_HOLDING_OUT = {"validation": "validation: validation.csv", "test": "test: {news: news.csv, forums: forums.csv}"}
_PLAIN = re.compile(r"(?!(?:null|true|false|yes|no|on|off)$)[a-z][\w-]*", re.IGNORECASE | re.ASCII)


def space_text(task: Mapping[str, Any], axes: Sequence[Axis], proposal: Proposal, objective: str, words: Words) -> str:
    """Write out a proposal, for a task whose paths start from the folder of the YAML."""
    settings = [f"{name}: {json.dumps(value, ensure_ascii=False)}" for name, value in task.items()]
    comments = [line for part, line in _HOLDING_OUT.items() if part not in task]
    if comments:
        comments.insert(0, "Parts of the training file are held out for validation and testing, unless you name files:")
    declared = _block({axis.name: axis.model_dump() for axis in axes})
    return _TEMPLATE.format(
        subject="one label against the rest" if "positive" in task else "all classes at once",
        task=_indented(settings, [*comments, *proposal.task_comments]),
        axes=f"\naxes:   # Each runs from 0 to 1.\n{_indented(declared)}\n" if axes else "",
        objective=objective,
        baseline=_inline(proposal.baseline),
        seeds=SEEDS,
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
