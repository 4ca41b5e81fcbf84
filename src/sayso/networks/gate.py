"""When the first stage may answer alone, and how the second joins it otherwise."""

import torch
from torch import Tensor, nn

from sayso.networks.config import TrainConfig
from sayso.networks.heads import Logits

# Signs of the first stage's uncertainty are weighed and summed. With these weights, its answering
# alone cost next to nothing on the development sets. It never rejects: it would reject paraphrases.
_MOST_UNCERTAINTY = 0.7
_RIVAL_INTENTS, _OFF_TOPIC, _NO_REQUEST, _RIVAL_TAGS, _UNSEEN_WORD = 10.0, 0.3, 6.0, 0.5, 0.5
_SHARP_SCALE = 24.0  # label smoothing leaves the intent logits too flat
_FIRST_STAGE_SHARE = 0.3  # of blended intents and rejection logits


class Gate(nn.Module):
    unseen_weight: Tensor  # [vocabulary] fades each time that a command has the subword
    usual_best: Tensor  # the encoder's mean logit for its best intent

    def __init__(self, vocabulary: int, config: TrainConfig) -> None:
        super().__init__()
        self._sharpness = _SHARP_SCALE / config.logit_scale
        self._shares = (_FIRST_STAGE_SHARE, _FIRST_STAGE_SHARE, config.first_stage_tag_share)
        self.register_buffer("unseen_weight", torch.full((vocabulary,), _UNSEEN_WORD))
        self.register_buffer("usual_best", torch.zeros(()))

    @torch.no_grad()
    def observe(self, subwords: Tensor, intents: Tensor) -> None:
        """Note some commands' subwords [tokens], and the encoder's logits [commands, intents]."""
        self.unseen_weight[subwords] *= 0.7
        if len(intents):
            self.usual_best.lerp_(intents.amax(1).mean(), 0.1)

    def judged(self, first: Logits, subwords: Tensor, features: Tensor) -> Logits:
        """Whether the first stage is sure of a command, then its answer on the encoder's scale."""
        intents, rejection_logits, *tags = first
        intents = intents - intents.amax(0)
        unseen = (
            self.unseen_weight[subwords] - features.amax(1)
        ).relu()  # a marked value may be new
        uncertainty = (
            _RIVAL_INTENTS * (self._sharpness * intents).logsumexp(0)
            + rejection_logits.exp() @ rejection_logits.new_tensor([_OFF_TOPIC, _NO_REQUEST])
            + unseen.sum(0)
        )
        if tags:
            uncertainty = uncertainty - _RIVAL_TAGS * tags[0].amax(1).sum(0)
        return uncertainty < _MOST_UNCERTAINTY, intents + self.usual_best, rejection_logits, *tags

    def blended(self, first: Logits, second: Logits) -> Logits:
        """Where the two disagree, the best intent's logit falls, and a command is less likely."""
        intents, rejection_logits, *tags = (
            share * one + (1 - share) * other
            for one, other, share in zip(first, second, self._shares, strict=False)
        )
        return intents, rejection_logits, *(each.log_softmax(1) for each in tags)
