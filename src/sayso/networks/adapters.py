"""Low-rank adapters (LoRA, Hu et al. 2021): a pretrained matrix stays, and a thin pair adds to it.

That saves a third of the products in training.
"""

from collections.abc import Sequence

import torch
from torch import Tensor, nn

_RANK = 16
Affine = tuple[Tensor, Tensor]  # a weight [outputs, ...] and a bias [outputs]


def training_dtype(device: torch.device) -> torch.dtype:
    """bfloat16 where the processor has instructions for it. Elsewhere it is slower than float32."""
    has_it = device.type == "cpu" and torch.cpu.get_capabilities().get("avx512_bf16")
    return torch.bfloat16 if has_it else torch.float32


def int8_rows(table: Tensor) -> tuple[Tensor, Tensor]:
    """[rows, width] as int8, and the scale [rows, 1] that restores each row."""
    scales = table.abs().amax(1, keepdim=True).clamp(min=1e-8) / 127
    return (table / scales).round().to(torch.int8), scales


class Adapted(nn.Module):
    """Linear layers side by side, with one adapter. Out of training, `weight` includes it."""

    frozen: Tensor  # [inputs, outputs]
    weight: Tensor

    def __init__(self, linears: Sequence[Affine]) -> None:
        super().__init__()
        frozen = torch.cat([weight for weight, _ in linears]).T.contiguous()
        self.register_buffer("frozen", frozen)
        self.register_buffer("weight", frozen.clone())
        self.bias = nn.Parameter(torch.cat([bias for _, bias in linears]))
        self.down = nn.Parameter(torch.randn(len(frozen), _RANK) / len(frozen) ** 0.5)
        self.up = nn.Parameter(torch.zeros(_RANK, frozen.shape[1]))

    @torch.no_grad()
    def train(self, mode: bool = True) -> Adapted:
        if mode:
            self.weight = self.frozen.to(training_dtype(self.frozen.device))
        elif self.training:
            self.weight = torch.addmm(self.frozen, self.down, self.up)
        return super().train(mode)

    def forward(self, rows: Tensor) -> Tensor:
        if not self.training:
            return rows @ self.weight + self.bias
        product = torch.addmm(self.bias.to(rows.dtype), rows, self.weight)
        return product.addmm_(rows @ self.down.to(rows.dtype), self.up.to(rows.dtype))
