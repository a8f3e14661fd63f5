"""What the `train` and `score` benchmarks share: their options, their abstracts and their result."""

import argparse
import gzip
import json
import os
import random
import sys
import time
from pathlib import Path
from typing import Any

import pyarrow as pa
import torch

from benchmarks import harness
from study.errors import StudyError
from study.learners.transformer import Transformer, pretrained, runtime
from study.samples import Sample, to_table

_SMALL_WIDTH = 256


def options(description: str | None) -> argparse.Namespace:
    """Parse the command line, and set the device and the threads of this process."""
    parser = harness.parser(description)
    parser.add_argument("--model", default=Transformer().model, help="an encoder's name or folder")
    parser.add_argument("--device", choices=("cpu", "cuda"), default="cpu")
    parser.add_argument("--threads", type=int, default=torch.get_num_threads(), help="for both sides")
    parser.add_argument("--batch-size", type=int, help="default: 16, or 8 for a large model on a CPU")
    parser.add_argument("--batches", type=int, help="in a round; by default, few for a large model on a CPU")
    parser.add_argument("--rounds", type=int, help="default: 3, or 1 for a large model on a CPU")
    chosen = parser.parse_args()
    if chosen.device == "cpu":
        os.environ["CUDA_VISIBLE_DEVICES"] = ""
    elif not torch.cuda.is_available():
        parser.error("--device cuda needs a GPU, and torch finds none")
    torch.set_num_threads(chosen.threads)
    try:
        chosen.config = pretrained.load_model(chosen.model).config
    except StudyError as error:
        parser.error(str(error))
    chosen.slow = chosen.device == "cpu" and chosen.config.hidden_size > _SMALL_WIDTH
    chosen.batch_size = chosen.batch_size or (8 if chosen.slow else 16)
    chosen.rounds = chosen.rounds or (1 if chosen.slow else 3)
    return chosen


def abstracts(data: Path, count: int) -> pa.Table:
    """A fixed random draw of PubMed abstracts of any length. Their labels alternate, since speed ignores them."""
    texts = []
    for path in sorted(data.glob("pubmed/*.jsonl.gz")):
        with gzip.open(path, "rt", encoding="utf-8") as lines:
            texts += [json.loads(line)["abstract"] for line in lines]
    if len(texts) < count:
        print(f"Needs {count} abstracts in {data}/pubmed/*.jsonl.gz, found {len(texts)}. Set --data.", file=sys.stderr)
        sys.exit(2)
    drawn = random.Random(0).sample(texts, count)
    return to_table([Sample((text,), row % 2 == 0) for row, text in enumerate(drawn)])


def result(chosen: argparse.Namespace, encoded: pa.Table, seconds: dict[str, float], passes: int) -> dict[str, Any]:
    """Rates and ratios. `passes` counts the matrix products for each one of the forward pass."""
    rates = {name: len(encoded) / spent for name, spent in seconds.items()}
    achieved, peak = passes * _forward_flops(chosen.config, encoded) / seconds["ours"], _matmul_rate()
    return {
        "ratio": round(rates["ours"] / rates["baseline"], 2),
        **{name: round(rate, 2) for name, rate in rates.items()},
        "ratio_to_best": round(rates["ours"] / max(rates["baseline"], rates["trainer_best"]), 2),
        "unit": "abstracts/s",
        "matmul_gflops": round(peak / 1e9, 1),
        "matmul_share": round(achieved / peak, 2),
        "abstracts": len(encoded),
        **{name: getattr(chosen, name) for name in ("model", "device", "threads", "batch_size", "rounds")},
    }


def _forward_flops(config: Any, encoded: pa.Table) -> float:
    """The products that the tuned pass makes: none on padding, and none counted for the last layer."""
    lengths = encoded["input_ids"].combine_chunks().value_lengths().to_numpy()
    width, inner = config.hidden_size, getattr(config, "intermediate_size", 4 * config.hidden_size)
    layer = (4 * width + 2 * inner) * width * lengths.sum() + 2 * width * (lengths**2).sum()
    return 2.0 * float(layer) * (config.num_hidden_layers - 1)


def _matmul_rate() -> float:
    """The best rate of a large square product, in the precision and on the device of the benchmark."""
    accelerator = runtime.fresh_accelerator("auto")
    dtype = {"no": torch.float32, "bf16": torch.bfloat16, "fp16": torch.float16}[accelerator.mixed_precision]
    size = 1536 if accelerator.device.type == "cpu" else 8192
    matrix, times = torch.randn(size, size, dtype=dtype, device=accelerator.device), []
    for _ in range(10):
        start = time.perf_counter()
        (matrix @ matrix)[0, 0].item()
        times.append(time.perf_counter() - start)
    return 2 * size**3 / min(times)
