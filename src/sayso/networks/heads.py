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
from sayso.networks.base import IGNORED, Lesson
from sayso.networks.batches import Layout
from sayso.networks.regimes import Regime
from sayso.runtime.decoding import tag_count
from sayso.runtime.encodings.base import Scores

Answer = Sequence[Tensor]  # intents, refusals and, if the domain has slots, tags

_UNKNOWN = -1.0
# Whether a kind of example is off topic, and whether it is no request.
_REFUSALS = {
    COMMAND: (0.0, 0.0),
    NEAR_MISS: (_UNKNOWN, 1.0),
    NEUTRAL: (1.0, _UNKNOWN),
    OTHER_REQUEST: (1.0, 0.0),
    OUT_OF_SCOPE: (_UNKNOWN, _UNKNOWN),  # one of the two, and the network may choose which
}
_OTHER_NON_REQUEST = (_UNKNOWN, 1.0)


class Heads(nn.Module):
    def __init__(self, schema: Schema, width: int, mark_count: int, scale: float) -> None:
        super().__init__()
        self._scale = scale
        self.prototypes = nn.Parameter(torch.randn(len(schema.intents), width) / width**0.5)
        self.refusals = nn.Linear(width, 2)
        self.tags = nn.Linear(width + mark_count, tag_count(schema)) if schema.slot_names else None

    def forward(
        self, sentences: Tensor, states: Tensor, marks: Tensor, firsts: Tensor
    ) -> tuple[Tensor, ...]:
        """[..., width], [tokens, width] -> [..., intents], [..., 2], [words, tags]"""
        directions = self._scale * functional.normalize(self.prototypes, dim=-1).T
        intents = sentences @ directions / sentences.norm(dim=-1, keepdim=True)
        if self.tags is None:
            return intents, self.refusals(sentences)
        words = torch.cat([states, 2 * marks], 1)[firsts]  # the marks reach the tags directly too
        return intents, self.refusals(sentences), self.tags(words).log_softmax(-1)


def by_text(answers: Answer, lessons: Sequence[Lesson]) -> list[Answer]:
    """A batch's answers, one for each of its texts."""
    intents, refusals, *tags = answers
    split = [each.split([len(lesson.tags) for lesson in lessons]) for each in tags]
    return list(zip(intents, refusals, *split, strict=True))


def as_scores(answer: Answer) -> Scores:
    return Scores(*(part.cpu().numpy() for part in answer))


def lesson_losses(answers: Answer, lessons: Sequence[Lesson], regime: Regime) -> Tensor:
    """Each lesson's loss: [lessons]"""
    intents, refusals, *tags = answers
    device = intents.device
    gold = torch.tensor([lesson.intent for lesson in lessons], device=device)
    losses = functional.cross_entropy(
        intents, gold, reduction="none", label_smoothing=regime.smoothing
    )

    kinds = [lesson.example.kind or "" for lesson in lessons]
    targets = torch.tensor([_REFUSALS.get(k, _OTHER_NON_REQUEST) for k in kinds], device=device)
    is_known, soft = targets != _UNKNOWN, targets.clamp(0.01, 0.99)
    each = functional.binary_cross_entropy_with_logits(refusals, soft, reduction="none")
    either = -torch.log1p(-0.999 * torch.sigmoid(-refusals).prod(1))
    losses = losses + regime.refusal_weight * torch.where(
        is_known.any(1), (each * is_known).sum(1), either
    )

    if tags:
        words = Layout.of(torch.tensor([len(lesson.tags) for lesson in lessons], device=device))
        wanted = torch.tensor([tag for lesson in lessons for tag in lesson.tags], device=device)
        surprises = functional.nll_loss(tags[0], wanted, reduction="none")
        losses = losses + words.sum(surprises) * (gold != IGNORED)
    return losses
