"""The baseline of every fine-tuning benchmark: the Trainer of transformers, on a learner's settings and tokens."""

import tempfile

import numpy as np
import pyarrow as pa
import torch
from transformers import DataCollatorWithPadding, PrinterCallback, Trainer, TrainingArguments

from study.learners.transformer import Transformer, frozen, pretrained, runtime


def dataset(encoded: pa.Table) -> list[dict]:
    """An encoded table as the rows that Trainer reads."""
    return [{**row, "label": int(row["label"])} for row in encoded.to_pylist()]


def by_length(rows: list[dict]) -> list[dict]:
    """The order in which Trainer scores fastest."""
    return sorted(rows, key=lambda row: len(row["input_ids"]))


def stock_trainer(
    learner: Transformer, train: list[dict], *, seed: int = 0, at_best: bool = False, **arguments: object
) -> Trainer:
    """A Trainer with dynamic padding and fused AdamW, which logs, saves and reports nothing.

    Like the learner, it has a constant learning rate and clips no gradients. `at_best` groups training batches by
    length, and on a GPU pads them in another process. `arguments` go to `TrainingArguments`.
    """
    torch.manual_seed(seed)
    precision = runtime.fresh_accelerator(learner.precision).mixed_precision
    micro_batch = learner.micro_batch_size or learner.batch_size
    settings = {
        "output_dir": tempfile.gettempdir(),
        "per_device_train_batch_size": micro_batch,
        "per_device_eval_batch_size": micro_batch,
        "gradient_accumulation_steps": learner.batch_size // micro_batch,
        "num_train_epochs": learner.max_epochs,
        "learning_rate": learner.learning_rate,
        "weight_decay": learner.weight_decay,
        "lr_scheduler_type": "constant",
        "max_grad_norm": 0.0,
        "optim": "adamw_torch_fused",
        "train_sampling_strategy": "group_by_length" if at_best else "random",
        "bf16": precision == "bf16",
        "fp16": precision == "fp16",
        "use_cpu": not torch.cuda.is_available(),
        "dataloader_pin_memory": torch.cuda.is_available(),
        "dataloader_num_workers": int(at_best and torch.cuda.is_available()),
        "seed": seed,
        "report_to": "none",
        "save_strategy": "no",
        "logging_strategy": "no",
        "disable_tqdm": True,
    }
    model = pretrained.load_model(learner.model, learner.dropout)
    if learner.frozen_layers is not None:
        frozen.freeze(model, learner.frozen_layers)
    trainer = Trainer(
        model=model,
        args=TrainingArguments(**(settings | arguments)),
        train_dataset=train,
        data_collator=DataCollatorWithPadding(pretrained.load_tokenizer(learner.model)),
    )
    trainer.remove_callback(PrinterCallback)
    return trainer


def predict(trainer: Trainer, rows: list[dict]) -> np.ndarray:
    """The probability of the positive class for each row."""
    return torch.from_numpy(trainer.predict(rows).predictions).double().softmax(-1)[:, 1].numpy()
