"""The gate's weights and the prior of confidence, from how small models do on people's commands.

    python -m benchmarks.confidence

It trains seven models on sets that may be learnt from and that pretraining leaves out. It prints
`networks.gate.WEIGHTS` and `BIAS`, and `training.calibration.PRIOR`.
"""

import json
import tempfile
from collections import defaultdict
from collections.abc import Iterator, Sequence
from itertools import islice
from pathlib import Path
from random import Random
from typing import NamedTuple

import numpy as np
import torch
from msgspec.structs import asdict, replace

from benchmarks.datasets import public
from sayso.augment.neutral import neutral_sentences
from sayso.augment.stream import Augmentation
from sayso.networks.gate import WEIGHTS
from sayso.networks.transformer import TransformerNetwork
from sayso.runtime.calibration import Calibration, log_probability, logit
from sayso.sources import read_domain
from sayso.training.calibration import is_right
from sayso.training.config import configure
from sayso.training.run import TrainingRun
from sayso.training.trainer import few_threads

# The file, a part of the names of the intents to take, and the lines to train each on.
SETS = [
    ("pool/hwu64.jsonl", ("transport_",), 20),
    ("pool/hwu64.jsonl", ("takeaway_", "cooking_", "recommendation_"), 20),
    ("pool/hwu64.jsonl", ("lists_", "social_", "news_"), 10),
    ("pool/hwu64.jsonl", ("transport_", "takeaway_", "lists_", "news_"), 40),
    ("pool/multidogo-fastfood.jsonl", ("order",), 30),
    ("banking77/train.jsonl", ("card",), 10),
    ("banking77/train.jsonl", ("transfer", "top_up"), 20),
]
_MOST_INTENTS, _TEST_LINES, _NO_COMMANDS = 12, 600, 100


class Reading(NamedTuple):
    factors: list[float] | None  # of its confidence; None unless a real command was taken for one
    is_right: bool


class Observation(NamedTuple):
    signs: list[float]
    is_changed: bool  # by the second stage. A rejection counts: this gate is for commands
    alone: Reading
    blended: Reading
    most_log_odds: float  # of a change, for its model's first stage to answer alone


def split(path: Path, parts: tuple[str, ...], count: int) -> tuple[list[dict], list[dict]]:
    lines = [json.loads(line) for line in path.read_text("utf-8").splitlines()]
    lines = [line for line in lines if any(part in (line["intent"] or "?") for part in parts)]
    lines = [line for line in lines if line["intent"] and len(line["text"].split()) > 2]
    Random(0).shuffle(lines)
    by_intent = defaultdict(list)
    for line in lines:
        by_intent[line["intent"]].append(line)
    groups = [own for _, own in sorted(by_intent.items()) if len(own) >= count + 30][:_MOST_INTENTS]
    train = [line for own in groups for line in own[:count]]
    test = [line for own in groups for line in own[count : count + _TEST_LINES // len(groups)]]
    taught = set().union(*map(_slots, train))
    return train, [line for line in test if _slots(line) <= taught]


def _slots(line: dict) -> set[tuple[str, str]]:
    return {(line["intent"], slot["name"]) for slot in line.get("slots", ())}


def observe(train: Path, test: Path) -> Iterator[Observation]:
    """Of the test lines, and of some near misses and other sentences that are no commands."""
    domain, tested = read_domain(train), read_domain(test)
    run = TrainingRun(domain, configure(domain))
    run.train(lambda stage, done: None)
    network, parser = run.network, run.parser
    assert isinstance(network, TransformerNetwork)
    made_up = run.instances(tested, neutral_sentences("en"), Augmentation(0, 0.5, 0.3, 2), False)
    instances = [
        *run.featurizer.instances(tested.examples, disturb=False),
        *islice((each for each in made_up if not each.example.intent), _NO_COMMANDS),
    ]
    factors: list[list[float]] = []

    class Recording(Calibration):
        def confidence(self, probability: float, stray_words: int | None) -> float:
            is_open = stray_words is not None
            strays, bend = np.log1p(stray_words or 0), log_probability(probability)
            factors.append([logit(probability), 1, is_open, strays, bend])
            return probability

    recording = Recording(**asdict(parser.manifest.calibration))
    parser.manifest = replace(parser.manifest, calibration=recording)
    for instance, answers in zip(instances, network.answers(instances), strict=True):
        readings, labels = [], []
        for scores in (answers.alone, answers.blended):
            parse = parser.decide(instance.document, scores)
            own = factors[-1] if parse.intent and instance.example.intent else None
            readings.append(Reading(own, is_right(instance, scores, parse)))
            labels.append((parse.intent, [(s.name, s.start, s.end) for s in parse.slots]))
        first = [torch.as_tensor(each) for each in answers.alone if each is not None]
        signs = [*network.gate.signs(first).tolist(), 0.0][: len(WEIGHTS)]
        is_changed = labels[0] != labels[1] or not labels[0][0]
        yield Observation(signs, is_changed, *readings, network.gate.most_log_odds)


def fitted(rows: Sequence[Sequence[float]], outcomes: Sequence[bool]) -> np.ndarray:
    """Logistic regression, by Newton's method."""
    features, wanted = np.array(rows, float), np.array(outcomes, float)
    weights = np.zeros(features.shape[1])
    for _ in range(30):
        expected = 1 / (1 + np.exp(-features @ weights))
        curvature = features.T * (expected * (1 - expected)) @ features + np.eye(len(weights)) / 1e3
        weights += np.linalg.solve(curvature, features.T @ (wanted - expected))
    return weights.round(2)


@few_threads()
def main() -> None:
    seen: list[Observation] = []
    with tempfile.TemporaryDirectory() as folder:
        paths = Path(folder, "train.jsonl"), Path(folder, "test.jsonl")
        for name, parts, count in SETS:
            for path, lines in zip(paths, split(public(name), parts, count), strict=True):
                path.write_text("".join(f"{json.dumps(line)}\n" for line in lines))
            seen += observe(*paths)
    gate = fitted([[*each.signs, 1] for each in seen], [each.is_changed for each in seen])
    print(f"WEIGHTS, BIAS = {tuple(gate[:-1].tolist())}, {gate[-1]}")
    given = [x.alone if gate @ [*x.signs, 1] < x.most_log_odds else x.blended for x in seen]
    prior = fitted(*zip(*(each for each in given if each.factors), strict=True))
    print("PRIOR: right=({}, {}), open_list={}, stray_words={}, log_probability={}".format(*prior))


if __name__ == "__main__":
    main()
