"""The default network: a pretrained sentence encoder, adapted for intent and slots together.

Its first stage is a small LSTM. Where that is sure, its answer stands and the encoder never runs.
Elsewhere the two answers are blended. In training, it picks the instances that the encoder needs.
"""

from collections.abc import Callable, Iterator, Sequence
from itertools import chain
from typing import Any, NamedTuple

import torch
from torch import Tensor, nn
from torch.nn import functional

from sayso.domain.domain import Domain
from sayso.languages import load_language
from sayso.networks.base import IGNORED, Instance, Network, Stage
from sayso.networks.batches import Batch, map_chunks
from sayso.networks.config import TrainConfig
from sayso.networks.encoder import Encoder
from sayso.networks.first_stage import FirstStage
from sayso.networks.gate import Gate
from sayso.networks.heads import Heads, Logits, as_scores, by_text, instance_losses
from sayso.networks.neighbours import Neighbours
from sayso.networks.pretrained import load_encoder
from sayso.networks.start import Start, load_start
from sayso.networks.vocabulary import capitalises_names, is_latin, latin_only
from sayso.runtime.encodings.base import Scores
from sayso.runtime.encodings.cased import CasedEncoding
from sayso.runtime.encodings.subwords import TOKENIZER, SubwordEncoding


class Answers(NamedTuple):
    """Both ways to answer one text, and what the gate makes of it."""

    alone: Scores
    blended: Scores
    is_sure: bool


def _start(domain: Domain, config: TrainConfig) -> Start:
    assert config.encoder
    language = load_language(domain.schema.language)
    if not config.start:
        return Start(load_encoder(config.encoder), {})
    start = load_start(language.file(config.start), config.encoder)
    return start._replace(pretrained=latin_only(start.pretrained)) if is_latin(domain) else start


class TransformerNetwork(Network):
    options = frozenset({"encoder", "epochs"})
    varying_axes = {"subwords": 0, "features": 0, "word_starts": 0}
    encoding: SubwordEncoding

    def __init__(self, domain: Domain, config: TrainConfig) -> None:
        super().__init__(domain, config)
        schema = domain.schema
        pretrained, others = _start(domain, config)
        self.encoder = Encoder(pretrained.weights)
        self.encoder_version = pretrained.version
        encoding = CasedEncoding if capitalises_names(domain) else SubwordEncoding
        self.encoding = encoding(schema, {TOKENIZER: pretrained.tokenizer})
        features = self.encoding.feature_count
        self.features = nn.Linear(features, self.encoder.width, bias=False)
        nn.init.zeros_(self.features.weight)  # at first, the encoder is exactly the pretrained one
        self.heads = Heads(schema, self.encoder.width, features, config.logit_scale)
        self.first_stage = FirstStage(
            schema, self.encoder.words, features, config.hidden, config.logit_scale
        )
        self.gate = Gate(config)
        own = self.state_dict()  # with another --hidden, the first stage's LSTMs start afresh
        fitting = {name: each for name, each in others.items() if each.shape == own[name].shape}
        self.load_state_dict(fitting, strict=False)
        self._picked: Sequence[Instance] = ()  # for the second stage's next step

    def forward(self, subwords: Tensor, features: Tensor, word_starts: Tensor) -> Logits:
        is_sure, vectors, *answer = self._first_stage(subwords, features, word_starts)
        return answer if is_sure else self._second_stage(vectors, features, word_starts, *answer)

    def stages(self) -> tuple[Stage, Stage]:
        answer = ["intents", "rejection_logits", *(["tags"] if self.heads.tags else [])]
        return (
            Stage(self._first_stage, ["is_sure", "vectors", *answer], ["LSTM"]),
            Stage(
                self._second_stage, ["vectors", "features", "word_starts", *answer], self.int8_ops
            ),
        )

    def _first_stage(self, subwords: Tensor, features: Tensor, word_starts: Tensor) -> Logits:
        """Whether the first stage is sure, the subwords' vectors, and the first stage's answer."""
        vectors = self.encoder.words(subwords)
        first = self.first_stage(
            subwords, self.first_stage.narrowed(vectors), features, word_starts
        )
        is_sure, *answer = self.gate.judged(first)
        return is_sure, vectors, *answer

    def _second_stage(
        self, vectors: Tensor, features: Tensor, word_starts: Tensor, *first: Tensor
    ) -> Logits:
        states = self.encoder(vectors, self.features(features))  # [tokens, width]
        return self.gate.blended(first, self.heads(states.mean(0), states, features, word_starts))

    def _batch(self, instances: Sequence[Instance]) -> Batch:
        return Batch.of(
            [self.encoding.inputs(instance.document) for instance in instances], self.device
        )

    def _states(self, batch: Batch) -> Tensor:
        """[tokens, width]"""
        vectors = self.encoder.words(batch.subwords)
        states: Tensor = self.encoder(vectors, self.features(batch.features), batch.layout)
        return states

    def _second_stage_batch(self, batch: Batch) -> Logits:
        states = self._states(batch)
        answers: Logits = self.heads(
            batch.layout.mean(states), states, batch.features, batch.word_starts
        )
        return answers

    def loss(self, instances: Sequence[Instance]) -> Tensor:
        first, second = self.losses(instances)
        return first() + second()

    def losses(self, instances: Sequence[Instance]) -> Sequence[Callable[[], Tensor]]:
        """The second stage learns what the first found hard a step ago, so neither has to wait."""
        count = max(1, round(len(instances) / self.config.first_stage_ratio))
        picked = self._picked or instances[:count]
        return lambda: self._first_loss(instances, count), lambda: self._second_loss(picked)

    def _first_loss(self, instances: Sequence[Instance], to_pick: int) -> Tensor:
        batch, config = self._batch(instances), self.config
        losses = instance_losses(
            self.first_stage.forward_batch(batch, self.encoder.words), instances, config
        )
        is_command = self._are_commands(instances)
        hardness = 1.2 - ((losses.min() - losses) / 2).exp().detach() + 0.4 * ~is_command
        weights = torch.ones_like(losses).lerp(hardness, config.hard_example_weight)
        self._picked = [instances[index] for index in weights.multinomial(to_pick).tolist()]
        return losses.mean()

    def _second_loss(self, instances: Sequence[Instance]) -> Tensor:
        answers = self._second_stage_batch(self._batch(instances))
        self.gate.observe(answers[0][self._are_commands(instances)])
        return instance_losses(answers, instances, self.config).mean()

    def _are_commands(self, instances: Sequence[Instance]) -> Tensor:
        return torch.tensor([each.intent != IGNORED for each in instances], device=self.device)

    def score(self, instances: Sequence[Instance]) -> list[Scores]:
        """As `forward` would, but in batches."""
        return [each.alone if each.is_sure else each.blended for each in self.answers(instances)]

    def answers(self, instances: Sequence[Instance]) -> Iterator[Answers]:
        return chain.from_iterable(map_chunks(self._answers, instances))

    def _answers(self, instances: Sequence[Instance]) -> list[Answers]:
        batch, answers = self._batch(instances), []
        for first, second in zip(
            by_text(self.first_stage.forward_batch(batch, self.encoder.words), instances),
            by_text(self._second_stage_batch(batch), instances),
            strict=True,
        ):
            is_sure, *own = self.gate.judged(first)
            blended = self.gate.blended(own, second)
            answers.append(Answers(as_scores(own), as_scores(blended), bool(is_sure)))
        return answers

    def near_words(self, words: Sequence[str]) -> dict[str, list[str]]:
        return Neighbours(self.encoder.words).of_words(words, self.encoding)

    def parameter_groups(self) -> list[dict[str, Any]]:
        prototypes = self.heads.prototypes
        heads = [weight for weight in self.heads.parameters() if weight is not prototypes]
        return [
            *self.encoder.parameter_groups(self.config.learning_rate),
            *self.first_stage.parameter_groups(),
            {"params": [*self.features.parameters(), *heads], "lr": 5e-3},
            {"params": [prototypes], "lr": 1e-3},
        ]

    @torch.no_grad()
    def prepare(
        self, commands: Sequence[Instance], neutral: Sequence[Instance]
    ) -> Sequence[Instance]:
        """Start each intent where the pretrained encoder puts its examples."""
        self.encoder.train()  # for its quicker products; without gradients it has no dropout
        own = self._embed(commands)  # [commands, width]
        intents = torch.tensor([instance.intent for instance in commands], device=self.device)
        sums = torch.zeros_like(self.heads.prototypes).index_add(0, intents, own - own.mean(0))
        self.heads.prototypes.copy_(functional.normalize(sums + 1e-3 * self.heads.prototypes))
        if not neutral or len(commands) < 2:
            return neutral
        # A sentence as near to a command as the commands are to each other may well be one.
        nearest = (own @ own.T).fill_diagonal_(-1).amax(1)
        near = nearest.quantile(0.15).clamp(max=0.55)
        is_far = (self._embed(neutral) @ own.T).amax(1) < near
        return [instance for instance, keep in zip(neutral, is_far.tolist(), strict=True) if keep]

    def _embed(self, instances: Sequence[Instance]) -> Tensor:
        def means(part: Sequence[Instance]) -> Tensor:
            batch = self._batch(part)
            return batch.layout.mean(self._states(batch))

        return functional.normalize(torch.cat(map_chunks(means, instances)))
