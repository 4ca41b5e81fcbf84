"""What a freshly trained model makes of its author's own examples."""

from random import Random
from typing import NamedTuple

from sayso.domain.domain import Domain
from sayso.evaluation.metrics import confusions
from sayso.evaluation.outcomes import Outcome, outcomes_of
from sayso.runtime.model import Model

_MOST_LINES = 5000


class Review(NamedTuple):
    lines: int
    wrong: list[Outcome]
    confusions: list[tuple[tuple[str, str], int]]  # (meant, read), how often; commonest first


def review(model: Model, domain: Domain) -> Review:
    examples = domain.examples
    kept = sorted(Random(0).sample(range(len(examples)), min(len(examples), _MOST_LINES)))
    outcomes = outcomes_of(model, (examples[index] for index in kept))
    wrong = [outcome for outcome in outcomes if not outcome.is_exact]
    mixed_up = confusions(outcome for outcome in wrong if not outcome.intent_is_right)
    return Review(len(outcomes), wrong, mixed_up.most_common())
