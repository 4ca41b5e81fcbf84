"""The prototype responder of Di Gennaro et al. (Figure 5).

A BLSTM rereads the question, starting from the classifier's two predictions, and each of its
steps gives one word of the answer. No step sees the words before it.
"""

from collections.abc import Sequence
from typing import Any, NamedTuple

import torch
from torch import Tensor, nn
from torch.nn import functional
from torch.nn.utils.rnn import pack_sequence, pad_packed_sequence, pad_sequence

from sayso.networks.base import IGNORED, Learner
from sayso.networks.papers.word_vectors import WordVectors
from sayso.runtime.encodings.words import PADDING

MOST_ANSWER_WORDS = 8
_FEWEST_UNITS = 56  # TREC's 6 + 50 classes; a classifier with fewer is padded with zeros


class Exchange(NamedTuple):
    """A pair as the generator learns from it."""

    words: Tensor  # [words] of the question
    state: Tensor  # [main classes + subclasses]
    answer: Tensor  # [answer words + 1], the last being the end


class AnswerGenerator(Learner):
    def __init__(self, vectors: WordVectors, classes: int, outputs: int, conditioned: bool) -> None:
        """If not `conditioned`, it starts from zeros: the control for the paper's claim."""
        super().__init__()
        units = max(classes, _FEWEST_UNITS)
        self.vectors = vectors
        self.blstm = nn.LSTM(vectors.width, units, bidirectional=True)
        self.answer_words = nn.Linear(2 * units, outputs)
        self.to_state: Tensor
        self.register_buffer("to_state", torch.eye(classes, units) * conditioned)

    def forward(self, words: Tensor, state: Tensor) -> Tensor:
        """[words], [classes] -> [steps, outputs]"""
        steps = self.vectors(_with_room(words)[:, None])  # [steps, 1, width]
        states, _ = self.blstm(steps, self._start(state[None]))  # [steps, 1, 2 * units]
        logits: Tensor = self.answer_words(states[: MOST_ANSWER_WORDS + 1, 0])
        return logits

    def _start(self, states: Tensor) -> tuple[Tensor, Tensor]:
        """[texts, classes] -> h and c, each [2 directions, texts, units]"""
        start = (states @ self.to_state)[None].repeat(2, 1, 1)
        return start, start

    def loss(self, batch: Sequence[Exchange]) -> Tensor:
        packed = pack_sequence([_with_room(each.words) for each in batch], enforce_sorted=False)
        start = self._start(torch.stack([each.state for each in batch]))
        states, _ = self.blstm(packed._replace(data=self.vectors(packed.data)), start)
        gold = pad_sequence([each.answer for each in batch], padding_value=IGNORED)
        used = pad_packed_sequence(states)[0][: len(gold)][gold != IGNORED]  # [targets, 2 * units]
        return functional.cross_entropy(self.answer_words(used), gold[gold != IGNORED])

    def parameter_groups(self) -> list[dict[str, Any]]:
        return [{"params": self.parameters(), "lr": 1e-2}]


def _with_room(words: Tensor) -> Tensor:
    """All-zero steps follow a question that has fewer words than an answer may."""
    room = torch.cat([words, words.new_full((MOST_ANSWER_WORDS + 1,), PADDING)])
    places = torch.arange(room.shape[0])
    return room[(room != PADDING) | (places <= MOST_ANSWER_WORDS)]
