"""The two stages of the default network, each with heads that only pretraining needs."""

from collections.abc import Sequence
from typing import Any

import torch
from torch import Tensor, nn
from torch.nn import functional

from pretraining.targets import VALUE_TYPES, Labels, Target, hidden_states
from sayso.networks.base import IGNORED, Learner
from sayso.networks.batches import Layout
from sayso.networks.encoder import Int8Embedding
from sayso.networks.first_stage import FirstStage

_EXITS = {3: 0.5, 6: 1.0}  # the layers that bear a loss, and its weight


class Tasks(nn.Module):
    def __init__(self, labels: Labels, width: int, teacher_width: int) -> None:
        super().__init__()
        self.states = nn.Linear(width, teacher_width)
        self.meaning = nn.Identity() if width == teacher_width else nn.Linear(width, teacher_width)
        self.tags = nn.Linear(width, len(labels.tags))
        self.values = nn.Linear(width, 2 * len(VALUE_TYPES))
        self.intents = nn.Parameter(torch.randn(len(labels.intents), width) / width**0.5)
        self.no_request = nn.Linear(width, 1)
        self._intent_mask, self._tag_mask = labels.mask(labels.intents), labels.mask(labels.tags)

    def forward(
        self, sentences: Tensor, states: Tensor, layout: Layout, batch: Sequence[Target]
    ) -> Tensor:
        """The loss, given [texts, width] and [tokens, width]."""
        _, sources, _, intents, no_request, tags, values, taught, meanings = zip(
            *batch, strict=True
        )
        sources, intents, no_request = map(torch.tensor, (sources, intents, no_request))
        cosines = functional.normalize(sentences) @ functional.normalize(self.intents).T
        tag_logits = self.tags(states) + self._tag_mask[sources[layout.owners]]
        is_known = no_request != IGNORED

        def total(loss: Any, logits: Tensor, wanted: Tensor) -> Tensor:
            return loss(logits, wanted, reduction="sum") / len(batch)

        labels, marks = functional.cross_entropy, functional.binary_cross_entropy_with_logits
        likeness = functional.cosine_similarity
        return (
            -8 * likeness(self.states(states), torch.cat(taught).float()).mean()
            - 6 * likeness(self.meaning(sentences), torch.stack(meanings)).mean()
            + 0.3 * total(labels, 16 * cosines + self._intent_mask[sources], intents)
            + 0.3 * total(labels, tag_logits, torch.cat(tags))
            + 0.1 * total(marks, self.values(states), torch.cat(values))
            + total(marks, self.no_request(sentences)[is_known, 0], no_request[is_known].float())
        )


def _layout(batch: Sequence[Target]) -> Layout:
    return Layout.of(torch.tensor([len(target.subwords) for target in batch]))


class EncoderStudent(Learner):
    """All of a pretrained encoder's layers learn. Its embeddings stay as they are published."""

    def __init__(self, model: Any, labels: Labels) -> None:
        super().__init__()
        width = model.config.hidden_size
        self.model = model
        self.tasks = nn.ModuleList(Tasks(labels, width, width) for _ in _EXITS)
        model.embeddings.requires_grad_(False)

    def train(self, mode: bool = True) -> EncoderStudent:
        return super().train(False)  # no dropout: it is slow, and there are few epochs

    def loss(self, batch: Sequence[Target]) -> Tensor:
        layout, hidden = _layout(batch), hidden_states(self.model, [x.subwords for x in batch])
        total = 0
        for (depth, weight), tasks in zip(_EXITS.items(), self.tasks, strict=True):
            states = layout.joined(hidden[depth]).float()
            total = total + weight * tasks(layout.mean(states), states, layout, batch)
        return total

    def parameter_groups(self) -> list[dict[str, Any]]:
        return [
            {"params": self.model.encoder.parameters(), "lr": 2.5e-4},
            {"params": self.tasks.parameters(), "lr": 3e-3},
        ]


class FirstStageStudent(Learner):
    def __init__(self, stage: FirstStage, words: Int8Embedding, labels: Labels) -> None:
        super().__init__()
        self.stage, self.words = stage, words
        self.tasks = Tasks(labels, stage.width, words.rows.shape[1])

    def loss(self, batch: Sequence[Target]) -> Tensor:
        layout, subwords = _layout(batch), torch.cat([target.subwords for target in batch])
        states = self.stage.read_both_ways(self.stage.narrowed(self.words(subwords)), layout)
        return self.tasks(layout.most(states), states, layout, batch)

    def parameter_groups(self) -> list[dict[str, Any]]:
        return [*self.stage.parameter_groups(), {"params": self.tasks.parameters(), "lr": 5e-3}]
