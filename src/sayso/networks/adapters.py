"""Low-rank adapters (LoRA, Hu et al. 2021): a pretrained matrix stays, and a thin pair adds to it.

That saves a third of the products in training. The frozen matrix can also be held as int8.
"""

from collections.abc import Sequence
from typing import Any

import torch
from torch import Tensor, nn

_RANK = 16


def _has_fast_int8(device: torch.device) -> bool:
    """Without VNNI, x86 int8 products saturate, and gain little."""
    return device.type == "cpu" and bool(torch.cpu.get_capabilities().get("avx512_vnni"))


def int8_rows(table: Tensor) -> tuple[Tensor, Tensor]:
    """[rows, width] as int8, and the scale [rows, 1] that restores each row."""
    scales = table.abs().amax(1, keepdim=True).clamp(min=1e-8) / 127
    return (table / scales).round().to(torch.int8), scales


class _Int8Matrix:
    def __init__(self, weight: Tensor) -> None:
        """`weight` [inputs, outputs]"""
        rows, scales = int8_rows(weight.T)
        self._scales = scales.flatten()
        self._zeros = torch.zeros(len(self._scales), dtype=torch.long)
        self._packed = torch.ops.onednn.qlinear_prepack(rows.contiguous(), None)

    def times(self, rows: Tensor, bias: Tensor | None) -> Tensor:
        low, high = (float(end) for end in rows.aminmax())
        step = (max(high, 0) - min(low, 0)) / 254 + 1e-20
        zero = round(-min(low, 0) / step)
        levels = torch.add(rows.new_tensor(zero + 0.5), rows, alpha=1 / step).to(torch.uint8)
        matrix = self._packed, self._scales, self._zeros
        as_floats: Any = 1.0, 0, torch.float32, "none", [], ""  # and no operator fused after it
        product: Tensor = torch.ops.onednn.qlinear_pointwise(
            levels, step, zero, *matrix, bias, *as_floats
        )
        return product


class _Int8Product(torch.autograd.Function):
    """`rows @ (frozen + down @ up) + bias`, given the frozen matrix and its transpose as int8."""

    @staticmethod
    def forward(
        context: Any, rows: Tensor, down: Tensor, up: Tensor, bias: Tensor, frozen: Any
    ) -> Any:
        narrow = rows @ down
        context.save_for_backward(rows, narrow, down, up)
        matrix, context.transposed = frozen
        return matrix.times(rows, bias).addmm_(narrow, up)

    @staticmethod
    def backward(context: Any, slope: Tensor) -> Any:
        rows, narrow, down, up = context.saved_tensors
        narrow_slope = slope @ up.T
        # On one scale with the hard tokens' slopes, the others' would round to nothing.
        sizes = slope.norm(dim=1, keepdim=True) + 1e-20
        passed = context.transposed.times(slope / sizes, None).mul_(sizes)
        passed.addmm_(narrow_slope, down.T)
        return passed, rows.T @ narrow_slope, narrow.T @ slope, slope.sum(0), None


class Adapted(nn.Module):
    """Linear layers side by side, with one adapter. Out of training, `weight` includes it."""

    frozen: Tensor  # [inputs, outputs]
    weight: Tensor

    def __init__(self, linears: Sequence[nn.Linear]) -> None:
        super().__init__()
        frozen = torch.cat([part.weight for part in linears]).T.detach().contiguous()
        self.register_buffer("frozen", frozen)
        self.register_buffer("weight", frozen.clone())
        self.bias = nn.Parameter(torch.cat([part.bias for part in linears]).detach())
        self.down = nn.Parameter(torch.randn(len(frozen), _RANK) / len(frozen) ** 0.5)
        self.up = nn.Parameter(torch.zeros(_RANK, frozen.shape[1]))
        self._int8: tuple[_Int8Matrix, _Int8Matrix] | None = None

    @torch.no_grad()
    def train(self, mode: bool = True) -> "Adapted":
        if mode and _has_fast_int8(self.frozen.device):
            self._int8 = _Int8Matrix(self.frozen), _Int8Matrix(self.frozen.T)
        elif self.training and not mode:
            self.weight, self._int8 = torch.addmm(self.frozen, self.down, self.up), None
        return super().train(mode)

    def forward(self, rows: Tensor) -> Tensor:
        if not self.training:
            return rows @ self.weight + self.bias
        if self._int8:
            product: Tensor = _Int8Product.apply(rows, self.down, self.up, self.bias, self._int8)
            return product
        return torch.addmm(self.bias, rows, self.frozen).addmm_(rows @ self.down, self.up)
