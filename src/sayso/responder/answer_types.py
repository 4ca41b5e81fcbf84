"""A question's answer type, from a model of any architecture."""

from typing import NamedTuple

import numpy as np

from sayso.runtime.encodings.words import main_classes
from sayso.runtime.model import Model
from sayso.runtime.session import Array


class Prediction(NamedTuple):
    words: list[str]  # the question's, folded
    answer_type: str  # the likeliest intent, even where a parse would reject the text
    probabilities: Array  # [main classes + subclasses]


class Classifier:
    def __init__(self, model: Model) -> None:
        self._parser = model.parser
        self._intents = list(model.schema.intents)
        self._main_of = main_classes(model.schema)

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
