"""Building a responder: the frozen encoder, each pair's embedding, and the paper's generator."""

import os
from collections import Counter
from collections.abc import Sequence
from pathlib import Path
from random import Random

import msgspec
import numpy as np
import torch

from sayso.errors import Location
from sayso.files import FilePath
from sayso.languages import load_language
from sayso.networks.base import Network
from sayso.networks.config import TrainConfig
from sayso.networks.encoder import Encoder
from sayso.networks.papers.responder import MOST_ANSWER_WORDS, AnswerGenerator, Exchange
from sayso.networks.papers.word_vectors import WordVectors
from sayso.networks.pretrained import MULTILINGUAL_ENCODER, load_encoder
from sayso.responder.answer_types import Classifier, Prediction
from sayso.responder.calibration import Calibration
from sayso.responder.embedding import ENCODER, Embedder
from sayso.responder.generator import ANSWER_WORDS, END, GRAPH, generator_inputs
from sayso.responder.pairs import Pair, checked
from sayso.responder.questions import PROBES, QuestionEncoder
from sayso.responder.responder import (
    CLASSIFIER,
    Responder,
    Settings,
    pair_parts,
    predictions_for,
    typed,
)
from sayso.responder.store import Store
from sayso.runtime.encodings.subwords import TOKENIZER
from sayso.runtime.encodings.words import WORDS, Vocabulary, cleaned
from sayso.runtime.model import Model
from sayso.sources.language import language_of
from sayso.sources.material import Material
from sayso.text.examples import Example
from sayso.text.words import Sentence
from sayso.training.export import export_graph
from sayso.training.probes import fit_probes
from sayso.training.run import Progress
from sayso.training.trainer import Trainer, few_threads
from sayso.values.base import evenly

_EPOCHS, _FEWEST_EXAMPLES, _MOST_EXAMPLES, _BATCH_SIZE = 40, 3_000, 50_000, 64
_MOST_OUTPUTS = 5_000


# Fitted by `python -m benchmarks.responder_calibration`, which names the data.
_CALIBRATIONS = {
    "sentence-transformers/all-MiniLM-L6-v2": Calibration(
        (14.0, 9.4, -10.0), (13.1, -3.4, 2.2, -13.4, -8.9), -4.3
    ),
    MULTILINGUAL_ENCODER: Calibration((12.4, 9.1, -7.5), (12.1, -2.5, 3.6, -13.2, -5.1), -6.2),
}


@few_threads()
def train_responder(
    pairs: Sequence[Pair],
    classifier: Model | None = None,
    *,
    language: str | None = None,
    encoder: FilePath | None = None,
    vectors: FilePath | None = None,
    seed: int = 0,
    conditioned: bool = True,
    progress: Progress = lambda stage, done: None,
) -> Responder:
    """A responder that holds `pairs`, and `classifier` if one is given.

    `vectors`, `seed` and `conditioned` bear on the generator alone.
    """
    pairs = checked(pairs)
    asked = Material(examples=[Example(pair.question, "") for pair in pairs], language=language)
    language = language_of(asked, Location("the pairs"), is_declared=False)
    parts, settings = encoder_parts(language, encoder)
    questions = QuestionEncoder(parts, language)
    store = Store.of(pairs, questions, lambda done: progress("Encoding", done))
    predictions = predictions_for(pairs, store, Classifier(classifier) if classifier else None)
    parts |= _generator_parts(pairs, predictions, vectors, seed, conditioned, progress)
    parts |= pair_parts(typed(pairs, predictions), store, questions, settings)
    if not classifier:
        return Responder(parts)
    parts |= {CLASSIFIER + name: part for name, part in classifier.parts().items()}
    return Responder(parts, classifier.parser.preprocessor.types)


class _States(torch.nn.Module):
    def __init__(self, encoder: Encoder) -> None:
        super().__init__()
        self.encoder = encoder

    def forward(self, subwords: torch.Tensor) -> torch.Tensor:
        """[tokens] -> [tokens, width]"""
        states: torch.Tensor = self.encoder(self.encoder.words(subwords))
        return states


def encoder_parts(
    language: str, encoder: FilePath | None = None
) -> tuple[dict[str, bytes], Settings]:
    """The frozen encoder with its probes, which are the same for any pairs."""
    usual = load_language(language).table("training").get("encoder", MULTILINGUAL_ENCODER)
    name = os.fspath(encoder or usual)
    pretrained = load_encoder(name)
    example = {"subwords": np.arange(5)}
    graph = export_graph(
        _States(Encoder(pretrained.weights)), example, {"subwords": 0}, Network.int8_ops
    )
    parts = {ENCODER: graph, TOKENIZER: pretrained.tokenizer}
    parts[PROBES] = msgspec.json.encode(fit_probes(Embedder(parts, language)))
    calibration = _CALIBRATIONS.get(name) or _CALIBRATIONS[usual]
    return parts, Settings(language, pretrained.version, calibration)


def _generator_parts(
    pairs: Sequence[Pair],
    predictions: Sequence[Prediction],
    vectors: FilePath | None,
    seed: int,
    conditioned: bool,
    progress: Progress,
) -> dict[str, bytes]:
    torch.manual_seed(seed)
    asked = {word for prediction in predictions for word in cleaned(prediction.words)}
    word_vectors = WordVectors(Path(vectors) if vectors else None, asked)
    vocabulary = Vocabulary(word_vectors.vocabulary)
    inputs = [generator_inputs(vocabulary, prediction) for prediction in predictions]
    answer_words, answers = _numbered_answers(pairs)
    exchanges = [
        Exchange(*map(torch.as_tensor, (given["words"], given["state"], answer)))
        for given, answer in zip(inputs, answers, strict=True)
        if len(answer) > 1
    ]
    classes = len(predictions[0].probabilities)
    network = AnswerGenerator(word_vectors, classes, 1 + len(answer_words), conditioned)
    examples = min(max(_FEWEST_EXAMPLES, _EPOCHS * len(pairs)), _MOST_EXAMPLES)
    trainer = Trainer(
        network,
        TrainConfig(instances=examples, batch_size=_BATCH_SIZE),
        lambda done: progress("Training", done),
    )
    trainer.train_until(1.0, evenly(exchanges, Random(seed)))
    return {
        GRAPH: export_graph(network, inputs[0], {"words": 0}, int8_ops=()),
        WORDS: word_vectors.vocabulary,
        ANSWER_WORDS: msgspec.json.encode(answer_words),
    }


def _numbered_answers(pairs: Sequence[Pair]) -> tuple[list[str], list[list[int]]]:
    """The words that can be generated, and each answer's opening in those words."""
    split = (Sentence(pair.answer).words for pair in pairs)
    answers = [(cleaned(words) or words)[:MOST_ANSWER_WORDS] for words in split]
    commonest = Counter(word for words in answers for word in words).most_common(_MOST_OUTPUTS)
    numbers = {word: number for number, (word, _) in enumerate(commonest, END + 1)}
    return list(numbers), [[*(numbers[w] for w in words if w in numbers), END] for words in answers]
