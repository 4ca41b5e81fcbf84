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
    return _wilson(sum(trials), len(trials)) if trials else None


def independent_scores(tally: Matches) -> list[Score | None]:
    """Precision, recall and F1 of things that are right or wrong each on its own."""
    right, found, wanted = tally
    scores = [_wilson(right, count) if count else None for count in (found, wanted)]
    if not found + wanted:
        return [*scores, None]
    # F1 rises with Jaccard's index, which is a plain share.
    jaccard = _wilson(right, found + wanted - right)
    low, high = (2 * each / (1 + each) for each in (jaccard.low, jaccard.high))
    return [*scores, _around(2 * right / (found + wanted), low, high)]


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
            scores[index] = _around(score.value, min(low, score.low), max(high, score.high))
    return scores


def _wilson(successes: int, count: int) -> Score:
    value = successes / count
    centre = value + _Z**2 / (2 * count)
    margin = _Z * sqrt(value * (1 - value) / count + _Z**2 / (4 * count**2))
    low, high = ((centre + side * margin) / (1 + _Z**2 / count) for side in (-1, 1))
    return _around(value, low, high)


def _around(value: float, low: float, high: float) -> Score:
    """Bounds that floating point has not pushed past the value, 0 or 1."""
    return Score(value, float(max(min(low, value), 0)), float(min(max(high, value), 1)))


def percent(share: float, places: int = 1) -> str:
    """The one place where a share is rounded. Only a flawless one shows as 100."""
    shown = 100 * share if share >= 1 else min(100 * share, 100 - 10**-places)
    return f"{shown:.{places}f}"
