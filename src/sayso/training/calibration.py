"""Fitting rejection and confidence on lines that the network has not yet seen."""

from collections.abc import Callable, Sequence
from typing import NamedTuple

import torch
from msgspec.structs import replace
from torch import Tensor
from torch.nn import functional

from sayso.networks.base import IGNORED, Instance
from sayso.runtime.calibration import Calibration, logit
from sayso.runtime.encodings.base import Scores
from sayso.runtime.manifest import Forecast
from sayso.runtime.parse import Parse
from sayso.runtime.parser import Parser
from sayso.text.document import word_spans

# How models of 10 to 40 lines an intent do on people's own text: `python -m benchmarks.confidence`.
PRIOR = Calibration(right=(1.34, -0.87), open_list=-0.09, stray_words=-0.25, log_probability=-1.17)
_SPREADS = (0.15, 0.6)  # of the slope and the bias, from one domain to the next


class CalibrationSample(NamedTuple):
    instance: Instance
    scores: Scores
    weight: float  # lower where many are variations of one source line


def fit_gates(samples: Sequence[CalibrationSample]) -> Calibration:
    """The prior, with its temperature and its rejection fitted to variations of held-out lines.

    A small domain holds out only a few dozen lines, so each fit is drawn towards its default.
    """
    commands = [sample for sample in samples if sample.instance.intent != IGNORED]
    if not commands:
        return PRIOR
    return replace(_fit_rejection(samples), temperature=_fit_temperature(commands))


def fit_confidence(parser: Parser, instances: Sequence[Instance]) -> tuple[Calibration, Forecast]:
    """Move confidence from its prior to how the parser does on real lines that it has not seen."""
    documents, prior = [instance.document for instance in instances], parser.manifest.calibration
    scores = parser.score_many(documents)
    parses = list(map(parser.decide, documents, scores, strict=True))
    accepted = [each for each in zip(instances, scores, parses, strict=True) if each[2].intent]
    logits = torch.tensor([logit(parse.confidence) for _, _, parse in accepted])
    right = torch.tensor([float(is_right(*each)) for each in accepted])

    def loss(fit: Tensor) -> Tensor:
        scaled = fit[0] * logits + fit[1]
        return functional.binary_cross_entropy_with_logits(scaled, right, reduction="sum")

    slope, bias = _minimise(loss, usual=(1.0, 0.0), spreads=_SPREADS)
    calibration = replace(
        prior,
        right=(slope * prior.right[0], slope * prior.right[1] + bias),
        open_list=slope * prior.open_list,
        stray_words=slope * prior.stray_words,
        log_probability=slope * prior.log_probability,
    )
    parser.manifest = replace(parser.manifest, calibration=calibration)
    parses = list(map(parser.decide, documents, scores, strict=True))
    acts = [parse.confidence for parse in parses if parse.decision == "act"]
    # So few lines hold few errors, and their confidence says more than a count of those would.
    wrong = 1 - sum(acts) / len(acts) if acts else 0.0
    return calibration, Forecast(len(parses), round(len(acts) / len(parses), 3), round(wrong, 3))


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


def _fit_rejection(samples: Sequence[CalibrationSample]) -> Calibration:
    """Weigh the two rejection heads, and how near the text is to its best intent."""
    rejection_logits = torch.stack(
        [torch.as_tensor(sample.scores.rejection_logits) for sample in samples]
    )
    best = torch.tensor([float(sample.scores.intents.max()) for sample in samples])
    is_command = torch.tensor([sample.instance.intent != IGNORED for sample in samples])
    weights = torch.tensor([sample.weight for sample in samples])
    if is_command.all():
        return PRIOR
    # How many sentences of no class were made up says nothing of how often people type them.
    weights[~is_command] *= 0.25 * weights[is_command].sum() / weights[~is_command].sum()
    middle = float(best[is_command].mean())
    nearness = best - middle  # in logits: among few intents it barely varies, and tells little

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
    topic = (off_topic, near, round(bias - near * middle, 4))
    return replace(PRIOR, topic=topic, request=(no_request, request_bias))


def is_right(instance: Instance, scores: Scores, parse: Parse) -> bool:
    sentence = instance.document.sentence
    wanted = [
        (slot, sentence.starts[start], sentence.ends[stop - 1])
        for slot, start, stop in word_spans(instance.example, sentence)
    ]
    found = [(slot.name, slot.start, slot.end) for slot in parse.slots]
    return parse.intent == instance.example.intent and (found == wanted or scores.tags is None)
