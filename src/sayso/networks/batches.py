"""Batches without padding: the texts lie one after another in one row of tokens."""

from collections.abc import Callable, Mapping, Sequence
from concurrent.futures import ThreadPoolExecutor
from typing import NamedTuple

import numpy as np
import torch
from torch import Tensor, nn

from sayso.runtime.session import Array


class Layout(NamedTuple):
    """Where the texts lie in a row of tokens."""

    lengths: Tensor  # [texts]
    grid: Tensor  # [texts, longest] each text's tokens; padding repeats its last
    real: Tensor  # [texts, longest] False on padding
    cells: Tensor  # [tokens] each token's place in the flattened grid

    @classmethod
    def of(cls, lengths: Tensor) -> Layout:
        places = torch.arange(int(lengths.max()), device=lengths.device)
        starts, real = lengths.cumsum(0) - lengths, places < lengths[:, None]
        grid = starts[:, None] + places.minimum(lengths[:, None] - 1)
        return cls(lengths, grid, real, real.flatten().nonzero()[:, 0])

    @property
    def owners(self) -> Tensor:
        """[tokens] each token's text"""
        return self.cells // self.grid.shape[1]

    @property
    def positions(self) -> Tensor:
        """[tokens] each token's place in its text"""
        return self.cells % self.grid.shape[1]

    def mirror(self) -> Tensor:
        """[tokens] the order that turns each text back to front"""
        return self.grid[self.owners, -1] - self.positions

    def padded(self, rows: Tensor) -> Tensor:
        """[tokens, width] -> [texts, longest, width]"""
        return rows.index_select(0, self.grid.flatten()).view(*self.grid.shape, -1)

    def joined(self, padded: Tensor) -> Tensor:
        """[texts, longest, width] -> [tokens, width]"""
        return padded.flatten(0, 1).index_select(0, self.cells)

    def sum(self, rows: Tensor) -> Tensor:
        """[tokens, ...] -> [texts, ...]"""
        return rows.new_zeros(len(self.lengths), *rows.shape[1:]).index_add(0, self.owners, rows)

    def mean(self, rows: Tensor) -> Tensor:
        """[tokens, width] -> [texts, width]"""
        return self.sum(rows) / self.lengths[:, None]

    def most(self, rows: Tensor) -> Tensor:
        """[tokens, width] -> [texts, width]"""
        return self.padded(rows).max(1).values


class Batch(NamedTuple):
    subwords: Tensor  # [tokens]
    features: Tensor  # [tokens, features]
    word_starts: Tensor  # [words]
    layout: Layout

    @classmethod
    def of(cls, texts: Sequence[Mapping[str, Array]], device: torch.device) -> Batch:
        """Join the inputs of single texts."""
        lengths = np.array([len(text["subwords"]) for text in texts])
        starts = lengths.cumsum() - lengths
        subwords, features, word_starts = (
            torch.as_tensor(np.concatenate(arrays), device=device)
            for arrays in (
                [text["subwords"] for text in texts],
                [text["features"] for text in texts],
                [text["word_starts"] + start for text, start in zip(texts, starts, strict=True)],
            )
        )
        return cls(
            subwords, features, word_starts, Layout.of(torch.as_tensor(lengths, device=device))
        )


def chunks[Item](items: Sequence[Item], size: int = 64) -> list[Sequence[Item]]:
    return [items[start : start + size] for start in range(0, len(items), size)]


def map_chunks[Item, Result](
    work: Callable[[Sequence[Item]], Result], items: Sequence[Item]
) -> list[Result]:
    """Without gradients, and on two threads."""
    with ThreadPoolExecutor(2) as pool:
        return list(pool.map(torch.no_grad()(work), chunks(items)))


class Dropout(nn.Module):
    """Several times faster than PyTorch's own, and with its own seed, so threads cannot race."""

    def __init__(self, share: float) -> None:
        super().__init__()
        self._cut = round(256 * share)
        self._rng = np.random.default_rng(int(torch.randint(2**31, ())))

    def forward(self, rows: Tensor) -> Tensor:
        if not (self.training and rows.requires_grad):
            return rows
        draws = self._rng.bit_generator.random_raw(rows.numel() // 8 + 1).view(np.uint8)
        kept = torch.from_numpy(draws[: rows.numel()] >= self._cut).view(torch.uint8)
        return rows * kept.view_as(rows).to(rows).mul_(256 / (256 - self._cut))
