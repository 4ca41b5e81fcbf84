"""A pretrained encoder of the BERT family, laid out for a CPU.

The layers are our own, because a batch here is one long row of tokens with no padding, and because
attention must export as one fused operator.
"""

from collections.abc import Sequence
from typing import Any, NamedTuple

import torch
from torch import Tensor, nn
from torch.nn import functional

from sayso.networks.adapters import Adapted, Affine, int8_rows, training_dtype
from sayso.networks.batches import Dropout, Layout

_ROWS = 32  # a batch is padded to a multiple of this, since each new shape compiles its kernels


class Weights(NamedTuple):
    words: Tensor  # [subwords, width]
    places: Tensor  # [positions, width]
    linears: Sequence[Affine]  # six a layer: query, key, value, mix, widen, narrow
    norms: Sequence[Affine]  # the embeddings', then two a layer
    heads: int
    epsilon: float
    distances: Tensor | None = None  # [2 * positions - 1, heads], MPNet's attention bias


class Int8Embedding(nn.Module):
    """A frozen table, stored as it ships: int8, with one scale a row."""

    rows: Tensor
    scales: Tensor

    def __init__(self, table: Tensor) -> None:
        super().__init__()
        rows, scales = int8_rows(table)
        self.register_buffer("rows", rows)
        self.register_buffer("scales", scales)

    def forward(self, ids: Tensor) -> Tensor:
        return self.rows[ids].float() * self.scales[ids]


def _attend(projected: Tensor, heads: int, bias: Tensor | None) -> Tensor:
    """[texts, longest, 3 * width] -> [texts, longest, width]"""
    query, key, value = projected.unflatten(2, (3, heads, -1)).permute(2, 0, 3, 1, 4).contiguous()
    scores = query @ key.transpose(2, 3) * int(query.shape[3]) ** -0.5
    # On a few tokens, this is faster than PyTorch's fused kernel.
    mixed: Tensor = (scores if bias is None else scores + bias).softmax(3) @ value
    return mixed.transpose(1, 2).flatten(2)


class _FusedAttention(torch.autograd.Function):
    """Self-attention over one text, which exports as ONNX Runtime's Attention operator."""

    @staticmethod
    def forward(
        _: Any, states: Tensor, weight: Tensor, add: Tensor, heads: int, bias: Any
    ) -> Tensor:
        return _attend(states @ weight + add, heads, bias)

    @staticmethod
    def symbolic(graph: Any, states: Any, weight: Any, add: Any, heads: int, bias: Any) -> Any:
        if bias is None:
            fused = graph.op("com.microsoft::Attention", states, weight, add, num_heads_i=heads)
        else:  # the int8 form of Attention takes no bias, so the projection stands apart
            projected = graph.op("Add", graph.op("MatMul", states, weight), add)
            absent = graph.op("prim::Constant").setType(torch.OptionalType.ofTensor())
            fused = graph.op(
                "com.microsoft::MultiHeadAttention",
                *graph.op("Split", projected, axis_i=2, outputs=3),
                *(absent, absent, bias),
                num_heads_i=heads,
            )
        return fused.setType(states.type())


class _Layer(nn.Module):
    def __init__(self, linears: Sequence[Affine], norms: list[nn.LayerNorm], heads: int) -> None:
        super().__init__()
        self.project = Adapted(linears[:3])
        self.mix, self.widen, self.narrow = (Adapted([linear]) for linear in linears[3:])
        self.first_norm, self.second_norm = norms
        self.dropout = Dropout(0.1)
        self.heads = heads

    def forward(self, states: Tensor, layout: Layout | None, bias: Tensor | None) -> Tensor:
        if layout is None:  # states [1, tokens, width]
            weight, add = self.project.weight, self.project.bias
            attended = _FusedAttention.apply(states, weight, add, self.heads, bias)
        else:  # states [tokens and padding, width]
            projected = layout.padded(self.project(states).float())
            attended = _padded(layout.joined(_attend(projected, self.heads, bias)).to(states))
        states = self.first_norm(states + self.dropout(self.mix(attended)))
        widened = functional.gelu(self.widen(states))
        normed: Tensor = self.second_norm(states + self.dropout(self.narrow(widened)))
        return normed


def _padded(rows: Tensor) -> Tensor:
    return functional.pad(rows, (0, 0, 0, -len(rows) % _ROWS))


def _layer_norm(affine: Affine, epsilon: float) -> nn.LayerNorm:
    norm = nn.LayerNorm(len(affine[0]), epsilon)
    norm.load_state_dict({"weight": affine[0], "bias": affine[1]})
    return norm


class Encoder(nn.Module):
    places: Tensor
    distances: Tensor | None

    def __init__(self, weights: Weights) -> None:
        super().__init__()
        self.words = Int8Embedding(weights.words)
        self.register_buffer("places", weights.places.clone())
        self.register_buffer("distances", weights.distances)
        self.width: int = weights.places.shape[1]
        self.norm, *norms = (_layer_norm(each, weights.epsilon) for each in weights.norms)
        self.layers = nn.ModuleList(
            _Layer(weights.linears[3 * at : 3 * at + 6], norms[at : at + 2], weights.heads)
            for at in range(0, len(norms), 2)
        )
        self.norm.requires_grad_(False)

    def forward(
        self, vectors: Tensor, added: Tensor | None = None, layout: Layout | None = None
    ) -> Tensor:
        """[tokens, width] from `words`, with `added` to them. No layout means one text."""
        last = len(self.places) - 1
        steps = torch.arange(
            layout.grid.shape[1] if layout else vectors.shape[0], device=vectors.device
        )
        steps = steps.clamp(max=last)  # tokens past the last position share it
        positions = layout.positions.clamp(max=last) if layout else steps
        states: Tensor = self.norm(vectors + self.places[positions])
        bias = None
        if self.distances is not None:  # [1, heads, longest, longest]
            bias = self.distances[steps[None] - steps[:, None] + last].permute(2, 0, 1)[None]
        if layout:
            padding = torch.where(layout.real, 0.0, -torch.inf)[:, None, None]
            bias = padding if bias is None else bias + padding
            dtype = training_dtype(states.device) if self.training else states.dtype
            states = _padded(states).to(dtype)
            added = None if added is None else _padded(added).to(dtype)
        else:
            states = states[None]
        if added is not None:
            states = states + added
        for layer in self.layers:
            states = layer(states, layout, bias)
        return states[: len(vectors)].float() if layout else torch.squeeze(states, 0)

    def parameter_groups(self, top_rate: float) -> list[dict[str, Any]]:
        """Lower layers hold the general knowledge that unseen wording needs, so they move less."""
        groups = []
        for depth, layer in enumerate(self.layers[::-1]):
            rate = top_rate * 384 / self.width * 0.8 ** (6 * depth / len(self.layers))
            for axes, share in ((2, 1.0), (1, 0.5)):  # adapters; biases and norms
                weights = [weight for weight in layer.parameters() if weight.dim() == axes]
                groups.append({"params": weights, "lr": share * rate})
        return groups
