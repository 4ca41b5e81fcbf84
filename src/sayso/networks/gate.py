"""When the first stage may answer alone, and how the second joins it otherwise."""

import torch
from torch import Tensor, nn
from torch.nn import functional

from sayso.networks.config import TrainConfig
from sayso.networks.heads import Logits
from sayso.runtime.calibration import logit

# The log-odds that the second stage would change the answer: a weight for each of `Gate.signs`,
# and a bias. `python -m benchmarks.confidence` fits them on domains that pretraining has not seen.
WEIGHTS, BIAS = (3.6, 2.5, 3.19, 2.41), -4.35
_SHARP_SCALE = 24.0  # label smoothing leaves the intent logits too flat
_FIRST_STAGE_SHARE = 0.3  # of blended intents and rejection logits


class Gate(nn.Module):
    usual_best: Tensor  # the encoder's mean logit for its best intent

    def __init__(self, config: TrainConfig) -> None:
        super().__init__()
        self.most_log_odds = logit(config.gate_risk)
        self._sure_rejection = -logit(config.gate_risk / 2)  # its two heads share the risk
        self._sharpness = _SHARP_SCALE / config.logit_scale
        self._shares = (_FIRST_STAGE_SHARE, _FIRST_STAGE_SHARE, config.first_stage_tag_share)
        self.register_buffer("usual_best", torch.zeros(()))

    @torch.no_grad()
    def observe(self, intents: Tensor) -> None:
        """Note the encoder's logits [commands, intents]."""
        if len(intents):
            self.usual_best.lerp_(intents.amax(1).mean(), 0.1)

    def signs(self, first: Logits) -> Tensor:
        """How much speaks for rival intents, for off topic, for no request and for rival tags."""
        intents, rejection_logits, *tags = first
        amounts = [
            (self._sharpness * (intents - intents.amax(0))).logsumexp(0, keepdim=True),
            functional.softplus(rejection_logits),
            *(-each.amax(1).sum(0, keepdim=True) for each in tags),
        ]
        return torch.cat(amounts).sqrt()

    def judged(self, first: Logits) -> Logits:
        """Whether the first stage is sure, either way; then its answer on the encoder's scale."""
        intents, rejection_logits, *tags = first
        weights = intents.new_tensor(WEIGHTS if tags else WEIGHTS[:-1])
        is_sure = self.signs(first) @ weights < self.most_log_odds - BIAS
        is_sure = is_sure | (rejection_logits.amax(0) > self._sure_rejection)
        return is_sure, intents - intents.amax(0) + self.usual_best, rejection_logits, *tags

    def blended(self, first: Logits, second: Logits) -> Logits:
        """Where the two disagree, the best intent's logit falls, and a command is less likely."""
        intents, rejection_logits, *tags = (
            share * one + (1 - share) * other
            for one, other, share in zip(first, second, self._shares, strict=False)
        )
        return intents, rejection_logits, *(each.log_softmax(1) for each in tags)
