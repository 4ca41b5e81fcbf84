"""Fitting confidence and thresholds on lines that the network has not yet seen."""

from collections.abc import Callable, Sequence
from typing import NamedTuple

import torch
from msgspec.structs import replace
from torch import Tensor
from torch.nn import functional

from sayso.decision.judge import Thresholds
from sayso.networks.base import IGNORED, Instance
from sayso.runtime.calibration import Calibration, logit
from sayso.runtime.encodings.base import Scores
from sayso.runtime.manifest import Manifest
from sayso.runtime.parse import Parse
from sayso.runtime.parser import Parser
from sayso.text.document import word_spans

_MOST_WRONG, _MOST_WRONG_IF_RISKY = 0.05, 0.005  # among held-out parses above a threshold


class CalibrationSample(NamedTuple):
    instance: Instance
    scores: Scores
    weight: float  # lower where many are variations of one source line


def calibrate(parser: Parser, samples: Sequence[CalibrationSample], templates: int) -> Manifest:
    """The parser's manifest with a fitted calibration and thresholds.

    A small domain holds out only a few dozen lines, so each fit is drawn towards its default.
    """
    commands = [sample for sample in samples if sample.instance.intent != IGNORED]
    if not commands:
        return parser.manifest
    calibration = replace(_fit_gate(samples), temperature=_fit_temperature(commands))
    open_gates = Thresholds(act=0, risky=0)
    parser.manifest = replace(parser.manifest, calibration=calibration, thresholds=open_gates)

    parsed = [
        (sample, parser.decide(sample.instance.document, sample.scores)) for sample in samples
    ]
    accepted = [(sample, parse) for sample, parse in parsed if parse.intent]
    logits = torch.tensor([logit(parse.confidence) for _, parse in accepted])
    right = torch.tensor([float(_is_right(sample, parse)) for sample, parse in accepted])
    weights = torch.tensor([sample.weight for sample, _ in accepted])

    def loss(fit: Tensor) -> Tensor:
        scaled = fit[0] * logits + fit[1]
        return functional.binary_cross_entropy_with_logits(scaled, right, weights, reduction="sum")

    # The finished network will have learnt these lines too, hence the bias towards right.
    slope, bias = _minimise(loss, usual=(0.95, 0.8), spreads=(0.06, 0.3))
    # A held-out template is all new wording, but hundreds of templates cover most that is typed.
    bias = round(bias + 0.55 * min(1, templates / 200), 4)
    probabilities, defaults = torch.sigmoid(slope * logits + bias), Thresholds()
    # A threshold has to stop only the mistakes that nothing else asks about.
    weights *= torch.tensor([parse.decision == "act" for _, parse in accepted])
    thresholds = Thresholds(
        act=_threshold(probabilities, right, weights, _MOST_WRONG, defaults.act, 0.7),
        risky=_threshold(probabilities, right, weights, _MOST_WRONG_IF_RISKY, 0.75, defaults.risky),
    )
    calibration = replace(calibration, right=(slope, bias))
    return replace(parser.manifest, calibration=calibration, thresholds=thresholds)


def _minimise(
    loss: Callable[[Tensor], Tensor], usual: Sequence[float], spreads: Sequence[float]
) -> list[float]:
    """The likeliest parameters, given normal priors around `usual`."""
    centre, spread = torch.tensor(usual), torch.tensor(spreads)
    deviations = torch.zeros(len(usual), requires_grad=True)
    optimizer = torch.optim.LBFGS([deviations], max_iter=100, line_search_fn="strong_wolfe")

    def objective() -> Tensor:
        optimizer.zero_grad()
        total = loss(centre + spread * deviations) + deviations.square().sum() / 2
        total.backward()
        return total

    optimizer.step(objective)
    return [round(value, 4) for value in (centre + spread * deviations).tolist()]


def _fit_temperature(commands: Sequence[CalibrationSample]) -> float:
    logits = torch.stack([torch.as_tensor(sample.scores.intents) for sample in commands])
    gold = torch.tensor([sample.instance.intent for sample in commands])
    weights = torch.tensor([sample.weight for sample in commands])

    def loss(fit: Tensor) -> Tensor:
        return functional.cross_entropy(logits / fit.exp(), gold, reduction="none") @ weights

    return round(float(torch.tensor(_minimise(loss, [0.0], [0.3])).exp()), 4)


def _fit_gate(samples: Sequence[CalibrationSample]) -> Calibration:
    """Weigh the two refusal heads, and how near the text is to its best intent."""
    rejection_logits = torch.stack(
        [torch.as_tensor(sample.scores.rejection_logits) for sample in samples]
    )
    best = torch.tensor([float(sample.scores.intents.max()) for sample in samples])
    is_command = torch.tensor([sample.instance.intent != IGNORED for sample in samples])
    weights = torch.tensor([sample.weight for sample in samples])
    if is_command.all():
        return Calibration()
    # How many sentences of no class were made up says nothing of how often people type them.
    weights[~is_command] *= 0.25 * weights[is_command].sum() / weights[~is_command].sum()
    middle, spread = float(best[is_command].mean()), float(best.std()) + 1e-3
    nearness = (best - middle) / spread

    def loss(fit: Tensor) -> Tensor:
        on_topic = torch.sigmoid(fit[0] * rejection_logits[:, 0] + fit[1] * nearness + fit[2])
        probability = (on_topic * torch.sigmoid(fit[3] * rejection_logits[:, 1] + fit[4])).clamp(
            1e-6, 1 - 1e-6
        )
        return functional.binary_cross_entropy(
            probability, is_command.float(), weights, reduction="sum"
        )

    off_topic, near, bias, no_request, request_bias = _minimise(
        loss, usual=(-0.8, 0.5, 1.0, -1.0, 0.5), spreads=(0.2, 0.5, 0.7, 0.1, 0.3)
    )
    topic = (off_topic, near / spread, bias - near * middle / spread)
    return Calibration(topic=topic, request=(no_request, request_bias))


def _is_right(sample: CalibrationSample, parse: Parse) -> bool:
    instance, sentence = sample.instance, sample.instance.document.sentence
    wanted = [
        (slot, sentence.starts[start], sentence.ends[stop - 1])
        for slot, start, stop in word_spans(instance.example, sentence)
    ]
    found = [(slot.name, slot.start, slot.end) for slot in parse.slots]
    return parse.intent == instance.example.intent and (
        found == wanted or sample.scores.tags is None
    )


def _threshold(
    probabilities: Tensor,
    right: Tensor,
    weights: Tensor,
    most_wrong: float,
    low: float,
    high: float,
) -> float:
    """The lowest threshold from `low` to `high` above which few enough parses were wrong."""
    for percent in range(round(100 * low), round(100 * high)):
        above = weights * (probabilities >= percent / 100)
        if above @ (1 - right) <= most_wrong * above.sum():
            return percent / 100
    return high
