"""The default network: a pretrained sentence encoder, adapted for intent and slots together.

A small recurrent reader goes first. Where it is sure, its answer stands and the encoder never runs.
Elsewhere the two answers are blended. In training, it picks the lessons that the encoder needs.
"""

from collections.abc import Sequence
from typing import Any

import torch
from torch import Tensor, nn
from torch.nn import functional

from sayso.domain.domain import Domain
from sayso.networks.base import IGNORED, Lesson, Network, Options, Plan, Stage
from sayso.networks.batches import Batch, chunks
from sayso.networks.encoder import load_encoder
from sayso.networks.handover import Handover
from sayso.networks.heads import Answer, Heads, as_scores, by_text, lesson_losses
from sayso.networks.recurrent import RecurrentReader
from sayso.networks.regimes import capitalises_names, regime_for
from sayso.networks.vocabulary import is_latin
from sayso.runtime.encodings.base import Scores
from sayso.runtime.encodings.cased import CasedEncoding
from sayso.runtime.encodings.pieces import TOKENIZER, PieceEncoding

ENGLISH_ENCODER = "sentence-transformers/all-MiniLM-L6-v2"
MULTILINGUAL_ENCODER = "sentence-transformers/paraphrase-multilingual-MiniLM-L12-v2"


class TransformerNetwork(Network):
    options = frozenset({"encoder", "epochs"})
    varying_axes = {"pieces": 0, "marks": 0, "firsts": 0}
    encoding: PieceEncoding

    def __init__(self, domain: Domain, options: Options) -> None:
        super().__init__(domain, options)
        schema = domain.schema
        name = options.encoder or (ENGLISH_ENCODER if schema.is_english else MULTILINGUAL_ENCODER)
        self.encoder, tokenizer = load_encoder(name, name == ENGLISH_ENCODER and is_latin(domain))
        encoding = CasedEncoding if capitalises_names(domain) else PieceEncoding
        self.encoding = encoding(schema, {TOKENIZER: tokenizer})
        marks = self.encoding.mark_count
        self.marks = nn.Linear(marks, self.encoder.width, bias=False)
        nn.init.zeros_(self.marks.weight)  # at first, the encoder is exactly the pretrained one
        self.regime = regime = regime_for(domain)
        self.heads = Heads(schema, self.encoder.width, marks, regime.scale)
        self.reader = RecurrentReader(
            schema, self.encoder.words, marks, options.hidden, regime.scale
        )
        self.handover = Handover(len(self.encoder.words.rows), regime)
        self._epochs = options.epochs

    def forward(self, pieces: Tensor, marks: Tensor, firsts: Tensor) -> Answer:
        is_sure, vectors, *answer = self._glance(pieces, marks, firsts)
        return answer if is_sure else self._study(vectors, marks, firsts, *answer)

    def stages(self) -> tuple[Stage, Stage]:
        answer = ["intents", "refusals", *(["tags"] if self.heads.tags else [])]
        return (
            Stage(self._glance, ["is_sure", "vectors", *answer], ["LSTM"]),
            Stage(self._study, ["vectors", "marks", "firsts", *answer], self.int8_ops),
        )

    def _glance(self, pieces: Tensor, marks: Tensor, firsts: Tensor) -> Answer:
        """Whether the reader is sure, the pieces' vectors, and the reader's answer."""
        vectors = self.encoder.words(pieces)
        read = self.reader(pieces, self.reader.narrowed(vectors), marks, firsts)
        is_sure, *answer = self.handover.judged(read, pieces, marks)
        return is_sure, vectors, *answer

    def _study(self, vectors: Tensor, marks: Tensor, firsts: Tensor, *read: Tensor) -> Answer:
        states = self.encoder(vectors, self.marks(marks))  # [tokens, width]
        return self.handover.blended(read, self.heads(states.mean(0), states, marks, firsts))

    def _batch(self, lessons: Sequence[Lesson]) -> Batch:
        return Batch.of([self.encoding.inputs(lesson.reading) for lesson in lessons], self.device)

    def _states(self, batch: Batch) -> Tensor:
        """[tokens, width]"""
        vectors = self.encoder.words(batch.pieces)
        states: Tensor = self.encoder(vectors, self.marks(batch.marks), batch.layout)
        return states

    def _study_batch(self, batch: Batch) -> Answer:
        states = self._states(batch)
        answers: Answer = self.heads(batch.layout.mean(states), states, batch.marks, batch.firsts)
        return answers

    def loss(self, lessons: Sequence[Lesson]) -> Tensor:
        batch, regime = self._batch(lessons), self.regime
        losses = lesson_losses(self.reader.read_batch(batch, self.encoder.words), lessons, regime)
        is_command = torch.tensor([x.intent != IGNORED for x in lessons], device=self.device)
        chances = torch.ones_like(losses)
        if regime.picks_hard:  # and what is no command
            chances = 1.2 - ((losses.min() - losses) / 2).exp().detach() + 0.4 * ~is_command
        picked = chances.multinomial(max(1, len(lessons) // regime.read_for_each))
        studied = [lessons[index] for index in picked.tolist()]
        answers = self._study_batch(self._batch(studied))
        self.handover.observe(
            batch.pieces[is_command[batch.layout.owners]], answers[0][is_command[picked]]
        )
        return losses.mean() + lesson_losses(answers, studied, regime).mean()

    @torch.no_grad()
    def score(self, lessons: Sequence[Lesson]) -> list[Scores]:
        """As `forward` would, but in batches."""
        scores = []
        for part in chunks(lessons):
            batch = self._batch(part)
            lengths = batch.layout.lengths.tolist()
            for read, studied, pieces, marks in zip(
                by_text(self.reader.read_batch(batch, self.encoder.words), part),
                by_text(self._study_batch(batch), part),
                batch.pieces.split(lengths),
                batch.marks.split(lengths),
                strict=True,
            ):
                is_sure, *first = self.handover.judged(read, pieces, marks)
                answer = first if is_sure else self.handover.blended(first, studied)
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
            *self.reader.parameter_groups(),
            {"params": [*self.marks.parameters(), *heads], "lr": 5e-3},
            {"params": [prototypes], "lr": 1e-3},
        ]

    @torch.no_grad()
    def prepare(self, commands: Sequence[Lesson], neutral: Sequence[Lesson]) -> Sequence[Lesson]:
        """Start each intent where the pretrained encoder puts its examples."""
        self.encoder.train()  # for its int8 products; without gradients it has no dropout
        own = self._embed(commands)  # [commands, width]
        intents = torch.tensor([lesson.intent for lesson in commands], device=self.device)
        sums = torch.zeros_like(self.heads.prototypes).index_add(0, intents, own - own.mean(0))
        self.heads.prototypes.copy_(functional.normalize(sums + 1e-3 * self.heads.prototypes))
        if not neutral or len(commands) < 2:
            return neutral
        # A sentence as near to a command as the commands are to each other may well be one.
        nearest = (own @ own.T).fill_diagonal_(-1).amax(1)
        near = nearest.quantile(0.15).clamp(max=0.55)
        is_far = (self._embed(neutral) @ own.T).amax(1) < near
        return [lesson for lesson, keep in zip(neutral, is_far.tolist(), strict=True) if keep]

    def _embed(self, lessons: Sequence[Lesson]) -> Tensor:
        batches = map(self._batch, chunks(lessons))
        return functional.normalize(torch.cat([b.layout.mean(self._states(b)) for b in batches]))
