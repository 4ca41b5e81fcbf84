"""A pretrained encoder of the BERT family, laid out for a CPU.

The weights come from transformers. The layers are our own, because a batch here is one long row
of tokens with no padding, and because attention must export as one fused operator.
"""

from typing import Any

import torch
from torch import Tensor, nn
from torch.nn import functional

from sayso.networks.adapters import Adapted, int8_rows
from sayso.networks.batches import Layout, dropout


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
    query, key, value = projected.unflatten(2, (3, heads, -1)).permute(2, 0, 3, 1, 4)
    mixed = functional.scaled_dot_product_attention(query, key, value, bias)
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
    def __init__(self, linears: list[nn.Linear], norms: list[nn.LayerNorm], heads: int) -> None:
        super().__init__()
        self.project = Adapted(linears[:3])
        self.mix, self.widen, self.narrow = (Adapted([linear]) for linear in linears[3:])
        self.first_norm, self.second_norm = norms
        self.heads = heads

    def forward(self, states: Tensor, layout: Layout | None, bias: Tensor | None) -> Tensor:
        if layout is None:  # states [1, tokens, width]
            weight, add = self.project.weight, self.project.bias
            attended = _FusedAttention.apply(states, weight, add, self.heads, bias)
        else:  # states [tokens, width]
            projected = layout.padded(self.project(states))
            attended = layout.joined(_attend(projected, self.heads, bias))
        states = self.first_norm(states + self._noisy(self.mix(attended)))
        widened = functional.gelu(self.widen(states))
        normed: Tensor = self.second_norm(states + self._noisy(self.narrow(widened)))
        return normed

    def _noisy(self, states: Tensor) -> Tensor:
        return dropout(states, 0.1) if self.training and torch.is_grad_enabled() else states


class Encoder(nn.Module):
    places: Tensor
    distances: Tensor | None

    def __init__(self, pretrained: Any) -> None:
        super().__init__()
        embeddings = pretrained.embeddings
        self.words = Int8Embedding(embeddings.word_embeddings.weight.detach())
        positions = embeddings.position_embeddings
        places = positions.weight[
            0 if positions.padding_idx is None else positions.padding_idx + 1 :
        ]
        if hasattr(embeddings, "token_type_embeddings"):
            places = places + embeddings.token_type_embeddings.weight[0]
        self.register_buffer("places", places.detach()[:256].clone())
        self.width: int = places.shape[1]

        heads = pretrained.config.num_attention_heads
        modules = [module for name, module in pretrained.named_modules() if "pooler" not in name]
        linears = [module for module in modules if isinstance(module, nn.Linear)]
        self.norm, *norms = [module for module in modules if isinstance(module, nn.LayerNorm)]
        self.layers = nn.ModuleList(
            _Layer(linears[6 * index : 6 * index + 6], norms[2 * index : 2 * index + 2], heads)
            for index in range(pretrained.config.num_hidden_layers)
        )
        self.register_buffer("distances", _distance_bias(pretrained, len(self.places)))

    def forward(
        self, vectors: Tensor, added: Tensor | float, layout: Layout | None = None
    ) -> Tensor:
        """[tokens, width] from `words`, with `added` to them. No layout means one text."""
        last = len(self.places) - 1
        steps = torch.arange(
            layout.grid.shape[1] if layout else vectors.shape[0], device=vectors.device
        )
        steps = steps.clamp(max=last)  # tokens past the last position share it
        positions = layout.positions.clamp(max=last) if layout else steps
        states: Tensor = self.norm(vectors + self.places[positions]) + added
        bias = None
        if self.distances is not None:  # [1, heads, longest, longest]
            bias = self.distances[steps[None] - steps[:, None] + last].permute(2, 0, 1)[None]
        if layout:
            padding = torch.where(layout.real, 0.0, -torch.inf)[:, None, None]
            bias = padding if bias is None else bias + padding
        else:
            states = states[None]
        for layer in self.layers:
            states = layer(states, layout, bias)
        return states if layout else torch.squeeze(states, 0)

    def parameter_groups(self, top_rate: float) -> list[dict[str, Any]]:
        """Lower layers hold the general knowledge that unseen wording needs, so they move less."""
        groups = []
        for depth, layer in enumerate(self.layers[::-1]):
            rate = top_rate * 384 / self.width * 0.8 ** (6 * depth / len(self.layers))
            for axes, share in ((2, 1.0), (1, 0.5)):  # adapters; biases and norms
                weights = [weight for weight in layer.parameters() if weight.dim() == axes]
                groups.append({"params": weights, "lr": share * rate})
        return groups


def _distance_bias(pretrained: Any, length: int) -> Tensor | None:
    """MPNet's attention bias [2 * length - 1, heads] for each distance between two tokens."""
    stack = getattr(pretrained, "encoder", None)
    if stack is None or not hasattr(stack, "compute_position_bias"):
        return None
    square = stack.compute_position_bias(torch.zeros(1, length, 1))[0].detach()
    return torch.cat([square[:, 1:, 0].flip(1), square[:, 0]], 1).T.contiguous()
