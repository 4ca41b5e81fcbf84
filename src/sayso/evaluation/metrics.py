"""Scores, each a share from 0 to 1 with its 95% confidence interval."""

from collections import defaultdict
from collections.abc import Callable, Iterable, Sequence
from math import sqrt

import numpy as np
from msgspec import Struct
from msgspec.structs import asdict

from sayso.domain.schema import parent_of
from sayso.evaluation.outcomes import Outcome

_Z = 1.96
_RESAMPLES = 1000


class Score(Struct, frozen=True):
    value: float
    low: float
    high: float


class Metrics(Struct, frozen=True):
    """A score is None where no line bears on it."""

    lines: int
    intent_accuracy: Score | None
    parent_accuracy: Score | None
    slot_precision: Score | None
    slot_recall: Score | None
    slot_f1: Score | None
    exact_match: Score | None
    in_scope_accuracy: Score | None
    out_of_scope_recall: Score | None
    risky_acted: Score | None  # of right and complete risky commands, those that get `act`
    risky_wrongly_acted: int
    calibration_error: float


class Evaluation(Metrics, frozen=True):
    by_kind: dict[str, Metrics]


def evaluation_of(outcomes: Sequence[Outcome]) -> Evaluation:
    by_kind = metrics_by(outcomes, lambda outcome: outcome.example.kind)
    return Evaluation(**asdict(measure(outcomes)), by_kind=by_kind)


def metrics_by(
    outcomes: Iterable[Outcome], key: Callable[[Outcome], str | None]
) -> dict[str, Metrics]:
    groups = defaultdict(list)
    for outcome in outcomes:
        if name := key(outcome):
            groups[name].append(outcome)
    return {name: measure(groups[name]) for name in sorted(groups)}


def measure(outcomes: Sequence[Outcome]) -> Metrics:
    precision, recall, f1 = slot_scores(outcomes)
    has_parents = any(parent_of(outcome.example.intent) for outcome in outcomes)
    return Metrics(
        lines=len(outcomes),
        intent_accuracy=share(each.intent_is_right for each in outcomes),
        parent_accuracy=share(
            _top_level(each.example.intent) == _top_level(each.parse.intent)
            for each in outcomes
            if has_parents
        ),
        slot_precision=precision,
        slot_recall=recall,
        slot_f1=f1,
        exact_match=share(each.is_exact for each in outcomes),
        in_scope_accuracy=share(each.intent_is_right for each in outcomes if each.example.intent),
        out_of_scope_recall=share(e.intent_is_right for e in outcomes if not e.example.intent),
        risky_acted=share(
            each.parse.decision == "act"
            for each in outcomes
            if each.risky and each.is_exact and each.parse.slots and not each.parse.missing
        ),
        risky_wrongly_acted=sum(
            each.risky and each.parse.decision == "act" and not each.is_exact for each in outcomes
        ),
        calibration_error=round(calibration_error(outcomes), 4),
    )


def share(successes: Iterable[bool]) -> Score | None:
    """The share of successes, with Wilson's interval."""
    trials = list(successes)
    if not trials:
        return None
    count, value = len(trials), sum(trials) / len(trials)
    centre = value + _Z**2 / (2 * count)
    margin = _Z * sqrt(value * (1 - value) / count + _Z**2 / (4 * count**2))
    low, high = ((centre + side * margin) / (1 + _Z**2 / count) for side in (-1, 1))
    return _rounded(value, max(low, 0.0), min(high, 1.0))


def slot_scores(outcomes: Sequence[Outcome], slot: str | None = None) -> list[Score | None]:
    """Precision, recall and F1 of spans. Lines are resampled whole: their slots err together."""
    rows = [
        [sum(slot in (None, name) for name, _, _ in spans) for spans in (w & f, f, w)]
        for w, f in ((outcome.wanted_spans, outcome.found_spans) for outcome in outcomes)
    ]
    if not rows:
        return [None] * 3
    kinds, counts = np.unique(rows, axis=0, return_counts=True)
    draws = np.random.default_rng(0).multinomial(len(rows), counts / len(rows), _RESAMPLES)
    right, found, wanted = (np.vstack([counts, draws]) @ kinds).T  # row 0 is the set itself
    ratios = [(right, found), (right, wanted), (2 * right, found + wanted)]
    return [
        _rounded(
            top[0] / bottom[0], *np.quantile(top[bottom > 0] / bottom[bottom > 0], [0.025, 0.975])
        )
        if bottom[0]
        else None
        for top, bottom in ratios
    ]


def confidence_bins(outcomes: Iterable[Outcome]) -> list[list[Outcome]]:
    """The outcomes in each tenth of confidence."""
    bins: list[list[Outcome]] = [[] for _ in range(10)]
    for outcome in outcomes:
        bins[min(9, int(10 * outcome.parse.confidence))].append(outcome)
    return bins


def calibration_error(outcomes: Sequence[Outcome]) -> float:
    """The expected gap between confidence and exact match."""
    gaps = (sum(e.is_exact - e.parse.confidence for e in own) for own in confidence_bins(outcomes))
    return sum(map(abs, gaps)) / max(len(outcomes), 1)


def _top_level(intent: str | None) -> str | None:
    return parent_of(intent) or intent


def _rounded(*numbers: float) -> Score:
    return Score(*(round(float(number), 4) for number in numbers))
