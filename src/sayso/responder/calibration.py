"""From evidence to the probability that an answer is right."""

from collections.abc import Iterable
from math import log

import numpy as np
from msgspec import Struct

from sayso.runtime.session import Array

ANSWER_FROM = 0.62  # confidence. Most answers are far surer, so under a tenth are wrong
SUGGEST_FROM = 0.6  # relevance
_RIGHT_FOR_A_WRONG, _FORGIVEN = 19, 8  # strict, since some wrong answers count in part


class Calibration(Struct, frozen=True):
    """Weights of the evidence that `Index.evidence` gives. They belong to one encoder."""

    choice: tuple[float, ...]  # which of the answers it is, from the first columns
    relevance: tuple[float, ...]  # whether it is any of them
    bias: float
    shift: float = 0.0  # taken off the log-odds, where the pairs themselves show them too high

    def logits(self, evidence: Array, against: Array) -> Array:
        logits: Array = evidence[:, : len(self.choice)] @ self.choice - against
        return logits

    def relevances(self, evidence: Array, against: Array | float = 0.0) -> Array:
        """[answers]: the probability that each would fit, if it had no rival."""
        probabilities: Array = 1 / (1 + np.exp(against - evidence @ self.relevance - self.bias))
        return probabilities

    def confidences(self, evidence: Array, against: Array, is_rival: Array) -> Array:
        """[answers]. `against` is further evidence, as a loss of log-odds."""
        shares = np.exp(self.logits(evidence, against)) * is_rival
        plain = self.relevances(evidence, against) * shares / shares.sum()
        shifted: Array = plain / (plain + (1 - plain) * np.exp(self.shift))
        return shifted


def shift_for(outcomes: Iterable[tuple[float, float]]) -> float:
    """The least shift at which few answers are wrong. Each is a confidence and its cost, or 0."""
    ranked = sorted((each for each in outcomes if each[0] >= ANSWER_FROM), reverse=True)
    right, wrong = sum(not cost for _, cost in ranked), sum(cost for _, cost in ranked)
    least = ANSWER_FROM
    while wrong > _FORGIVEN + right / _RIGHT_FOR_A_WRONG:
        least, cost = ranked.pop()
        right, wrong = right - (not cost), wrong - cost
    return _log_odds(min(least, 1 - 1e-6)) - _log_odds(ANSWER_FROM)


def _log_odds(probability: float) -> float:
    return log(probability / (1 - probability))
