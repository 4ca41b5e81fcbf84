"""The one scorer: every engine's intents and spans go through `sayso evaluate`'s own metrics."""

from collections.abc import Sequence
from typing import NamedTuple

from msgspec.structs import asdict, replace

import sayso
from sayso.evaluation.intervals import Score
from sayso.evaluation.metrics import Metrics, measure
from sayso.evaluation.outcomes import Outcome
from sayso.text.examples import Example


class Prediction(NamedTuple):
    """All that is scored. A peer acts on whatever it gives an intent."""

    intent: str | None
    spans: Sequence[tuple[str, int, int]]
    acts: bool = True
    confidence: float = 1.0


def prediction_of(parse: sayso.Parse) -> Prediction:
    spans = [(slot.name, slot.start, slot.end) for slot in parse.slots]
    return Prediction(parse.intent, spans, parse.decision == "act", parse.confidence)


def by_span(lines: Sequence[Example], predictions: Sequence[Prediction]) -> list[Outcome]:
    """The peers give no values, so no engine's are compared. No intent means no slots."""
    outcomes = []
    for line, (intent, spans, acts, confidence) in zip(lines, predictions, strict=True):
        places = sorted({tuple(span) for span in spans if intent}, key=lambda span: span[1:])
        slots = tuple(sayso.Slot(n, a, b, line.text[a:b], line.text[a:b]) for n, a, b in places)
        decision = "reject" if intent is None else "act" if acts else "confirm"
        parse = sayso.Parse(line.text, intent, confidence, decision, slots=slots)
        wanted = tuple(replace(span, value=None) for span in line.slots)
        outcomes.append(Outcome(replace(line, slots=wanted), parse, risky=False))
    return outcomes


def shares(metrics: Metrics) -> dict[str, float]:
    return {name: each.value for name, each in asdict(metrics).items() if isinstance(each, Score)}


def decision_figures(outcomes: Sequence[Outcome]) -> dict[str, float]:
    """The share of the commands that get `act`, the share of acts that are wrong, and the error."""
    acts = [each for each in outcomes if each.parse.decision == "act"]
    commands = [each for each in outcomes if each.example.intent]
    return {
        "acted": sum(each.parse.decision == "act" for each in commands) / len(commands),
        "wrong_acts": sum(each.is_wrong_act for each in acts) / max(len(acts), 1),
        "calibration_error": measure(outcomes).calibration_error,
    }
