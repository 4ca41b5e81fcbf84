"""Linear probes of the encoder's states: which words are names, and what a question asks for."""

from functools import cached_property

import numpy as np
from msgspec import Struct

from sayso.runtime.session import Array

TYPES = ("person", "time", "place", "amount", "reason", "manner", "definition", "other")
# Types that one answer often serves: "where do I sign up" is "how do I sign up".
_MAY_AGREE = {"other": TYPES, "manner": ("place",)}


class Probe(Struct, dict=True):
    weights: list[list[float]]  # [width, classes]
    bias: list[float]

    @cached_property
    def _arrays(self) -> tuple[Array, Array]:
        return np.array(self.weights, np.float32), np.array(self.bias, np.float32)

    def odds(self, states: Array) -> Array:
        """[words, width] -> [words, classes]"""
        weights, bias = self._arrays
        odds: Array = np.exp(states @ weights + bias, dtype=np.float64)
        return odds


class Probes(Struct):
    names: Probe  # no name, or a name
    types: Probe  # one of TYPES

    def name_probabilities(self, states: Array) -> list[float]:
        odds = self.names.odds(states)
        probabilities: list[float] = (odds[:, 1] / odds.sum(1)).tolist()
        return probabilities

    def type_probabilities(self, states: Array) -> list[float]:
        """The words' odds add up, so one word such as "when" can settle it from anywhere."""
        odds = self.types.odds(states).sum(0)
        probabilities: list[float] = (odds / odds.sum()).round(3).tolist()
        return probabilities


def _clashes() -> Array:
    table = 1 - np.eye(len(TYPES), dtype=np.float32)
    for one, others in _MAY_AGREE.items():
        for other in others:
            table[TYPES.index(one), TYPES.index(other)] = 0
    both: Array = np.minimum(table, table.T)
    return both


_CLASHES = _clashes()


def clash(asked: list[float], stored: Array) -> Array:
    """[questions]: the probability that each of `stored` asks for another type of answer."""
    probabilities: Array = stored @ (_CLASHES @ asked)
    return probabilities
