"""Learning from a log: two teachers read it together, and the usual network learns from that."""

from collections.abc import Mapping, Sequence
from dataclasses import replace
from random import Random
from typing import Any

import numpy as np

from sayso.domain.domain import Domain
from sayso.evaluation.picking import example_of
from sayso.networks.batches import chunks
from sayso.runtime.encodings.base import Scores
from sayso.runtime.model import Model
from sayso.runtime.parser import Parser
from sayso.text.document import Document
from sayso.training.config import configure, large_encoder
from sayso.training.run import Progress, train_model
from sayso.values.base import ValueType

MOST_LINES = 10_000  # a longer log is sampled
# A line with one of these may be no command at all, or not the one that was read.
_QUALIFIERS = {"negation", "retraction", "correction", "corrected", "second_command", "verb"}


class _Ensemble(Parser):
    """Parses as its last member does, but by all their scores."""

    def __init__(self, members: Sequence[Parser]) -> None:
        vars(self).update(vars(members[-1]))
        self._members = members

    def score_many(self, documents: Sequence[Document]) -> list[Scores]:
        by_member = (member.score_many(documents) for member in self._members)
        return [_mean(scores) for scores in zip(*by_member, strict=True)]


def _mean(scores: Sequence[Scores]) -> Scores:
    intents, rejection_logits, tags = zip(*scores, strict=True)
    mean = Scores(np.mean(intents, 0), np.mean(rejection_logits, 0))
    if tags[0] is None:
        return mean
    logits = np.mean(tags, 0)
    return mean._replace(tags=logits - np.logaddexp.reduce(logits, 1, keepdims=True))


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
    encoders = dict.fromkeys([options["encoder"] or large_encoder(domain), options["encoder"]])
    teachers = [
        train_model(
            domain,
            configure(domain, seed=seed, encoder=encoder, epochs=epochs),
            types,
            lambda _, done: progress("Training a teacher", done),
        )
        for encoder in encoders
    ]
    ensemble = _Ensemble([teacher.parser for teacher in teachers])

    parts, taught = chunks(Random(seed).sample(texts, min(len(texts), MOST_LINES))), []
    for done, part in enumerate(parts):
        progress("Reading the log", done / len(parts))
        taught += [
            example_of(parse)
            for parse in ensemble.parse_many(part, None, None)
            if parse.intent and _QUALIFIERS.isdisjoint(doubt.code for doubt in parse.doubts)
        ]
    config = configure(replace(domain, examples=(*domain.examples, *taught)), **options)
    return train_model(domain, config, types, progress, taught)
