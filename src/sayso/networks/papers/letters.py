"""What the networks of Velay and Daniel (2018) share: the letter encoder and the loss.

"Seq2Seq and Multi-Task Learning for joint intent and content extraction for domain specific
interpreters". docs/command-interpreter.md lists what was chosen where the paper is silent.
"""

from collections.abc import Sequence
from copy import deepcopy
from typing import Any, ClassVar, NamedTuple

import torch
from torch import Tensor, nn
from torch.nn import functional
from torch.nn.utils.rnn import pad_sequence

from sayso.domain.domain import Domain
from sayso.networks.base import IGNORED, Instance, Network
from sayso.networks.config import TrainConfig
from sayso.networks.papers.letter_targets import LetterTargets
from sayso.runtime.encodings.letters import (
    CODES,
    END_OF_TEXT,
    LetterEncoding,
    codes_of,
    letter_tag_count,
)

Head = type[nn.Module]  # made from the encoder's width and a number of classes
_HIDDEN = 512
_ONE = 16.0  # a lone 1 among 128 inputs would barely move the gates, and training would be slow
_PULL = 1e-3  # of soft sharing, on the squared distance between the two encoders' weights
_TAG_WEIGHT = 10.0  # most letters are easy, so their mean loss is small beside the intent's


class Encoded(NamedTuple):
    outputs: Tensor  # [texts, letters, width]
    state: Tensor  # [texts, width]: each direction's, once it has read the whole text
    padding: Tensor  # [texts, letters]: 0 at a letter, and a large negative number after the text

    def strongest(self, values: Tensor) -> Tensor:
        """[texts, letters, units] -> [texts, units]: each unit's highest value in each text."""
        return (values + self.padding[..., None]).max(1).values


class LetterEncoder(nn.Module):
    """An LSTM over one-hot letters. Half of its units read forwards, and half backwards."""

    def __init__(self, hidden: int) -> None:
        super().__init__()
        half = (hidden + 1) // 2
        self.width = 2 * half
        # Two LSTMs, since a bidirectional one would read padding first, and packing is slow.
        self.forwards = nn.LSTM(CODES, half, batch_first=True)
        self.backwards = nn.LSTM(CODES, half, batch_first=True)
        self.norm = nn.LayerNorm(self.width)

    def forward(self, codes: Tensor, lengths: Tensor) -> Encoded:
        """[texts, letters], [texts]"""
        places = torch.arange(codes.shape[1], device=codes.device)
        rows = torch.arange(codes.shape[0], device=codes.device)
        is_letter = places < lengths[:, None]  # [texts, letters]
        mirrored = torch.where(is_letter, lengths[:, None] - 1 - places, places)
        ahead, _ = self.forwards(_one_hot(codes))  # [texts, letters, half]
        behind, _ = self.backwards(_one_hot(codes.gather(1, mirrored)))
        state = torch.cat([ahead[rows, lengths - 1], behind[rows, lengths - 1]], -1)
        behind = behind.gather(1, mirrored[..., None].expand_as(behind))
        outputs = self.norm(torch.cat([ahead, behind], -1))
        return Encoded(outputs, state, torch.where(is_letter, 0.0, -1e4))


def _one_hot(codes: Tensor) -> Tensor:
    return _ONE * (codes[..., None] == torch.arange(CODES, device=codes.device)).float()


class LetterNetwork(Network):
    """An intent head and a tag head, on one encoder or on one each."""

    options = frozenset({"hidden", "epochs"})
    varying_axes = {"codes": 0}
    int8_ops = ("MatMul", "LSTM")
    intent_head: ClassVar[Head]  # Encoded -> [texts, classes]
    tag_head: ClassVar[Head | None]  # Encoded, right tags or None -> [texts, steps, tags]
    sharing: str | None = None  # "hard": one encoder; "soft": two, pulled together; None: two

    def __init__(self, domain: Domain, config: TrainConfig) -> None:
        super().__init__(domain, config)
        schema, kind = domain.schema, type(self)
        self.encoding = LetterEncoding(schema, {})
        self.sharing = config.sharing or self.sharing
        self._none = len(schema.intents)
        self._targets = LetterTargets(domain)
        encoder = LetterEncoder(config.hidden or _HIDDEN)
        self._width = encoder.width
        self.intents = kind.intent_head(encoder.width, len(schema.intents) + 1)
        tag_count = letter_tag_count(schema)
        self.tags = kind.tag_head(encoder.width, tag_count) if kind.tag_head else None
        self.encoders = nn.ModuleList([encoder])  # the intent head's first, the tag head's last
        if self.tags and self.sharing != "hard":
            self.encoders.append(deepcopy(encoder))

    def forward(self, codes: Tensor) -> tuple[Tensor, ...]:
        """[letters] -> log-probabilities: [intents + 1] and, with a tag head, [steps, tags]"""
        length = torch.ones_like(codes).sum(0, keepdim=True)  # len() would be traced as a constant
        return tuple(logits[0].log_softmax(-1) for logits in self.logits(codes[None], length))

    def logits(self, codes: Tensor, lengths: Tensor, right: Tensor | None = None) -> list[Tensor]:
        """`right` [texts, letters] are the tags that a decoder is fed in place of its own."""
        encoded = [encoder(codes, lengths) for encoder in self.encoders]
        logits: list[Tensor] = [self.intents(encoded[0])]
        if self.tags:
            logits.append(self.tags(encoded[-1], right))
        return logits

    def loss(self, instances: Sequence[Instance]) -> Tensor:
        texts = [codes_of(instance.example.text) for instance in instances]
        lengths = torch.tensor([len(text) for text in texts], device=self.device)
        right = self._padded(
            [
                self._targets.tags(instance.example, instance.document.sentence)
                for instance in instances
            ],
            IGNORED,
        )
        classes = [self._none if each.intent == IGNORED else each.intent for each in instances]
        intents, *tags = self.logits(self._padded(texts, END_OF_TEXT), lengths, right.clamp(min=0))
        loss = functional.cross_entropy(intents, torch.tensor(classes, device=self.device))
        if tags:
            tag_loss = functional.cross_entropy(tags[0].flatten(0, 1), right.flatten())
            loss = loss + _TAG_WEIGHT * tag_loss
        if self.sharing == "soft":
            loss = loss + _PULL * self.encoder_distance()
        return loss

    def encoder_distance(self) -> Tensor:
        """The squared distance between the weights that the two tasks read with."""
        pairs = zip(self.encoders[0].parameters(), self.encoders[-1].parameters(), strict=True)
        return torch.stack([(one - other).square().sum() for one, other in pairs]).sum()

    def _padded(self, rows: Sequence[list[int]], filler: int) -> Tensor:
        return pad_sequence([torch.tensor(row) for row in rows], True, filler).to(self.device)

    def parameter_groups(self) -> list[dict[str, Any]]:
        rate = 1e-2 * min(1.0, (128 / self._width) ** 0.5)  # wider layers take smaller steps
        return [{"params": self.parameters(), "lr": rate, "betas": (0.9, 0.98)}]
