from collections import Counter
from itertools import product

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from msgspec.structs import astuple

from sayso.evaluation.intervals import Matches, clustered_scores, independent_scores, percent, share


def samples(successes, count):
    return [True] * successes + [False] * (count - successes)


def test_known_wilson_intervals():
    known = {5: (0.5, 0.2366, 0.7634), 0: (0, 0, 0.2775), 10: (1, 0.7225, 1)}
    for successes, score in known.items():
        assert astuple(share(samples(successes, 10))) == pytest.approx(score, abs=1e-4)
    assert share([]) is None


@given(st.integers(0, 60), st.integers(1, 60))
def test_the_interval_holds_every_share_that_a_score_test_accepts(successes, failures):
    count, shares = successes + failures, np.linspace(0, 1, 20_001)
    accepted = shares[(successes / count - shares) ** 2 <= 1.96**2 * shares * (1 - shares) / count]
    score = share(samples(successes, count))
    assert (score.low, score.high) == pytest.approx((accepted[0], accepted[-1]), abs=2e-4)


def test_one_failure_in_many_is_not_rounded_away():
    assert percent(share(samples(49_999, 50_000)).value) == "99.9"
    assert [percent(0.996, 0), percent(1)] == ["99", "100.0"]


def test_a_share_is_rounded_once():
    assert percent(share(samples(248, 255)).value) == "97.3"


def test_precision_recall_and_f1():
    assert [score.value for score in independent_scores(Matches(3, 4, 6))] == [0.75, 0.5, 0.6]
    assert [score and score.value for score in independent_scores(Matches(0, 0, 2))] == [None, 0, 0]
    assert independent_scores(Matches(0, 0, 0)) == [None] * 3


def test_resampling_agrees_with_every_possible_resample():
    lines = [Matches(40, 40, 40)] * 2 + [
        Matches(0, 30, 40),
        Matches(10, 50, 40),
        Matches(30, 30, 50),
    ]
    right, found, wanted = np.array(list(product(lines, repeat=len(lines)))).sum(axis=1).T
    exhaustive = [right / found, right / wanted, 2 * right / (found + wanted)]
    for score, values in zip(clustered_scores(Counter(lines)), exhaustive, strict=True):
        assert np.quantile(values, 0.01) - 1e-4 <= score.low <= np.quantile(values, 0.04) + 1e-4
        assert np.quantile(values, 0.96) - 1e-4 <= score.high <= np.quantile(values, 0.99) + 1e-4


def test_a_few_flawless_lines_leave_doubt():
    precision, _, f1 = clustered_scores({Matches(1, 1, 1): 10})
    assert precision == share(samples(10, 10))
    assert f1.low < 0.9
