"""A small recurrent network that learns from the default one."""

from collections.abc import Sequence
from random import Random
from typing import Any

import numpy as np
import torch
from torch import Tensor, nn
from torch.nn import functional

from sayso.domain.domain import Domain
from sayso.networks.base import Lesson, Network, Options, Plan
from sayso.networks.encoder import Int8Embedding, Layout
from sayso.networks.heads import Batch, Heads, supervised_loss
from sayso.networks.transformer import TransformerNetwork
from sayso.runtime.encodings.pieces import PieceEncoding
from sayso.runtime.session import Array, Run

_WIDTH = 112  # of a piece's vector
_COMMON_PIECES = 20_000  # vocabularies list their commoner pieces first
_NEIGHBOURS = 12


class CompactNetwork(Network):
    options = frozenset({"encoder", "epochs", "hidden"})
    varying_axes = TransformerNetwork.varying_axes
    int8_ops = ("LSTM",)
    encoding: PieceEncoding

    def __init__(self, domain: Domain, options: Options) -> None:
        super().__init__(domain, options)
        teacher = TransformerNetwork(domain, Options(encoder=options.encoder))
        self._teacher = (teacher,)  # in a tuple, so that its weights are not this network's
        self.encoding = teacher.encoding
        self._epochs, self._rng = options.epochs, Random(options.seed)
        hidden, marks = options.hidden or 128, self.encoding.mark_count

        # The teacher's piece vectors, cut down by a projection that starts as their PCA.
        table = teacher.encoder.words(torch.arange(len(teacher.encoder.words.rows)))
        self._table = functional.normalize(table - table.mean(0))  # [vocabulary, teacher's width]
        width = min(_WIDTH, table.shape[1])
        axes = torch.linalg.eigh(self._table.T @ self._table).eigenvectors[:, -width:]
        self.projection = nn.Parameter(axes.contiguous())
        self.words: Int8Embedding | None = None  # the projected table, once it is final
        self.marks = nn.Linear(marks, width, bias=False)
        self.lstm = nn.LSTM(width, hidden, bidirectional=True)
        self.heads = Heads(domain.schema, 2 * hidden, marks)
        self._neighbours: dict[int, list[int]] = {}

    @property
    def teacher(self) -> Network:
        return self._teacher[0]

    def follow(self, teacher: Run) -> None:
        self._ask_teacher = teacher

    def train(self, mode: bool = True) -> "CompactNetwork":
        with torch.no_grad():
            self.words = None if mode else Int8Embedding(self._vectors(slice(None)))
        return super().train(mode)

    def _vectors(self, pieces: Tensor | slice) -> Tensor:
        self._table = self._table.to(self.device)
        return self._table[pieces] @ self.projection * 8

    def forward(self, pieces: Tensor, marks: Tensor, firsts: Tensor) -> tuple[Tensor, ...]:
        assert self.words is not None
        states = self.lstm((self.words(pieces) + self.marks(marks))[:, None])[0].squeeze(1)
        outputs: tuple[Tensor, ...] = self.heads(states.amax(0), states, marks, firsts)
        return outputs

    def _batch_outputs(self, batch: Batch) -> tuple[Tensor, ...]:
        vectors = self._vectors(batch.pieces) + self.marks(batch.marks)  # [tokens, width]
        states = self._read_both_ways(vectors, batch.layout)  # [texts, longest, 2 * hidden]
        real = batch.layout.real
        sentences = states.masked_fill(~real[..., None], -1).amax(1)
        outputs: tuple[Tensor, ...] = self.heads(sentences, states[real], batch.marks, batch.firsts)
        return outputs

    def _read_both_ways(self, vectors: Tensor, layout: Layout) -> Tensor:
        """`self.lstm` on padded texts. Each is reversed within its length: packing is slower."""
        states = vectors[layout.grid]  # [texts, longest, width]
        lengths, places = (
            layout.real.sum(1, keepdim=True),
            torch.arange(states.shape[1]).to(self.device),
        )
        rows = torch.arange(len(states)).to(self.device)[:, None]
        reverse = rows, torch.where(layout.real, lengths - 1 - places, places)
        start = [states.new_zeros(1, len(states), self.lstm.hidden_size)] * 2
        weights: Any = self.lstm.all_weights

        def read(inputs: Tensor, own: list[Tensor]) -> Tensor:
            return torch.lstm(inputs, start, own, True, 1, 0.0, self.training, False, True)[0]

        forwards, backwards = weights
        states = functional.dropout(states, 0.15, self.training)
        return torch.cat([read(states, forwards), read(states[reverse], backwards)[reverse]], 2)

    def loss(self, lessons: Sequence[Lesson]) -> Tensor:
        """Learn each lesson's labels, and the teacher's reading of some with words changed."""
        ordered = sorted(lessons, key=lambda lesson: len(lesson.reading.words))
        cut = 2 * len(ordered) // 3  # the few long texts would pad all the others
        asked = lessons[: round(0.35 * len(lessons))]
        texts = [self._with_other_words(lesson) for lesson in asked]
        answers = [self._ask_teacher(text) for text in texts]
        loss = _imitation_loss(self._batch_outputs(Batch.of(texts, self.device)), answers)
        for part in (ordered[:cut], ordered[cut:]):
            batch = Batch.of([self.encoding.inputs(lesson.reading) for lesson in part], self.device)
            loss = loss + supervised_loss(self._batch_outputs(batch), part) * len(part) / len(
                lessons
            )
        return loss

    def _with_other_words(self, lesson: Lesson) -> dict[str, Array]:
        """The lesson's inputs with some words swapped for near ones, which no label covers."""
        text, rng = self.encoding.inputs(lesson.reading), self._rng
        for first, word, tag in zip(text["firsts"], lesson.reading.words, lesson.tags, strict=True):
            if word.isalpha() and rng.random() < (0.1 if tag else 0.3):
                piece = int(text["pieces"][first])
                if piece not in self._neighbours:
                    nearness = self._table[:_COMMON_PIECES] @ self._table[piece]
                    self._neighbours[piece] = nearness.topk(_NEIGHBOURS).indices.tolist()
                text["pieces"][first] = rng.choice(self._neighbours[piece])
        return text

    def plan(self, lines: int) -> Plan:
        examples = self._epochs * lines if self._epochs else 30_000 + 4 * lines
        return Plan(examples, 64)

    def parameter_groups(self) -> list[dict[str, Any]]:
        others = [weight for weight in self.parameters() if weight is not self.projection]
        return [
            {"params": others, "lr": 6e-3},
            {"params": [self.projection], "lr": 2e-3},
        ]


def _imitation_loss(outputs: Sequence[Tensor], answers: Sequence[Sequence[Array]]) -> Tensor:
    """Cross-entropy with the teacher's answers: intents, refusals and, if there are any, tags."""
    intents, refusals, *tags = outputs
    taught = [
        torch.as_tensor(np.vstack(each)).to(intents.device) for each in zip(*answers, strict=True)
    ]
    is_command = torch.sigmoid(-taught[1]).prod(1)
    loss = functional.binary_cross_entropy_with_logits(
        refusals, taught[1].sigmoid(), reduction="sum"
    )
    surprises = functional.cross_entropy(intents, taught[0].softmax(1), reduction="none")
    loss = loss + surprises @ is_command.clamp(min=0.3)
    if tags:
        lengths = torch.tensor([len(answer[2]) for answer in answers], device=intents.device)
        loss = loss - 0.5 * (taught[2].exp() * tags[0]).sum(1) @ is_command.repeat_interleave(
            lengths
        )
    return loss / len(answers)
