"""What a freshly trained model makes of its author's own commands."""

from collections.abc import Sequence
from random import Random
from typing import NamedTuple

from sayso.evaluation.outcomes import Outcome, outcomes_of
from sayso.runtime.model import Model
from sayso.text.examples import Example

_MOST_LINES = 5000
# The author asked for these questions, by the contract or by policy.
_WANTED = {
    "missing",
    "unresolved",
    "ambiguous",
    "out_of_bounds",
    "guessed",
    "always_confirm",
    "large_amount",
}


class Review(NamedTuple):
    lines: int
    faults: list[Outcome]  # each is read wrongly, or asked about for no reason of the author's


def review(model: Model, own: Sequence[Example]) -> Review:
    kept = sorted(Random(0).sample(range(len(own)), min(len(own), _MOST_LINES)))
    outcomes = outcomes_of(model, (own[index] for index in kept))
    return Review(len(outcomes), [each for each in outcomes if _is_a_fault(each)])


def _is_a_fault(outcome: Outcome) -> bool:
    parse = outcome.parse
    if parse.decision == "confirm" and _WANTED.issuperset(doubt.code for doubt in parse.doubts):
        return not outcome.intent_is_right
    is_right = outcome.intent_is_right and (
        outcome.is_exact or outcome.wanted_spans == outcome.found_spans
    )
    return parse.decision == "confirm" or not is_right
