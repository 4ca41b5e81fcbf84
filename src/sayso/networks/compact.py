"""The default network's first stage alone, taught further by the whole of that network."""

from collections.abc import Sequence
from copy import deepcopy
from functools import cache
from random import Random
from typing import Any

import numpy as np
import torch
from torch import Tensor
from torch.nn import functional

from sayso.domain.domain import Domain
from sayso.networks.base import Instance, Network
from sayso.networks.batches import Batch, chunks
from sayso.networks.config import TrainConfig
from sayso.networks.encoder import Int8Embedding
from sayso.networks.heads import Logits, as_scores, by_text, instance_losses
from sayso.networks.neighbours import Neighbours
from sayso.networks.transformer import TransformerNetwork
from sayso.runtime.encodings.base import Scores
from sayso.runtime.encodings.subwords import SubwordEncoding
from sayso.runtime.session import Array, Run

_NEIGHBOURS = 12


class CompactNetwork(Network):
    options = frozenset({"encoder", "epochs", "hidden"})
    varying_axes = TransformerNetwork.varying_axes
    int8_ops = ("LSTM",)
    encoding: SubwordEncoding

    def __init__(self, domain: Domain, config: TrainConfig) -> None:
        super().__init__(domain, config)
        teacher = TransformerNetwork(domain, config)
        self._teacher = (teacher,)  # in a tuple, so that its weights are not this network's
        self.encoding, self.encoder_version = teacher.encoding, teacher.encoder_version
        self._rng = Random(config.seed)
        self.words = teacher.encoder.words
        self.narrow_words: Int8Embedding | None = None  # the table that ships, once it is final
        self.first_stage = deepcopy(teacher.first_stage)  # `inherit` fills in its weights
        neighbours = Neighbours(self.words)
        self._near = cache(lambda subword: neighbours.of_subwords([subword], _NEIGHBOURS)[0])

    @property
    def teacher(self) -> Network:
        return self._teacher[0]

    def near_words(self, words: Sequence[str]) -> dict[str, list[str]]:
        return self.teacher.near_words(words)

    def inherit(self) -> None:
        self.first_stage.load_state_dict(self._teacher[0].first_stage.eval().state_dict())

    def follow(self, teacher: Run) -> None:
        self._ask_teacher = teacher
        self.words.to(self.device)  # the teacher's export took this shared table to the CPU

    @torch.no_grad()
    def train(self, mode: bool = True) -> CompactNetwork:
        every_subword = torch.arange(len(self.words.rows), device=self.device)
        self.narrow_words = (
            None if mode else Int8Embedding(self.first_stage.narrowed(self.words(every_subword)))
        )
        return super().train(mode)

    def forward(
        self, subwords: Tensor, features: Tensor, word_starts: Tensor
    ) -> tuple[Tensor, ...]:
        assert self.narrow_words is not None
        outputs: tuple[Tensor, ...] = self.first_stage(
            subwords, self.narrow_words(subwords), features, word_starts
        )
        return outputs

    def loss(self, instances: Sequence[Instance]) -> Tensor:
        """Learn each instance's labels, and the teacher's reading of some with words changed."""
        asked = instances[: max(1, len(instances) // 2)]
        changed = [self._with_other_words(instance) for instance in asked]
        plain = [self.encoding.inputs(instance.document) for instance in instances]
        imitation = _imitation_loss(self._read(changed), list(map(self._ask_teacher, changed)))
        return imitation + instance_losses(self._read(plain), instances, self.config).mean()

    @torch.no_grad()
    def score(self, instances: Sequence[Instance]) -> list[Scores]:
        scores: list[Scores] = []
        for part in chunks(instances):
            answers = self._read([self.encoding.inputs(instance.document) for instance in part])
            scores += map(as_scores, by_text(answers, part))
        return scores

    def _read(self, texts: Sequence[dict[str, Array]]) -> Logits:
        return self.first_stage.forward_batch(Batch.of(texts, self.device), self.words)

    def _with_other_words(self, instance: Instance) -> dict[str, Array]:
        """The instance's inputs with some words swapped for near ones, which no label covers."""
        text, rng = self.encoding.inputs(instance.document), self._rng
        for first, word, tag in zip(
            text["word_starts"], instance.document.words, instance.tags, strict=True
        ):
            if word.isalpha() and rng.random() < (0.1 if tag else 0.3):
                text["subwords"][first] = rng.choice(self._near(int(text["subwords"][first])))
        return text

    def parameter_groups(self) -> list[dict[str, Any]]:
        return self.first_stage.parameter_groups()


def _imitation_loss(outputs: Sequence[Tensor], answers: Sequence[Sequence[Array]]) -> Tensor:
    """Cross-entropy with the teacher's answers: intents, rejection and any tags."""
    intents, rejection_logits, *tags = outputs
    taught = [
        torch.as_tensor(np.vstack(each)).to(intents.device) for each in zip(*answers, strict=True)
    ]
    is_command = torch.sigmoid(-taught[1]).prod(1)
    loss = functional.binary_cross_entropy_with_logits(
        rejection_logits, taught[1].sigmoid(), reduction="sum"
    )
    intent_losses = functional.cross_entropy(intents, taught[0].softmax(1), reduction="none")
    loss = loss + intent_losses @ is_command.clamp(min=0.3)
    if tags:
        lengths = torch.tensor([len(answer[2]) for answer in answers], device=intents.device)
        weights = is_command.repeat_interleave(lengths)
        loss = loss - 0.5 * (taught[2].exp() * tags[0]).sum(1) @ weights
    return loss / len(answers)
