"""The heads of the default and compact networks, and their loss.

Three questions get a head each: is the text on topic, is it a request, and for which intent. One
class for "none" would learn that unfamiliar wording means none, and swallow honest paraphrases.
"""

from collections.abc import Mapping, Sequence
from typing import NamedTuple

import numpy as np
import torch
from torch import Tensor, nn
from torch.nn import functional

from sayso.augment.neutral import NEUTRAL, OTHER_REQUEST
from sayso.augment.stream import COMMAND, NEAR_MISS, OUT_OF_SCOPE
from sayso.domain.schema import Schema
from sayso.networks.base import IGNORED, Lesson
from sayso.networks.encoder import Layout
from sayso.runtime.decoding import tag_count
from sayso.runtime.session import Array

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
_SCALE = 16.0  # of cosines, to make logits


class Batch(NamedTuple):
    pieces: Tensor  # [tokens]
    marks: Tensor  # [tokens, marks]
    firsts: Tensor  # [words]
    layout: Layout

    @classmethod
    def of(cls, texts: Sequence[Mapping[str, Array]], device: torch.device) -> "Batch":
        """Join the inputs of single texts into one row of tokens."""
        lengths = np.array([len(text["pieces"]) for text in texts])
        starts = lengths.cumsum() - lengths
        pieces, marks, firsts = (
            torch.as_tensor(np.concatenate(arrays), device=device)
            for arrays in (
                [text["pieces"] for text in texts],
                [text["marks"] for text in texts],
                [text["firsts"] + start for text, start in zip(texts, starts, strict=True)],
            )
        )
        return cls(pieces, marks, firsts, Layout.of(torch.as_tensor(lengths, device=device)))


class Heads(nn.Module):
    def __init__(self, schema: Schema, width: int, mark_count: int) -> None:
        super().__init__()
        self.prototypes = nn.Parameter(torch.randn(len(schema.intents), width) / width**0.5)
        self.refusals = nn.Linear(width, 2)
        self.tags = nn.Linear(width + mark_count, tag_count(schema)) if schema.slot_names else None

    def forward(
        self, sentences: Tensor, states: Tensor, marks: Tensor, firsts: Tensor
    ) -> tuple[Tensor, ...]:
        """[..., width], [tokens, width] -> [..., intents], [..., 2], [words, tags]"""
        directions = _SCALE * functional.normalize(self.prototypes, dim=-1).T
        intents = sentences @ directions / sentences.norm(dim=-1, keepdim=True)
        if self.tags is None:
            return intents, self.refusals(sentences)
        words = torch.cat([states, 2 * marks], 1)[firsts]  # the marks reach the tags directly too
        return intents, self.refusals(sentences), self.tags(words).log_softmax(-1)


def supervised_loss(
    outputs: Sequence[Tensor], lessons: Sequence[Lesson], smoothing: float = 0.05
) -> Tensor:
    intents, refusals, *tags = outputs
    device = intents.device
    kinds = [lesson.example.kind or "" for lesson in lessons]
    gold = torch.tensor([lesson.intent for lesson in lessons], device=device)
    loss = functional.cross_entropy(intents, gold, reduction="sum", label_smoothing=smoothing)

    targets = torch.tensor([_REFUSALS.get(k, _OTHER_NON_REQUEST) for k in kinds], device=device)
    soft = targets.clamp(0.01, 0.99)
    each = functional.binary_cross_entropy_with_logits(refusals, soft, reduction="none")
    loss = loss + each[targets != _UNKNOWN].sum()
    either = refusals[(targets == _UNKNOWN).all(1)]
    loss = loss - torch.log1p(-0.999 * torch.sigmoid(-either).prod(1)).sum()

    if tags:
        wanted = [
            IGNORED if lesson.intent == IGNORED else tag
            for lesson in lessons
            for tag in lesson.tags
        ]
        gold_tags = torch.tensor(wanted, device=device)
        loss = loss + functional.cross_entropy(tags[0], gold_tags, reduction="sum")
    return loss / len(lessons)
