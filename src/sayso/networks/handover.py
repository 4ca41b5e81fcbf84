"""When the default network's reader may answer alone, and how the encoder joins it otherwise."""

import torch
from torch import Tensor, nn

from sayso.networks.heads import Answer
from sayso.networks.regimes import Regime

# The reader's doubts are weighed and summed. With these weights, its answering alone cost next to
# nothing on the development sets. It is never left to reject a text: it would reject paraphrases.
_MOST_DOUBT = 0.7
_RIVAL_INTENTS, _OFF_TOPIC, _NO_REQUEST, _RIVAL_TAGS, _UNSEEN_PIECE = 10.0, 0.3, 6.0, 0.5, 0.5
_SHARP_SCALE = 24.0  # label smoothing leaves the intent logits too flat
_READER_SHARE = 0.3  # of blended intents and refusals


class Handover(nn.Module):
    strangeness: Tensor  # [vocabulary] fades each time that a command has the piece
    usual_best: Tensor  # the encoder's mean logit for its best intent

    def __init__(self, vocabulary: int, regime: Regime) -> None:
        super().__init__()
        self._sharpness = _SHARP_SCALE / regime.scale
        self._shares = (_READER_SHARE, _READER_SHARE, regime.tag_share)
        self.register_buffer("strangeness", torch.full((vocabulary,), _UNSEEN_PIECE))
        self.register_buffer("usual_best", torch.zeros(()))

    @torch.no_grad()
    def observe(self, pieces: Tensor, intents: Tensor) -> None:
        """Note some commands' pieces [tokens], and the encoder's logits [commands, intents]."""
        self.strangeness[pieces] *= 0.7
        if len(intents):
            self.usual_best.lerp_(intents.amax(1).mean(), 0.1)

    def judged(self, read: Answer, pieces: Tensor, marks: Tensor) -> Answer:
        """Whether the reader is sure of a command, then its answer on the encoder's scale."""
        intents, refusals, *tags = read
        intents = intents - intents.amax(0)
        unseen = (self.strangeness[pieces] - marks.amax(1)).relu()  # a marked value may be new
        doubt = (
            _RIVAL_INTENTS * (self._sharpness * intents).logsumexp(0)
            + refusals.exp() @ refusals.new_tensor([_OFF_TOPIC, _NO_REQUEST])
            + unseen.sum(0)
        )
        if tags:
            doubt = doubt - _RIVAL_TAGS * tags[0].amax(1).sum(0)
        return doubt < _MOST_DOUBT, intents + self.usual_best, refusals, *tags

    def blended(self, read: Answer, studied: Answer) -> Answer:
        """Where the two disagree, the best intent's logit falls, and with it a command's chance."""
        intents, refusals, *tags = (
            share * first + (1 - share) * second
            for first, second, share in zip(read, studied, self._shares, strict=False)
        )
        return intents, refusals, *(each.log_softmax(1) for each in tags)
