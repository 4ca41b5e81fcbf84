"""The lowest scores that a user accepts."""

import re
from decimal import Decimal
from typing import NamedTuple

from sayso.errors import SaysoError, suggest
from sayso.evaluation.metrics import SCORE_LABELS, Metrics

_AMOUNT = re.compile(r"(\d+\.?\d*|\.\d+) ?(%?)")


class Floor(NamedTuple):
    metric: str  # a key of SCORE_LABELS
    least: float

    def shortfall(self, metrics: Metrics) -> str | None:
        """A sentence if the score is below the floor."""
        score = getattr(metrics, self.metric)
        if score is None:
            raise SaysoError(
                f"no line bears on {self.metric}, so it cannot be checked. "
                "Add such lines, or name another score."
            )
        if score.value >= self.least:
            return None
        return f"{self.metric} is {100 * score.value:g}%, under {100 * self.least:g}%."


def read_floor(text: str) -> Floor:
    """Read `0.9`, `90`, `90%` or `slot_f1=90`. Up to 1, a bare number is a share."""
    name, _, amount = (part.strip() for part in text.rpartition("="))
    metric = name.lower().replace("-", "_") or "exact_match"
    if metric not in SCORE_LABELS:
        raise SaysoError(f"there is no score '{name}'. {suggest(metric, SCORE_LABELS)}")
    match = _AMOUNT.fullmatch(amount)
    if not match or (number := Decimal(match[1])) > 100:
        raise SaysoError(f"'{amount}' is no score. Give one such as 0.9, 90 or slot_f1=90.")
    if 1 < number < 2 and not match[2]:
        raise SaysoError(f"{number} is too much for a share. For a percentage, write {number}%.")
    return Floor(metric, float(number / 100 if match[2] or number > 1 else number))
