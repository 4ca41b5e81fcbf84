"""The heads of the default and compact networks, and their loss.

Three questions get a head each: is the text on topic, is it a request, and for which intent. One
class for "none" would learn that unfamiliar wording means none, and swallow honest paraphrases.
"""

from collections.abc import Sequence

import torch
from torch import Tensor, nn
from torch.nn import functional

from sayso.augment.neutral import NEUTRAL, OTHER_REQUEST
from sayso.augment.stream import COMMAND, NEAR_MISS, OUT_OF_SCOPE
from sayso.domain.schema import Schema
from sayso.networks.base import IGNORED, Instance
from sayso.networks.batches import Layout
from sayso.networks.config import TrainConfig
from sayso.runtime.decoding import tag_count
from sayso.runtime.encodings.base import Scores

Logits = Sequence[Tensor]  # intents, rejection logits and, if the domain has slots, tags

_UNKNOWN = -1.0
# Whether a kind of example is off topic, and whether it is no request.
_REJECTION_TARGETS = {
    COMMAND: (0.0, 0.0),
    NEAR_MISS: (_UNKNOWN, 1.0),
    NEUTRAL: (1.0, _UNKNOWN),
    OTHER_REQUEST: (1.0, 0.0),
    OUT_OF_SCOPE: (_UNKNOWN, _UNKNOWN),  # one of the two, and the network may choose which
}
_OTHER_NON_REQUEST = (_UNKNOWN, 1.0)


class Heads(nn.Module):
    def __init__(self, schema: Schema, width: int, feature_count: int, scale: float) -> None:
        super().__init__()
        self._scale = scale
        self.prototypes = nn.Parameter(torch.randn(len(schema.intents), width) / width**0.5)
        self.rejection_logits = nn.Linear(width, 2)
        self.tags = (
            nn.Linear(width + feature_count, tag_count(schema)) if schema.slot_names else None
        )

    def forward(
        self, sentences: Tensor, states: Tensor, features: Tensor, word_starts: Tensor
    ) -> tuple[Tensor, ...]:
        """[..., width], [tokens, width] -> [..., intents], [..., 2], [words, tags]"""
        directions = self._scale * functional.normalize(self.prototypes, dim=-1).T
        intents = sentences @ directions / sentences.norm(dim=-1, keepdim=True)
        if self.tags is None:
            return intents, self.rejection_logits(sentences)
        words = torch.cat([states, 2 * features], 1)[word_starts]  # features reach the tags too
        return intents, self.rejection_logits(sentences), self.tags(words).log_softmax(-1)


def by_text(answers: Logits, instances: Sequence[Instance]) -> list[Logits]:
    """A batch's answers, one for each of its texts."""
    intents, rejection_logits, *tags = answers
    split = [each.split([len(instance.tags) for instance in instances]) for each in tags]
    return list(zip(intents, rejection_logits, *split, strict=True))


def as_scores(answer: Logits) -> Scores:
    return Scores(*(part.cpu().numpy() for part in answer))


def instance_losses(answers: Logits, instances: Sequence[Instance], config: TrainConfig) -> Tensor:
    """Each instance's loss: [instances]"""
    intents, rejection_logits, *tags = answers
    device = intents.device
    gold = torch.tensor([instance.intent for instance in instances], device=device)
    losses = functional.cross_entropy(
        intents, gold, reduction="none", label_smoothing=config.label_smoothing
    )

    kinds = [instance.example.kind or "" for instance in instances]
    targets = torch.tensor(
        [_REJECTION_TARGETS.get(k, _OTHER_NON_REQUEST) for k in kinds], device=device
    )
    is_known, soft = targets != _UNKNOWN, targets.clamp(0.01, 0.99)
    each = functional.binary_cross_entropy_with_logits(rejection_logits, soft, reduction="none")
    either = -torch.log1p(-0.999 * torch.sigmoid(-rejection_logits).prod(1))
    losses = losses + config.rejection_weight * torch.where(
        is_known.any(1), (each * is_known).sum(1), either
    )

    if tags:
        words = Layout.of(
            torch.tensor([len(instance.tags) for instance in instances], device=device)
        )
        wanted = torch.tensor(
            [tag for instance in instances for tag in instance.tags], device=device
        )
        tag_losses = functional.nll_loss(tags[0], wanted, reduction="none")
        losses = losses + words.sum(tag_losses) * (gold != IGNORED)
    return losses
