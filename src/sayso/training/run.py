"""A whole training: examples, network, calibration, export."""

import dataclasses
from collections import Counter, defaultdict
from collections.abc import Callable, Iterator, Mapping, Sequence
from importlib.metadata import version
from itertools import count, islice
from pathlib import Path
from random import Random

import msgspec
import torch
from msgspec.structs import replace

from sayso.augment.commands import own_commands
from sayso.augment.filling import free_value_words
from sayso.augment.neutral import neutral_sentences
from sayso.augment.recombine import with_intent_names
from sayso.augment.stream import Augmentation, Augmenter, domain_size
from sayso.domain.domain import Domain
from sayso.networks import build_network
from sayso.networks.base import Instance, Network
from sayso.runtime.manifest import Manifest, Provenance
from sayso.runtime.model import Model, pack
from sayso.runtime.parser import Parser
from sayso.runtime.preprocessor import Preprocessor
from sayso.runtime.session import open_session
from sayso.text.examples import Example
from sayso.training.calibration import PRIOR, CalibrationSample, fit_confidence, fit_gates
from sayso.training.config import TrainConfig, configure
from sayso.training.export import export
from sayso.training.featurizer import Featurizer
from sayso.training.holdout import hold_out, split_lines
from sayso.training.trainer import Trainer, few_threads
from sayso.training.wording import learn_wording
from sayso.values.base import ValueType

Progress = Callable[[str, float], None]  # the stage, and the share of it that is done
_BEFORE_CALIBRATION = 0.7  # of the steps; the rest also learn the held-out lines
_MOST_TO_PREPARE_WITH = 1500
_MOST_VALUE_WORDS = 1000  # to find near ones for
_PROBES = 40
_FEWEST_TO_FIT = 20  # held-out lines; with fewer, confidence keeps its prior


class TrainingRun:
    """One network's training on one domain."""

    def __init__(
        self,
        domain: Domain,
        config: TrainConfig,
        custom_types: Mapping[str, ValueType] | None = None,
        network: Network | None = None,
        taught: Sequence[Example] = (),
    ) -> None:
        """`taught` are lines that a teacher labelled: they are never held out, or own wording."""
        self._taught = taught
        self.domain, self._custom_types = domain, custom_types
        self.config, self._rng = config, Random(config.seed)
        torch.manual_seed(config.seed)
        self.network = network or build_network(domain, config)
        torch.manual_seed(config.seed)  # again, so that a teacher trains as it would alone
        self.network.to("cuda" if torch.cuda.is_available() else "cpu").eval()

        self._plain_preprocessor = Preprocessor(
            domain.schema, frozenset(), lambda word: True, custom_types
        )
        wording, book = learn_wording(domain, self._plain_preprocessor)
        encoding = self.network.encoding
        manifest = Manifest(
            config.arch,
            encoding.name,
            domain.schema,
            wording,
            book,
            PRIOR,
            provenance=_provenance(config, self.network.encoder_version),
        )
        self.parser = Parser(manifest, encoding, self.network.run, custom_types)
        self.featurizer = Featurizer(domain, self.parser.preprocessor, config.seed)
        commonest = free_value_words(domain).most_common(_MOST_VALUE_WORDS)
        near = self.network.near_words([word for word, _ in commonest if book.is_content(word)])
        self._near_words = {word: list(filter(book.is_content, own)) for word, own in near.items()}

    def train(self, progress: Progress, student: Network | None = None) -> list[Example]:
        """Train without the held-out lines, calibrate on them, then finish on all lines.

        A `student` inherits before the calibration. Returns the sentences of no class used.
        """
        kept, held = hold_out(self.domain)
        kept = with_intent_names(kept)
        if teacher := self.network.teacher:
            own = self.config
            config = configure(
                self._with_taught(self.domain),
                seed=own.seed,
                encoder=own.encoder,
                epochs=own.epochs,
            )
            training = TrainingRun(self.domain, config, self._custom_types, teacher, self._taught)
            neutral = training.train(
                lambda _, done: progress("Training the teacher", done), self.network
            )
            self.network.follow(open_session(training.graph()))
        else:
            neutral = self._prepare(kept)
        kept_neutral, held_neutral = split_lines(neutral, 0.15)
        trainer = Trainer(self.network, self.config, lambda done: progress("Training", done))
        trainer.train_until(
            _BEFORE_CALIBRATION, self.instances(self._with_taught(kept), kept_neutral)
        )
        if student:
            student.inherit()
        streams = [self.instances(self._with_taught(with_intent_names(self.domain)), neutral)]
        share = 0.0
        if _has_commands(held):
            samples = self._calibration_samples(held, held_neutral)
            self.parser.manifest = replace(self.parser.manifest, calibration=fit_gates(samples))
            self._fit_confidence(kept, held)
            # The held-out lines catch up: they get twice their share of what is left.
            streams.append(self.instances(held, held_neutral))
            share = domain_size(held) / domain_size(self._with_taught(kept))
        trainer.train_until(1.0, (next(streams[self._rng.random() < share]) for _ in count()))
        return neutral

    def _with_taught(self, part: Domain) -> Domain:
        """The author's lines are repeated, so that a long log does not drown them."""
        repeats = 1 + len(self._taught) // (3 * domain_size(part))
        examples = (*part.examples * repeats, *self._taught)
        return dataclasses.replace(part, examples=examples, templates=part.templates * repeats)

    def instances(
        self,
        part: Domain,
        neutral: Sequence[Example],
        amounts: Augmentation | None = None,
        invent: bool = True,
    ) -> Iterator[Instance]:
        seed, types = self._rng.getrandbits(32), self.parser.preprocessor.types
        amounts = amounts or self.config.augmentation
        augmenter = Augmenter(self.domain, types, seed, amounts, neutral, part, self._near_words)
        return self.featurizer.instances(augmenter, invent=invent)

    def graph(self) -> bytes:
        probes = [
            instance.document for instance in islice(self.instances(self.domain, []), _PROBES)
        ]
        return export(self.network, probes)

    def model(self) -> Model:
        """The trained network as users get it."""
        parts = pack(self.parser.manifest, self.graph(), self.network.encoding.parts)
        return Model(parts, self._custom_types)

    def _prepare(self, domain: Domain) -> list[Example]:
        """Let the network see the commands. Returns the sentences of no class that it accepts."""
        by_intent = defaultdict(list)
        for command in own_commands(domain, self.parser.preprocessor.types, samples=2):
            by_intent[command.intent].append(command)
        most = max(2, _MOST_TO_PREPARE_WITH // len(by_intent))
        sample = [
            x for own in by_intent.values() for x in self._rng.sample(own, min(most, len(own)))
        ]
        neutral = (
            neutral_sentences(domain.schema.language) if self.config.augmentation.no_class else []
        )
        accepted = self.network.prepare(
            list(self.featurizer.instances(sample, disturb=False)),
            list(self.featurizer.instances(neutral, disturb=False)),
        )
        return [instance.example for instance in accepted]

    def _fit_confidence(self, kept: Domain, held: Domain) -> None:
        """On the exported network, with no wording and few names of the held-out lines known."""
        lines = [line for line in held.examples if line.intent]
        if len(lines) < _FEWEST_TO_FIT:
            return
        manifest, device = self.parser.manifest, self.network.device
        run = open_session(self.graph())
        self.network.to(device)  # the export took it to the CPU
        wording, _ = learn_wording(kept, self._plain_preprocessor, samples=3)
        parser = Parser(
            replace(manifest, wording=wording), self.network.encoding, run, self._custom_types
        )
        calibration, forecast = fit_confidence(
            parser, list(self.featurizer.instances(lines, invent=False))
        )
        assert manifest.provenance
        provenance = replace(manifest.provenance, forecast=forecast)
        self.parser.manifest = replace(manifest, calibration=calibration, provenance=provenance)

    def _calibration_samples(
        self, held: Domain, neutral: Sequence[Example]
    ) -> list[CalibrationSample]:
        """Mild variations of the held-out lines, with the network's scores for them."""
        usual = self.config.augmentation
        # No swaps: they would bring in values that the network knows.
        amounts = Augmentation(0, usual.wording / 2, usual.noise / 3, usual.no_class / 2)
        wanted = min(max(400, 2 * domain_size(held)), 1500, self.config.instances // 4)
        instances = list(islice(self.instances(held, neutral, amounts, invent=False), wanted))
        sources = [(instance.example.origin, instance.example.kind) for instance in instances]
        uses = Counter(sources)
        weights = [uses[source] ** -0.5 for source in sources]
        scores = self.network.score(instances)
        return list(map(CalibrationSample, instances, scores, weights, strict=True))


@few_threads()
def train_model(
    domain: Domain,
    config: TrainConfig,
    types: Mapping[str, ValueType] | None,
    progress: Progress,
    taught: Sequence[Example] = (),
) -> Model:
    training = TrainingRun(domain, config, types, taught=taught)
    training.train(progress)
    progress("Exporting", 1)
    return training.model()


def _provenance(config: TrainConfig, encoder_version: str | None) -> Provenance:
    """A shipped file names no folder of its author's."""
    vectors = Path(config.vectors).name if config.vectors else None
    encoder = encoder_version.partition("@")[0] if encoder_version else None
    settings = msgspec.to_builtins(replace(config, encoder=encoder, vectors=vectors))
    return Provenance(version("sayso"), encoder_version, settings)


def _has_commands(domain: Domain) -> bool:
    return bool(domain.templates) or any(example.intent for example in domain.examples)
