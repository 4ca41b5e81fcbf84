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
from sayso.networks.base import IGNORED, Instance, Network, Options, Plan, Stage
from sayso.networks.batches import Batch, chunks
from sayso.networks.encoder import load_encoder
from sayso.networks.first_stage import FirstStage
from sayso.networks.gate import Gate
from sayso.networks.heads import Heads, Logits, as_scores, by_text, instance_losses
from sayso.networks.regimes import capitalises_names, regime_for
from sayso.networks.vocabulary import is_latin
from sayso.runtime.encodings.base import Scores
from sayso.runtime.encodings.cased import CasedEncoding
from sayso.runtime.encodings.subwords import TOKENIZER, SubwordEncoding

ENGLISH_ENCODER = "sentence-transformers/all-MiniLM-L6-v2"
MULTILINGUAL_ENCODER = "sentence-transformers/paraphrase-multilingual-MiniLM-L12-v2"


class TransformerNetwork(Network):
    options = frozenset({"encoder", "epochs"})
    varying_axes = {"subwords": 0, "features": 0, "word_starts": 0}
    encoding: SubwordEncoding

    def __init__(self, domain: Domain, options: Options) -> None:
        super().__init__(domain, options)
        schema = domain.schema
        name = options.encoder or (ENGLISH_ENCODER if schema.is_english else MULTILINGUAL_ENCODER)
        self.encoder, tokenizer = load_encoder(name, name == ENGLISH_ENCODER and is_latin(domain))
        encoding = CasedEncoding if capitalises_names(domain) else SubwordEncoding
        self.encoding = encoding(schema, {TOKENIZER: tokenizer})
        features = self.encoding.feature_count
        self.features = nn.Linear(features, self.encoder.width, bias=False)
        nn.init.zeros_(self.features.weight)  # at first, the encoder is exactly the pretrained one
        self.regime = regime = regime_for(domain)
        self.heads = Heads(schema, self.encoder.width, features, regime.scale)
        self.first_stage = FirstStage(
            schema, self.encoder.words, features, options.hidden, regime.scale
        )
        self.gate = Gate(len(self.encoder.words.rows), regime)
        self._epochs = options.epochs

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
        read = self.first_stage(subwords, self.first_stage.narrowed(vectors), features, word_starts)
        is_sure, *answer = self.gate.judged(read, subwords, features)
        return is_sure, vectors, *answer

    def _second_stage(
        self, vectors: Tensor, features: Tensor, word_starts: Tensor, *read: Tensor
    ) -> Logits:
        states = self.encoder(vectors, self.features(features))  # [tokens, width]
        return self.gate.blended(read, self.heads(states.mean(0), states, features, word_starts))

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
        batch, regime = self._batch(instances), self.regime
        losses = instance_losses(
            self.first_stage.read_batch(batch, self.encoder.words), instances, regime
        )
        is_command = torch.tensor([x.intent != IGNORED for x in instances], device=self.device)
        probabilities = torch.ones_like(losses)
        if regime.picks_hard:  # and what is no command
            probabilities = 1.2 - ((losses.min() - losses) / 2).exp().detach() + 0.4 * ~is_command
        picked = probabilities.multinomial(max(1, len(instances) // regime.read_for_each))
        studied = [instances[index] for index in picked.tolist()]
        answers = self._second_stage_batch(self._batch(studied))
        self.gate.observe(
            batch.subwords[is_command[batch.layout.owners]], answers[0][is_command[picked]]
        )
        return losses.mean() + instance_losses(answers, studied, regime).mean()

    @torch.no_grad()
    def score(self, instances: Sequence[Instance]) -> list[Scores]:
        """As `forward` would, but in batches."""
        scores = []
        for part in chunks(instances):
            batch = self._batch(part)
            lengths = batch.layout.lengths.tolist()
            for read, studied, subwords, features in zip(
                by_text(self.first_stage.read_batch(batch, self.encoder.words), part),
                by_text(self._second_stage_batch(batch), part),
                batch.subwords.split(lengths),
                batch.features.split(lengths),
                strict=True,
            ):
                is_sure, *first = self.gate.judged(read, subwords, features)
                answer = first if is_sure else self.gate.blended(first, studied)
                scores.append(as_scores(answer))
        return scores

    def plan(self, lines: int) -> Plan:
        regime = self.regime
        usual = max(regime.least_lessons, 3600 + int(regime.lessons_a_line * lines))
        studied = self._epochs * lines if self._epochs else usual
        read = regime.read_for_each
        return Plan(read * studied, read * regime.batch_size, regime.recipe, pool=3)

    def parameter_groups(self) -> list[dict[str, Any]]:
        prototypes = self.heads.prototypes
        heads = [weight for weight in self.heads.parameters() if weight is not prototypes]
        return [
            *self.encoder.parameter_groups(self.regime.rate),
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
