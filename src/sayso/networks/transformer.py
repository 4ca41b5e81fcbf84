"""The default network: a pretrained sentence encoder, adapted for intent and slots together.

A small recurrent reader goes first. Where it is sure, its answer stands and the encoder never runs.
Elsewhere the two answers are blended. In training, it picks the lessons that the encoder needs.
"""

from collections.abc import Sequence
from typing import Any

import torch
from torch import Tensor, nn
from torch.nn import functional

from sayso.augment.stream import Recipe
from sayso.domain.domain import Domain
from sayso.networks.base import IGNORED, Lesson, Network, Options, Plan, Stage
from sayso.networks.batches import Batch, chunks
from sayso.networks.encoder import load_encoder
from sayso.networks.handover import Handover, blended
from sayso.networks.heads import Answer, Heads, as_scores, by_text, lesson_losses
from sayso.networks.recurrent import RecurrentReader
from sayso.runtime.encodings.base import Scores
from sayso.runtime.encodings.pieces import TOKENIZER, PieceEncoding

ENGLISH_ENCODER = "sentence-transformers/all-MiniLM-L6-v2"
MULTILINGUAL_ENCODER = "sentence-transformers/paraphrase-multilingual-MiniLM-L12-v2"

_READ_FOR_EACH_PICKED = 5  # lessons that the reader learns, for each that the encoder does


class TransformerNetwork(Network):
    options = frozenset({"encoder", "epochs"})
    varying_axes = {"pieces": 0, "marks": 0, "firsts": 0}
    encoding: PieceEncoding

    def __init__(self, domain: Domain, options: Options) -> None:
        super().__init__(domain, options)
        schema = domain.schema
        name = options.encoder or (ENGLISH_ENCODER if schema.is_english else MULTILINGUAL_ENCODER)
        self.encoder, tokenizer = load_encoder(name, schema.is_english and name == ENGLISH_ENCODER)
        self.encoding = PieceEncoding(schema, {TOKENIZER: tokenizer})
        marks = self.encoding.mark_count
        self.marks = nn.Linear(marks, self.encoder.width, bias=False)
        nn.init.zeros_(self.marks.weight)  # at first, the encoder is exactly the pretrained one
        self.heads = Heads(schema, self.encoder.width, marks)
        self.reader = RecurrentReader(schema, self.encoder.words, marks, options.hidden)
        self.handover = Handover(len(self.encoder.words.rows))
        self._epochs = options.epochs
        # With many thin intents and no slots, what the encoder already knows matters most.
        intents = len(schema.intents)
        is_thin = len(domain.examples) + len(domain.templates) < 30 * intents
        self._is_gentle = intents > 30 and is_thin and not schema.slot_names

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
        return blended(read, self.heads(states.mean(0), states, marks, firsts))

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
        batch = self._batch(lessons)
        losses = lesson_losses(self.reader.read_batch(batch, self.encoder.words), lessons)
        is_command = torch.tensor([x.intent != IGNORED for x in lessons], device=self.device)
        # The encoder learns mostly what the reader finds hard, and what is no command.
        with torch.no_grad():
            chances = 1.2 - ((losses.min() - losses) / 2).exp() + 0.4 * ~is_command
        picked = chances.multinomial(max(1, len(lessons) // _READ_FOR_EACH_PICKED))
        hard = [lessons[index] for index in picked.tolist()]
        answers = self._study_batch(self._batch(hard))
        self.handover.observe(
            batch.pieces[is_command[batch.layout.owners]], answers[0][is_command[picked]]
        )
        smoothing = 0.1 if self._is_gentle else 0.05
        return losses.mean() + lesson_losses(answers, hard, smoothing).mean()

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
                answer = first if is_sure else blended(first, studied)
                scores.append(as_scores(answer))
        return scores

    def plan(self, lines: int) -> Plan:
        least = 5000 if self._is_gentle else 8500
        passes = 4.5 if self.heads.tags else 2.5  # slots take longer to learn than intents
        usual = max(least, 3600 + int(passes * lines))
        picked = self._epochs * lines if self._epochs else usual
        batch_size = 16 if lines < 3000 and not self._is_gentle else 32
        wording, no_class = (0.5, 0.4) if self._is_gentle else (1.2, 0.75)
        return Plan(
            _READ_FOR_EACH_PICKED * picked,
            _READ_FOR_EACH_PICKED * batch_size,
            Recipe(wording=wording, no_class=no_class),
            pool=3,
        )

    def parameter_groups(self) -> list[dict[str, Any]]:
        prototypes = self.heads.prototypes
        heads = [weight for weight in self.heads.parameters() if weight is not prototypes]
        return [
            *self.encoder.parameter_groups(5e-4 if self._is_gentle else 1.8e-3),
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
