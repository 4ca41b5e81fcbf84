"""A whole training: examples, network, calibration, export."""

from collections import Counter
from collections.abc import Callable, Iterator, Mapping, Sequence
from itertools import islice
from random import Random

import torch

from sayso.augment.english import corpus
from sayso.augment.stream import Augmenter, Recipe
from sayso.domain.domain import Domain
from sayso.errors import SourceError
from sayso.networks import build_network
from sayso.networks.base import Lesson, Network, Options
from sayso.runtime.manifest import Manifest
from sayso.runtime.model import Model, pack
from sayso.runtime.parser import Parser
from sayso.runtime.reading import MAX_TEXT_LENGTH, Reader
from sayso.text.examples import Example
from sayso.training.calibrate import Trial, calibrate
from sayso.training.export import export
from sayso.training.habits import learn_habits, own_commands
from sayso.training.holdout import hold_out, split_lines
from sayso.training.lessons import Teacher
from sayso.training.loop import Trainer
from sayso.values.base import ValueType

Progress = Callable[[str, float], None]  # the stage, and the share of it that is done
_BEFORE_CALIBRATION = 0.7  # of the steps; the rest also learn the held-out lines
_MOST_TO_PREPARE_WITH = 1500


class Course:
    """One network's training on one domain."""

    def __init__(
        self, domain: Domain, options: Options, custom_types: Mapping[str, ValueType] | None = None
    ) -> None:
        _check_lengths(domain)
        self.domain, self._custom_types = domain, custom_types
        self._rng = Random(options.seed)
        torch.manual_seed(options.seed)
        self.network: Network = build_network(domain, options)
        self.network.to("cuda" if torch.cuda.is_available() else "cpu").eval()

        plain_reader = Reader(domain.schema, frozenset(), lambda word: True, custom_types)
        habits, encoding = learn_habits(domain, plain_reader), self.network.encoding
        manifest = Manifest(options.arch, encoding.name, domain.schema, habits)
        self.parser = Parser(manifest, encoding, self.network.run, custom_types)
        self.teacher = Teacher(domain, self.parser.reader, options.seed)
        self.plan = self.network.plan(len(domain.examples) + 3 * len(domain.templates))

    def train(self, progress: Progress) -> None:
        """Train without the held-out lines, calibrate on them, then finish on all lines."""
        kept, held = hold_out(self.domain, self._rng)
        neutral = self._prepare(kept)
        kept_neutral, held_neutral = split_lines(neutral, 0.15, self._rng)
        trainer = Trainer(self.network, self.plan, lambda done: progress("Training", done))
        trainer.train_until(_BEFORE_CALIBRATION, self.lessons(kept, kept_neutral))
        if not _has_commands(held):
            trainer.train_until(1.0, self.lessons(self.domain, neutral))
            return
        self.parser.manifest = calibrate(self.parser, self._trials(held, held_neutral))
        # The held-out lines catch up: they get up to twice their share of what is left.
        share = (len(held.examples) + len(held.templates)) / (
            len(kept.examples) + len(kept.templates)
        )
        streams = [self.lessons(self.domain, neutral), self.lessons(held, held_neutral)]
        mixed = (next(streams[self._rng.random() < share]) for _ in iter(int, 1))
        trainer.train_until(1.0, mixed)

    def lessons(
        self,
        part: Domain,
        neutral: Sequence[Example],
        recipe: Recipe | None = None,
    ) -> Iterator[Lesson]:
        seed, types = self._rng.getrandbits(32), self.parser.reader.types
        augmenter = Augmenter(self.domain, types, seed, recipe or self.plan.recipe, neutral, part)
        return self.teacher.lessons(augmenter)

    def model(self) -> Model:
        """The trained network as users get it."""
        probes = [lesson.reading for lesson in islice(self.lessons(self.domain, []), 40)]
        graph = export(self.network, probes)
        parts = pack(self.parser.manifest, graph, self.network.encoding.parts)
        return Model(parts, self._custom_types)

    def _prepare(self, domain: Domain) -> list[Example]:
        """Let the network see the commands. Returns the sentences of no class that it accepts."""
        commands = list(own_commands(domain, self.parser.reader.types, samples=2))
        self._rng.shuffle(commands)
        most, seen = (
            max(2, _MOST_TO_PREPARE_WITH // len(domain.schema.intents)),
            Counter[str | None](),
        )
        sample = [
            line for line in commands if seen.update([line.intent]) or seen[line.intent] <= most
        ]
        neutral = (
            corpus.sentences() if domain.schema.is_english and self.plan.recipe.no_class else []
        )
        accepted = self.network.prepare(
            list(self.teacher.lessons(sample, disturb=False)),
            list(self.teacher.lessons(neutral, disturb=False)),
        )
        return [lesson.example for lesson in accepted]

    def _trials(self, held: Domain, neutral: Sequence[Example]) -> list[Trial]:
        lines = len(held.examples) + len(held.templates)
        recipe = Recipe(*(amount / 2 for amount in vars(self.plan.recipe).values()))
        count = min(max(400, 2 * lines), self.plan.examples // 4)
        lessons = list(islice(self.lessons(held, neutral, recipe=recipe), count))
        uses = Counter((lesson.example.origin, lesson.example.kind) for lesson in lessons)
        return [
            Trial(
                lesson,
                self.parser.score(lesson.reading),
                uses[lesson.example.origin, lesson.example.kind] ** -0.5,
            )
            for lesson in lessons
        ]


def _has_commands(domain: Domain) -> bool:
    return bool(domain.templates) or any(example.intent for example in domain.examples)


def _check_lengths(domain: Domain) -> None:
    for example in domain.examples:
        if len(example.text) > MAX_TEXT_LENGTH:
            raise SourceError(
                f"this text has {len(example.text):,} characters, and the limit is "
                f"{MAX_TEXT_LENGTH:,}. Shorten or remove it.",
                example.origin,
            )
