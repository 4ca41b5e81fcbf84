"""A small two-way LSTM over an encoder's subword vectors.

It is the first stage in the default network, and the whole of the compact one.
"""

from typing import Any

import torch
from torch import Tensor, nn
from torch.nn import functional

from sayso.domain.schema import Schema
from sayso.networks.batches import Batch, Dropout, Layout
from sayso.networks.encoder import Int8Embedding
from sayso.networks.heads import Heads

_HIDDEN = 96
_WIDTH = 96  # of a subword's vector
_MOST_ROWS = 30_000  # of a vocabulary, to find its main axes


class _BothWays(torch.autograd.Function):
    """A two-way LSTM on one text. PyTorch's own export wraps it in nine more operators."""

    @staticmethod
    def forward(_: Any, vectors: Tensor, hidden: int, *weights: Tensor) -> Tensor:
        """[tokens, 1, width] -> [tokens, 2, 1, hidden]. `weights`: ONNX's three, then PyTorch's."""
        start = [vectors.new_zeros(2, 1, hidden)] * 2
        states = torch.lstm(vectors, start, weights[3:], True, 1, 0.0, False, True, False)[0]
        return states.view(-1, 2, 1, hidden)

    @staticmethod
    def symbolic(graph: Any, vectors: Any, hidden: int, *weights: Any) -> Any:
        return graph.op(
            "LSTM", vectors, *weights[:3], hidden_size_i=hidden, direction_s="bidirectional"
        )


class FirstStage(nn.Module):
    def __init__(
        self, schema: Schema, words: Int8Embedding, features: int, hidden: int | None, scale: float
    ) -> None:
        super().__init__()
        hidden = self._hidden = hidden or _HIDDEN
        table = _standardised(words(torch.arange(min(len(words.rows), _MOST_ROWS))))
        axes = torch.linalg.eigh(table.T.cov()).eigenvectors[:, -_WIDTH:]
        self.projection = nn.Parameter(axes.contiguous())  # it starts as their PCA
        self.centre = nn.Parameter(-table.mean(0) @ axes)
        self._scale = 4.5 / table.shape[1] ** 0.5
        self.features = nn.Linear(features, axes.shape[1], bias=False)
        nn.init.zeros_(self.features.weight)
        self.dropout = Dropout(0.15)
        self.width = 2 * hidden
        self.lstms = nn.ModuleList(
            nn.LSTM(axes.shape[1], hidden, batch_first=True) for _ in range(2)
        )
        self.heads = Heads(schema, 2 * hidden, features, scale)
        # Each subword's vote on rejecting: "never" is learnt long before the LSTM has it.
        self.votes = nn.Parameter(torch.zeros(len(words.rows), 2))

    def narrowed(self, vectors: Tensor) -> Tensor:
        """[subwords, encoder's width] -> [subwords, width]"""
        scale = self._scale
        return torch.addmm(scale * self.centre, _standardised(vectors), scale * self.projection)

    def forward(
        self, subwords: Tensor, narrowed: Tensor, features: Tensor, word_starts: Tensor
    ) -> tuple[Tensor, ...]:
        """One text."""
        vectors = torch.addmm(narrowed, features, self.features.weight.T)
        weights, hidden = [*self.onnx, *self.lstms.parameters()], self._hidden
        states = _BothWays.apply(vectors[:, None], hidden, *weights).reshape(-1, 2 * hidden)
        intents, rejection_logits, *tags = self.heads(states.amax(0), states, features, word_starts)
        return intents, rejection_logits + self.votes[subwords].sum(0), *tags

    @torch.no_grad()
    def train(self, mode: bool = True) -> FirstStage:
        """Also lays the LSTMs' weights out for ONNX, as constants that the quantiser can see."""
        stacked = map(torch.stack, zip(*(lstm.parameters() for lstm in self.lstms), strict=True))
        # PyTorch orders the gates input, forget, cell, output; ONNX has output second.
        inputs, hidden, *biases = (
            each.unflatten(1, (4, -1))[:, [0, 3, 1, 2]].flatten(1, 2) for each in stacked
        )
        self.onnx = nn.ParameterList([inputs, hidden, torch.cat(biases, 1)]).requires_grad_(False)
        return super().train(mode)

    def forward_batch(self, batch: Batch, words: Int8Embedding) -> tuple[Tensor, ...]:
        vectors = self.narrowed(words(batch.subwords)) + self.features(batch.features)
        layout = batch.layout
        states = self.read_both_ways(vectors, layout)  # [tokens, 2 * hidden]
        intents, rejection_logits, *tags = self.heads(
            layout.most(states), states, batch.features, batch.word_starts
        )
        return (
            intents,
            rejection_logits + layout.sum(self.votes.index_select(0, batch.subwords)),
            *tags,
        )

    def read_both_ways(self, vectors: Tensor, layout: Layout) -> Tensor:
        """Each text is reversed within its length for the second LSTM: packing is slower."""
        vectors, mirror = self.dropout(vectors), layout.mirror()
        ahead, behind = (
            layout.joined(lstm(layout.padded(rows))[0])
            for lstm, rows in zip(
                self.lstms, (vectors, vectors.index_select(0, mirror)), strict=True
            )
        )
        return torch.cat([ahead, behind.index_select(0, mirror)], 1)

    def parameter_groups(self) -> list[dict[str, Any]]:
        layers = nn.ModuleList([self.features, self.lstms, self.heads])
        return [
            {"params": [self.centre, *layers.parameters()], "lr": 8e-3},
            {"params": [self.projection], "lr": 2e-3},
            {"params": [self.votes], "lr": 0.05},
        ]


def _standardised(vectors: Tensor) -> Tensor:
    return functional.layer_norm(vectors, [int(vectors.shape[1])])
