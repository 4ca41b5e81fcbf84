"""Running the exported generator of networks/papers/responder.py."""

from collections.abc import Mapping

import msgspec

from sayso.responder.answer_types import Prediction
from sayso.runtime.encodings.words import WORDS, Vocabulary
from sayso.runtime.session import Array, open_session

GRAPH, ANSWER_WORDS = "generator.onnx", "answer-words.json"
END = 0  # the output that ends an answer; the answer words follow it


def generator_inputs(vocabulary: Vocabulary, prediction: Prediction) -> dict[str, Array]:
    return {"words": vocabulary.encode(prediction.words), "state": prediction.probabilities}


class Generator:
    def __init__(self, parts: Mapping[str, bytes]) -> None:
        self._vocabulary = Vocabulary(parts[WORDS])
        self._outputs = ["", *msgspec.json.decode(parts[ANSWER_WORDS], type=list[str])]
        self._run = open_session(parts[GRAPH])

    def answer(self, prediction: Prediction) -> str:
        """The likeliest word of each step, up to the end. The first step may not end it."""
        (logits,) = self._run(generator_inputs(self._vocabulary, prediction))  # [steps, outputs]
        chosen = [1 + int(logits[0, 1:].argmax()), *logits[1:].argmax(1).tolist(), END]
        return " ".join(self._outputs[index] for index in chosen[: chosen.index(END)])
