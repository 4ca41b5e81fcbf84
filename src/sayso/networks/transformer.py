"""The default network: a pretrained sentence encoder, fine-tuned for intent and slots together."""

from collections.abc import Sequence
from typing import Any

import torch
from torch import Tensor, nn
from torch.nn import functional

from sayso.augment.stream import Recipe
from sayso.domain.domain import Domain
from sayso.networks.base import Lesson, Network, Options, Plan
from sayso.networks.encoder import load_encoder
from sayso.networks.heads import Batch, Heads, supervised_loss
from sayso.runtime.encodings.base import Scores
from sayso.runtime.encodings.pieces import TOKENIZER, PieceEncoding

ENGLISH_ENCODER = "sentence-transformers/all-MiniLM-L6-v2"
MULTILINGUAL_ENCODER = "sentence-transformers/paraphrase-multilingual-MiniLM-L12-v2"


class TransformerNetwork(Network):
    options = frozenset({"encoder", "epochs"})
    varying_axes = {"pieces": 0, "marks": 0, "firsts": 0}
    encoding: PieceEncoding

    def __init__(self, domain: Domain, options: Options) -> None:
        super().__init__(domain, options)
        default = ENGLISH_ENCODER if domain.schema.is_english else MULTILINGUAL_ENCODER
        self.encoder, tokenizer = load_encoder(options.encoder or default)
        self.encoding = PieceEncoding(domain.schema, {TOKENIZER: tokenizer})
        self.marks = nn.Linear(self.encoding.mark_count, self.encoder.width, bias=False)
        nn.init.zeros_(self.marks.weight)  # at first, the encoder is exactly the pretrained one
        self.heads = Heads(domain.schema, self.encoder.width, self.encoding.mark_count)
        self._epochs, self._is_english = options.epochs, domain.schema.is_english
        # With many thin intents and no slots, what the encoder already knows matters most.
        intents = len(domain.schema.intents)
        is_thin = len(domain.examples) + len(domain.templates) < 30 * intents
        self._is_gentle = intents > 30 and is_thin and not domain.schema.slot_names

    def forward(self, pieces: Tensor, marks: Tensor, firsts: Tensor) -> tuple[Tensor, ...]:
        states = self.encoder(pieces, self.marks(marks))  # [tokens, width]
        outputs: tuple[Tensor, ...] = self.heads(states.mean(0), states, marks, firsts)
        return outputs

    def _read(self, lessons: Sequence[Lesson]) -> tuple[Batch, Tensor]:
        """The lessons as one batch, and its states [tokens, width]."""
        batch = Batch.of([self.encoding.inputs(lesson.reading) for lesson in lessons], self.device)
        return batch, self.encoder(batch.pieces, self.marks(batch.marks), batch.layout)

    def _outputs(self, lessons: Sequence[Lesson]) -> tuple[Tensor, ...]:
        batch, states = self._read(lessons)
        sentences = batch.layout.mean(states)
        outputs: tuple[Tensor, ...] = self.heads(sentences, states, batch.marks, batch.firsts)
        return outputs

    def loss(self, lessons: Sequence[Lesson]) -> Tensor:
        return supervised_loss(self._outputs(lessons), lessons, 0.1 if self._is_gentle else 0.05)

    @torch.no_grad()
    def score(self, lessons: Sequence[Lesson]) -> list[Scores]:
        scores: list[Scores] = []
        for batch in _batched(lessons):
            intents, refusals, *tags = (output.cpu() for output in self._outputs(batch))
            by_text = [each.split([len(lesson.tags) for lesson in batch]) for each in tags]
            for rows in zip(intents, refusals, *by_text, strict=True):
                scores.append(Scores(*(row.numpy() for row in rows)))
        return scores

    def plan(self, lines: int) -> Plan:
        if self._is_gentle:
            base, batch_size, recipe = 5000, 32, Recipe(wording=0.5, no_class=0.4)
        else:  # English has synonyms and near misses to learn as well
            base, recipe = 8500 if self._is_english else 3500, Recipe()
            batch_size = 16 if lines < 3000 else 32
        examples = self._epochs * lines if self._epochs else base + int(2.5 * lines)
        return Plan(examples, batch_size, recipe)

    def parameter_groups(self) -> list[dict[str, Any]]:
        layers, prototypes = self.encoder.layers, self.heads.prototypes
        top = (1.5e-4 if self._is_gentle else 3e-4) * 384 / self.encoder.width
        # Lower layers hold the general knowledge that unseen wording needs, so they move less.
        groups: list[dict[str, Any]] = [
            {"params": layer.parameters(), "lr": top * 0.8 ** (6 * depth / len(layers))}
            for depth, layer in enumerate(layers[::-1])
        ]
        heads = [weight for weight in self.heads.parameters() if weight is not prototypes]
        fresh = {"params": [*self.marks.parameters(), *heads], "lr": 5e-3}
        return [*groups, fresh, {"params": [prototypes], "lr": 1e-3}]

    @torch.no_grad()
    def prepare(self, commands: Sequence[Lesson], neutral: Sequence[Lesson]) -> Sequence[Lesson]:
        """Start each intent where the pretrained encoder puts its examples."""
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
        means = [batch.layout.mean(states) for batch, states in map(self._read, _batched(lessons))]
        return functional.normalize(torch.cat(means))


def _batched(lessons: Sequence[Lesson]) -> list[Sequence[Lesson]]:
    return [lessons[start : start + 64] for start in range(0, len(lessons), 64)]
