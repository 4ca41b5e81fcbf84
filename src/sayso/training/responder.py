"""Building a responder: each pair's answer type, and the paper's generator."""

from collections import Counter
from collections.abc import Sequence
from pathlib import Path
from random import Random

import msgspec
import torch

from sayso.errors import SaysoError
from sayso.files import FilePath
from sayso.networks.config import TrainConfig
from sayso.networks.papers.responder import MOST_ANSWER_WORDS, AnswerGenerator, Exchange
from sayso.networks.papers.word_vectors import WordVectors
from sayso.responder.answer_types import Classifier
from sayso.responder.generator import ANSWER_WORDS, END, GRAPH, generator_inputs
from sayso.responder.pairs import Pair
from sayso.responder.responder import CLASSIFIER, PAIRS, Responder, Stored
from sayso.runtime.encodings.words import WORDS, Vocabulary, cleaned
from sayso.runtime.model import Model
from sayso.text.words import Sentence
from sayso.training.export import export_graph
from sayso.training.run import Progress
from sayso.training.trainer import Trainer
from sayso.values.base import evenly

_EPOCHS, _FEWEST_EXAMPLES, _MOST_EXAMPLES, _BATCH_SIZE = 40, 3_000, 50_000, 64
_MOST_OUTPUTS = 5_000


def train_responder(
    pairs: Sequence[Pair],
    classifier: Model,
    *,
    vectors: FilePath | None = None,
    seed: int = 0,
    conditioned: bool = True,
    progress: Progress = lambda stage, done: None,
) -> Responder:
    """A responder that holds `pairs` and `classifier`.

    `vectors`, `seed` and `conditioned` bear on the generator alone.
    """
    if not pairs:
        raise SaysoError("there are no pairs. Give at least one question with its answer.")
    torch.manual_seed(seed)
    predict, predictions = Classifier(classifier).predict, []
    for done, pair in enumerate(pairs):
        progress("Classifying", done / len(pairs))
        predictions.append(predict(pair.question))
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

    typed = zip(pairs, predictions, strict=True)
    return Responder(
        {
            PAIRS: msgspec.json.encode([Stored(*pair, each.answer_type) for pair, each in typed]),
            GRAPH: export_graph(network, inputs[0], {"words": 0}, int8_ops=()),
            WORDS: word_vectors.vocabulary,
            ANSWER_WORDS: msgspec.json.encode(answer_words),
            **{CLASSIFIER + name: part for name, part in classifier.parts().items()},
        },
        classifier.parser.preprocessor.types,
    )


def _numbered_answers(pairs: Sequence[Pair]) -> tuple[list[str], list[list[int]]]:
    """The words that can be generated, and each answer's opening in those words."""
    split = (Sentence(pair.answer).words for pair in pairs)
    answers = [(cleaned(words) or words)[:MOST_ANSWER_WORDS] for words in split]
    commonest = Counter(word for words in answers for word in words).most_common(_MOST_OUTPUTS)
    numbers = {word: number for number, (word, _) in enumerate(commonest, END + 1)}
    return list(numbers), [[*(numbers[w] for w in words if w in numbers), END] for words in answers]
