import os
import re
import string
from importlib.resources import files
from pathlib import Path

import numpy as np
import pytest
from filelock import FileLock
from hypothesis import settings

import sayso

settings.register_profile(
    "seeded", derandomize=True, max_examples=100, deadline=None, database=None
)
settings.load_profile("seeded")


@pytest.fixture(scope="session")
def trading_model_path(tmp_path_factory, worker_id):
    """The bundled trading example, trained once with default settings.

    To skip that while working on something else, set SAYSO_TEST_MODEL to such a model's file.
    """
    if given := os.environ.get("SAYSO_TEST_MODEL"):
        return Path(given)
    own = tmp_path_factory.getbasetemp()
    path = (own if worker_id == "master" else own.parent) / "desk.sayso"  # workers share the run's
    with FileLock(path.with_suffix(".lock")):
        if not path.exists():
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


@pytest.fixture(scope="session")
def scripted_model(tmp_path_factory):
    """Makes a model of a domain whose network is a script, so no test depends on what one learnt.

    Each line of the script is `intent | text with its [slots](marked)`, and perhaps `| confidence`.
    Other text is rejected, unless it is the domain's own wording, or `guess(document)` reads it.
    """
    from sayso.runtime.calibration import Calibration
    from sayso.runtime.encodings.base import Scores
    from sayso.runtime.encodings.letters import LetterEncoding
    from sayso.runtime.manifest import Manifest
    from sayso.runtime.parser import Parser
    from sayso.runtime.preprocessor import Preprocessor
    from sayso.runtime.request_lists import RequestLists
    from sayso.sources import read_domain
    from sayso.text.document import word_spans
    from sayso.text.examples import Example, Segment, join_segments
    from sayso.training.wording import learn_wording

    def make(domain_file, script="", guess=lambda document: None):
        path = tmp_path_factory.mktemp("scripted") / "domain.yaml"
        path.write_text(domain_file, "utf-8")
        domain, lines = read_domain(path), {}
        schema, intents = domain.schema, list(domain.schema.intents)
        for line in script.strip().splitlines():
            intent, marked, *confidence = map(str.strip, line.split("|"))
            parts = re.findall(r"([^\[]+)|\[(.*?)]\((.*?)\)", marked)
            text, spans = join_segments(Segment(a + b, name or None) for a, b, name in parts)
            spans = word_spans(Example(text, intent, spans), sayso.Sentence(text))
            lines[text] = intent, spans, float(*confidence or [0.97])

        class Scripted(Parser):
            def score_many(self, documents):
                return list(map(self._scripted, documents))

            def _scripted(self, document):
                line = lines.get(document.sentence.text) or guess(document)
                intent, spans, confidence = line or (intents[0], [], 0.5)
                tags = np.full((len(document.words), 1 + 2 * len(schema.slot_names)), -30.0)
                tags[range(len(tags)), self._decoder.tags(spans, len(tags))] = 0
                rest = (1 - confidence) / max(1, len(intents) - 1)
                logits = np.log([confidence if name == intent else rest for name in intents])
                return Scores(logits, np.array([-20.0 if line else 20.0, -20.0]), tags)

        wording, book = learn_wording(domain, Preprocessor(schema, frozenset(), lambda _: True))
        manifest = Manifest("scripted", "letters", schema, wording, book, Calibration())
        model = object.__new__(sayso.Model)
        model.parser = Scripted(manifest, LetterEncoding(schema, {}), None)
        model._request_lists = RequestLists(model.parser)
        return model

    return make
