"""Learning from a log: a large teacher reads it, and the usual small network learns from that."""

from collections.abc import Mapping, Sequence
from dataclasses import replace
from random import Random
from typing import Any

from sayso.domain.domain import Domain
from sayso.networks.batches import chunks
from sayso.runtime.model import Model
from sayso.text.examples import Example, Span
from sayso.training.config import configure, large_encoder
from sayso.training.run import Progress, train_model
from sayso.values.base import ValueType

MOST_LINES = 10_000  # a longer log is sampled
# A line with one of these may be no command at all, or not the one that was read.
_QUALIFIERS = {"negation", "retraction", "correction", "corrected", "second_command", "verb"}


def train_with_teacher(
    domain: Domain,
    texts: Sequence[str],
    options: Mapping[str, Any],
    types: Mapping[str, ValueType] | None,
    progress: Progress,
) -> Model:
    """`options` are the student's. The teacher's labels are trained on, and prove nothing."""
    seed, epochs = options["seed"], options["epochs"]
    configure(domain, **options)  # to refuse a wrong option before the long work
    encoder = options["encoder"] or large_encoder(domain)
    config = configure(domain, seed=seed, encoder=encoder, epochs=epochs)
    teacher = train_model(
        domain, config, types, lambda _, done: progress("Training the teacher", done)
    )

    parts, taught = chunks(Random(seed).sample(texts, min(len(texts), MOST_LINES))), []
    for done, part in enumerate(parts):
        progress("Reading the log", done / len(parts))
        taught += [
            Example(
                parse.text, parse.intent, tuple(Span(s.name, s.start, s.end) for s in parse.slots)
            )
            for parse in teacher.parse_batch(part)
            if parse.intent and _QUALIFIERS.isdisjoint(doubt.code for doubt in parse.doubts)
        ]
    config = configure(replace(domain, examples=(*domain.examples, *taught)), **options)
    return train_model(domain, config, types, progress, taught)
