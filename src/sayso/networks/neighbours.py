"""What a pretrained table puts near a word: "cloudy" and "windy" for "sunny"."""

from collections.abc import Iterable, Sequence

import torch
from torch.nn import functional

from sayso.networks.encoder import Int8Embedding
from sayso.runtime.encodings.subwords import SubwordEncoding

_COMMON_SUBWORDS = 30_000  # vocabularies list their commoner subwords first
_NEIGHBOURS = 20


class Neighbours:
    def __init__(self, words: Int8Embedding) -> None:
        self._words = words
        common = self._vectors(range(min(len(words.rows), _COMMON_SUBWORDS)))
        self._centre = common.mean(0)
        self._common = functional.normalize(common - self._centre)

    def of_subwords(self, subwords: Sequence[int], count: int = _NEIGHBOURS) -> list[list[int]]:
        """The nearest to each, which is itself first if it is a common one."""
        nearness = (self._vectors(subwords) - self._centre) @ self._common.T
        nearest: list[list[int]] = nearness.topk(count).indices.tolist()
        return nearest

    def of_words(self, words: Iterable[str], encoding: SubwordEncoding) -> dict[str, list[str]]:
        """Of those that are one subword each."""
        whole = [word for word in words if encoding.is_word(word)]
        nearest = self.of_subwords([encoding.subwords(word)[0] for word in whole])
        return {
            word: [other for other in map(encoding.word_of, own) if other and other != word]
            for word, own in zip(whole, nearest, strict=True)
        }

    def _vectors(self, subwords: Sequence[int]) -> torch.Tensor:
        ids = torch.tensor(subwords, dtype=torch.long, device=self._words.rows.device)
        vectors: torch.Tensor = self._words(ids)
        return vectors.cpu()
