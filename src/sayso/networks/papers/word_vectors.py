"""Frozen word vectors, for the networks of Di Gennaro et al."""

from collections.abc import Collection
from pathlib import Path

import msgspec
import numpy as np
import torch
from torch import Tensor, nn
from torch.nn import functional

from sayso.networks.encoder import Int8Embedding
from sayso.runtime.encodings.words import PADDING, UNKNOWN, cleaned
from sayso.sources.formats.vectors import read_vectors
from sayso.text.words import Sentence

COMMONEST = 50_000  # of GloVe's 400,000 words; at 300 dimensions they take 15 MB
_WIDTH_WITHOUT_FILE = 100
_DROPOUT, _UNKNOWN_SHARE = 0.3, 0.03


class WordVectors(nn.Module):
    """A file's commonest words and the wanted ones. Padding is all zeros."""

    def __init__(self, path: Path | None, needed: Collection[str], wanted: Collection[str] = ()):
        """A `needed` word that the file lacks gets a random vector, so that it can be learnt."""
        super().__init__()
        found = read_vectors(path, {*needed, *wanted}, COMMONEST) if path else {}
        words = [word for word in found if _can_be_typed(word)]
        made_up = sorted(set(needed) - found.keys())
        given = torch.as_tensor(np.array([found[word] for word in words], np.float32))
        width = len(next(iter(found.values()))) if found else _WIDTH_WITHOUT_FILE
        scale = float(given.square().mean().sqrt()) if words else 1.0
        # The file's own scale is arbitrary; the learning rates suit GloVe's, which is near a half.
        rows = [
            torch.zeros(1, width),
            torch.randn(1 + len(made_up), width),
            given.reshape(-1, width) / (scale or 1.0),
        ]
        self.table = Int8Embedding(torch.cat(rows) / 2)
        self.width = width
        self.vocabulary = msgspec.json.encode(made_up + words)

    def forward(self, words: Tensor) -> Tensor:
        """[...] -> [..., width]. Training hides some numbers, and some words as unknown."""
        if self.training:
            hidden = torch.rand(words.shape, device=words.device) < _UNKNOWN_SHARE
            words = words.masked_fill(hidden & (words != PADDING), UNKNOWN)
        return functional.dropout(self.table(words), _DROPOUT, self.training)


def _can_be_typed(word: str) -> bool:
    """Whether cleaning leaves it as it is. It never leaves "u.s." or "--"."""
    return word.isalpha() or cleaned(Sentence(word).words) == [word]
