"""The default network: a pretrained sentence encoder, adapted for intent and slots together.

Its first stage is a small LSTM. Where that is sure, its answer stands and the encoder never runs.
Elsewhere the two answers are blended. In training, it picks the instances that the encoder needs.
"""

from collections.abc import Sequence
from typing import Any

import torch
from torch import Tensor, nn
from torch.nn import functional

from sayso.domain.domain import Domain
from sayso.languages import load_language
from sayso.networks.base import IGNORED, Instance, Network, Stage
from sayso.networks.batches import Batch, chunks
from sayso.networks.config import TrainConfig
from sayso.networks.first_stage import FirstStage
from sayso.networks.gate import Gate
from sayso.networks.heads import Heads, Logits, as_scores, by_text, instance_losses
from sayso.networks.pretrained import load_encoder
from sayso.networks.vocabulary import capitalises_names, is_latin
from sayso.runtime.encodings.base import Scores
from sayso.runtime.encodings.cased import CasedEncoding
from sayso.runtime.encodings.subwords import TOKENIZER, SubwordEncoding


class TransformerNetwork(Network):
    options = frozenset({"encoder", "epochs"})
    varying_axes = {"subwords": 0, "features": 0, "word_starts": 0}
    encoding: SubwordEncoding

    def __init__(self, domain: Domain, config: TrainConfig) -> None:
        super().__init__(domain, config)
        schema = domain.schema
        assert config.encoder
        known = load_language(schema.language).table("training")
        may_cut = config.encoder == known.get("encoder") and known.get("latin_only", False)
        pretrained = load_encoder(config.encoder, may_cut and is_latin(domain))
        self.encoder, tokenizer, self.encoder_version = pretrained
        encoding = CasedEncoding if capitalises_names(domain) else SubwordEncoding
        self.encoding = encoding(schema, {TOKENIZER: tokenizer})
        features = self.encoding.feature_count
        self.features = nn.Linear(features, self.encoder.width, bias=False)
        nn.init.zeros_(self.features.weight)  # at first, the encoder is exactly the pretrained one
        self.heads = Heads(schema, self.encoder.width, features, config.logit_scale)
        self.first_stage = FirstStage(
            schema, self.encoder.words, features, config.hidden, config.logit_scale
        )
        self.gate = Gate(len(self.encoder.words.rows), config)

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
        is_sure, *answer = self.gate.judged(first, subwords, features)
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
        batch, config = self._batch(instances), self.config
        losses = instance_losses(
            self.first_stage.forward_batch(batch, self.encoder.words), instances, config
        )
        is_command = torch.tensor([x.intent != IGNORED for x in instances], device=self.device)
        hardness = 1.2 - ((losses.min() - losses) / 2).exp().detach() + 0.4 * ~is_command
        weights = torch.ones_like(losses).lerp(hardness, config.hard_example_weight)
        picked = weights.multinomial(max(1, round(len(instances) / config.first_stage_ratio)))
        second = [instances[index] for index in picked.tolist()]
        answers = self._second_stage_batch(self._batch(second))
        self.gate.observe(
            batch.subwords[is_command[batch.layout.owners]], answers[0][is_command[picked]]
        )
        return losses.mean() + instance_losses(answers, second, config).mean()

    @torch.no_grad()
    def score(self, instances: Sequence[Instance]) -> list[Scores]:
        """As `forward` would, but in batches."""
        scores = []
        for part in chunks(instances):
            batch = self._batch(part)
            lengths = batch.layout.lengths.tolist()
            for first, second, subwords, features in zip(
                by_text(self.first_stage.forward_batch(batch, self.encoder.words), part),
                by_text(self._second_stage_batch(batch), part),
                batch.subwords.split(lengths),
                batch.features.split(lengths),
                strict=True,
            ):
                is_sure, *own = self.gate.judged(first, subwords, features)
                answer = own if is_sure else self.gate.blended(own, second)
                scores.append(as_scores(answer))
        return scores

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
        self.encoder.train()  # for its int8 products; without gradients it has no dropout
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
        batches = map(self._batch, chunks(instances))
        return functional.normalize(torch.cat([b.layout.mean(self._states(b)) for b in batches]))
