"""Tiny real encoders with random weights, and a rule that they can learn."""

import random
import string

import pytest

from study.samples import Sample, to_table

WORDS = ["gene", "cell", "binds", "the", "of", "dose", "rat", "level", "marker", "rare", "unseen"]
SHAPE = {"hidden_size": 32, "num_hidden_layers": 3, "num_attention_heads": 4, "intermediate_size": 48}
QUIET = {"warmup_share": 0.2, "learning_rate_decay": "linear", "max_grad_norm": 0.5, "average_share": 0.5}


def _tokenizer(family):
    from transformers import BertTokenizer, DistilBertTokenizer, RobertaTokenizer

    if family.endswith("roberta"):
        tokens = ["<s>", "<pad>", "</s>", "<unk>", "<mask>", "Ġ", *string.ascii_letters, *"-<>/"]
        return RobertaTokenizer(vocab={token: index for index, token in enumerate(tokens)}, merges=[])
    tokens = ["[PAD]", "[UNK]", "[CLS]", "[SEP]", "[MASK]", *WORDS, *"-ab", *(f"w{n}" for n in range(100))]
    kind = BertTokenizer if family == "bert" else DistilBertTokenizer
    return kind(vocab={token: index for index, token in enumerate(tokens)})


@pytest.fixture(scope="session")
def tiny(tmp_path_factory):
    """Gives the folder of a `bert`, `roberta`, `xlm-roberta` or `distilbert` that reads 64 tokens."""
    import torch
    from transformers import AutoConfig, AutoModel

    torch.set_num_threads(1)
    root = tmp_path_factory.mktemp("models")
    extras = {
        "bert": {"max_position_embeddings": 64},
        "roberta": {"max_position_embeddings": 66, "type_vocab_size": 1},
        "xlm-roberta": {"max_position_embeddings": 66, "type_vocab_size": 1},
        "distilbert": {"max_position_embeddings": 64, "hidden_dim": 48},
    }
    for family, extra in extras.items():
        torch.manual_seed(0)
        tokenizer = _tokenizer(family)
        config = AutoConfig.for_model(family, vocab_size=len(tokenizer), initializer_range=0.1, **SHAPE, **extra)
        model = AutoModel.from_config(config)
        for weight in model.parameters():  # Biases start at zero, where leaving one out would go unseen.
            weight.data += 0.05 * torch.randn_like(weight)
        model.save_pretrained(root / family)
        tokenizer.save_pretrained(root / family)
    return lambda family="bert": str(root / family)


@pytest.fixture(scope="session")
def samples():
    """Gives a table whose positives, every other row, hold the word `gene`."""

    def make(count, seed=0, pairs=False, words=WORDS[1:8]):
        rng = random.Random(seed)

        def text(*more):
            chosen = [*rng.choices(words, k=rng.randint(1, 6)), *more]
            return " ".join(rng.sample(chosen, len(chosen)))

        firsts = [text("gene") if row % 2 else text() for row in range(count)]
        return to_table([Sample((t, text()) if pairs else (t,), bool(row % 2)) for row, t in enumerate(firsts)])

    return make


@pytest.fixture
def fit(tmp_path, samples):
    """Fits a learner; gives the result, an encoded test set and what `on_epoch` heard."""

    def run(learner, seed=0, count=22, pairs=False, objective="f1"):
        test = samples(12, 2, pairs, words=WORDS[5:])
        train, validation, test = (
            learner.encode(table, tmp_path) for table in (samples(count, 0, pairs), samples(16, 1, pairs), test)
        )
        heard = []
        fitted = learner.fit(train, validation, objective=objective, seed=seed, on_epoch=lambda *a: heard.append(a))
        return fitted, test, heard

    return run
