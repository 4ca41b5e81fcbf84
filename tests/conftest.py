import os
import string
from importlib.resources import files
from pathlib import Path

import pytest
from hypothesis import settings

import sayso

settings.register_profile(
    "seeded", derandomize=True, max_examples=100, deadline=None, database=None
)
settings.load_profile("seeded")


@pytest.fixture(scope="session")
def trading_model_path(tmp_path_factory):
    """The bundled trading example, trained once with default settings.

    To skip that while working on something else, set SAYSO_TEST_MODEL to such a model's file.
    """
    if given := os.environ.get("SAYSO_TEST_MODEL"):
        return Path(given)
    path = tmp_path_factory.mktemp("trading") / "desk.sayso"
    sayso.train(files("sayso") / "examples/trading/domain.yaml").save(path)
    return path


@pytest.fixture(scope="session")
def trading_model(trading_model_path):
    return sayso.load(trading_model_path)


TINY_DOMAIN = """
types:
  fruit: {values: {APPLE: [apples], BANANA: [bananas], CHERRY: [cherries], MANGO: [mangoes]}}
intents:
  order:
    slots: {count: number, fruit: fruit}
    required: [count, fruit]
    risky: true
    templates: ["(order|send) {count} {fruit}"]
  ask:price:
    slots: {fruit: [fruit]}
    templates: ["price of {fruit} [and {fruit}]"]
  ask:hours:
    templates: ["opening (hours|times)"]
"""


@pytest.fixture(scope="session")
def tiny_domain(tmp_path_factory):
    path = tmp_path_factory.mktemp("tiny") / "domain.yaml"
    path.write_text(TINY_DOMAIN)
    return path


@pytest.fixture(scope="session")
def tiny_encoder(tmp_path_factory):
    """A folder with a two-layer BERT of random weights, which trains in seconds."""
    import torch
    from transformers import BertConfig, BertModel, BertTokenizer

    letters = [*string.ascii_lowercase, *string.digits]
    words = "order send price of and opening hours times apples bananas cherries mangoes"
    pieces = ["[PAD]", "[UNK]", "[CLS]", "[SEP]", "[MASK]", *letters, *words.split()]
    pieces += [f"##{letter}" for letter in letters]
    folder = tmp_path_factory.mktemp("encoder")
    BertTokenizer({piece: index for index, piece in enumerate(pieces)}).save_pretrained(folder)
    torch.manual_seed(0)
    sizes = {"hidden_size": 32, "intermediate_size": 64, "num_attention_heads": 2}
    config = BertConfig(vocab_size=len(pieces), num_hidden_layers=2, initializer_range=0.1, **sizes)
    BertModel(config).save_pretrained(folder)
    return folder
