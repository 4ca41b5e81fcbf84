"""Scores, each a share from 0 to 1 with its 95% confidence interval."""

from collections.abc import Iterable, Mapping
from math import sqrt
from typing import NamedTuple

import numpy as np
from msgspec import Struct

_Z = 1.96
_RESAMPLES = 1000


class Score(Struct, frozen=True):
    value: float
    low: float
    high: float


class Matches(NamedTuple):
    """How many things were found rightly, found at all, and labelled."""

    right: int
    found: int
    wanted: int


def share(successes: Iterable[bool]) -> Score | None:
    """The share of successes, with Wilson's interval."""
    trials = list(successes)
    return _rounded(*_wilson(sum(trials), len(trials))) if trials else None


def independent_scores(tally: Matches) -> list[Score | None]:
    """Precision, recall and F1 of things that are right or wrong each on its own."""
    right, found, wanted = tally
    scores = [_rounded(*_wilson(right, count)) if count else None for count in (found, wanted)]
    if not found + wanted:
        return [*scores, None]
    # F1 rises with Jaccard's index, which is a plain share.
    jaccard = _wilson(right, found + wanted - right)
    return [*scores, _rounded(*(2 * each / (1 + each) for each in jaccard))]


def clustered_scores(lines: Mapping[Matches, int]) -> list[Score | None]:
    """Precision, recall and F1 of slots, from how many lines have each tally.

    Lines are resampled whole, as their slots err together. Resampling a few flawless lines
    shows no doubt at all, so no interval is narrower than that of independent slots.
    """
    if not lines:
        return [None] * 3
    tallies, counts = map(np.array, zip(*sorted(lines.items()), strict=True))
    draws = np.random.default_rng(0).multinomial(counts.sum(), counts / counts.sum(), _RESAMPLES)
    right, found, wanted = (draws @ tallies).T
    ratios = [(right, found), (right, wanted), (2 * right, found + wanted)]
    scores = independent_scores(Matches(*(counts @ tallies).tolist()))
    for index, (top, bottom) in enumerate(ratios):
        if score := scores[index]:
            low, high = np.quantile(top[bottom > 0] / bottom[bottom > 0], [0.025, 0.975])
            scores[index] = _rounded(score.value, min(low, score.low), max(high, score.high))
    return scores


def _wilson(successes: int, count: int) -> tuple[float, float, float]:
    value = successes / count
    centre = value + _Z**2 / (2 * count)
    margin = _Z * sqrt(value * (1 - value) / count + _Z**2 / (4 * count**2))
    low, high = ((centre + side * margin) / (1 + _Z**2 / count) for side in (-1, 1))
    return value, max(low, 0.0), min(high, 1.0)


def _rounded(value: float, low: float, high: float) -> Score:
    """To four places, but only a flawless score is 1."""
    value = min(value, 0.9999) if value < 1 else value
    return Score(*(round(float(number), 4) for number in (value, min(low, value), high)))
