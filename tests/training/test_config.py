from itertools import pairwise

import pytest

from sayso.domain.domain import Domain
from sayso.domain.schema import Intent, Schema, SlotSpec
from sayso.text.examples import Example
from sayso.training.config import configure
from sayso.values.specs import BUILT_IN


def domain_of(intents=10, lines=20, free=0, typed=0):
    slots = {f"free{n}": SlotSpec("text") for n in range(free)}
    slots |= {f"typed{n}": SlotSpec("number") for n in range(typed)}
    contracts = {str(n): Intent(slots if n == 0 else {}) for n in range(intents)}
    examples = tuple(Example("text", name) for name in contracts for _ in range(lines))
    return Domain(Schema("en", BUILT_IN, contracts), examples)


@pytest.mark.parametrize(
    "domains",
    [
        [domain_of(intents=count) for count in range(2, 80)],
        [domain_of(intents=70, lines=count) for count in range(3, 90)],
        [domain_of(intents=70, typed=count) for count in range(3)],
        [domain_of(free=count, typed=10 - count) for count in range(11)],
    ],
)
def test_one_more_intent_line_or_slot_moves_no_setting_far(domains):
    for one, other in pairwise(map(configure, domains)):
        for name in ("instances", "batch_size", "learning_rate", "logit_scale", "rejection_weight"):
            assert getattr(other, name) == pytest.approx(getattr(one, name), rel=0.07), name
