"""A question's answer type, from the encoder's probe or a model of any architecture."""

from typing import NamedTuple

import numpy as np

from sayso.responder.probes import TYPES
from sayso.responder.questions import Terms
from sayso.runtime.encodings.words import main_classes
from sayso.runtime.model import Model
from sayso.runtime.session import Array


class Prediction(NamedTuple):
    words: list[str]  # the question's, folded
    answer_type: str  # the likeliest intent, even where a parse would reject the text
    probabilities: Array  # [main classes + subclasses]


def probed(words: list[str], terms: Terms | None) -> Prediction:
    """The probe's types have no main classes. Without `terms`, the text could not be read."""
    probabilities = np.array(terms.types if terms else [0] * len(TYPES), np.float32)
    return Prediction(words, TYPES[probabilities.argmax()] if terms else "", probabilities)


class Classifier:
    def __init__(self, model: Model) -> None:
        self._parser = model.parser
        self._intents = list(model.schema.intents)
        self._main_of = main_classes(model.schema)
        self._main_by_name = dict(zip(self._intents, self._main_of, strict=True))

    def disagreement(self, prediction: Prediction, answer_type: str) -> float:
        """The probability of another main class than that of `answer_type`."""
        return 1 - float(prediction.probabilities[self._main_by_name[answer_type]])

    def predict(self, question: str) -> Prediction:
        document = self._parser.preprocessor.read(question)
        words = document.sentence.words
        if not words:
            return Prediction(words, "", np.zeros(max(self._main_of) + 1 + len(self._intents), "f"))
        logits = self._parser.score(document).intents
        sub = np.exp(logits - logits.max())
        sub /= sub.sum()
        probabilities = np.concatenate([np.bincount(self._main_of, sub), sub], dtype=np.float32)
        return Prediction(words, self._intents[int(sub.argmax())], probabilities)
