"""Tables 1 and 2 and Figure 4: the two classifiers on TREC, trained as in the paper."""

import time
from collections.abc import Sequence
from dataclasses import replace
from functools import cache, partial
from pathlib import Path
from random import Random
from typing import Any

import numpy as np
import torch
from msgspec import structs

import sayso
from benchmarks.cache import Cache, engine
from benchmarks.datasets import public
from benchmarks.network_alone import network_alone
from sayso.domain.domain import Domain
from sayso.domain.schema import Intent, parent_of
from sayso.networks.base import Instance
from sayso.networks.papers.question_lstm import WordLstm
from sayso.runtime.encodings.words import main_classes
from sayso.runtime.model import NETWORK
from sayso.runtime.session import Array, open_session
from sayso.sources import read_domain, read_examples
from sayso.text.examples import Example
from sayso.training.config import configure
from sayso.training.holdout import split_lines
from sayso.training.run import TrainingRun
from sayso.training.trainer import Trainer
from sayso.values.base import evenly

FLAT, HIERARCHICAL = "word-lstm", "hierarchical-lstm"
SIZES, SEEDS, EPOCH_CHOICES = (25, 50, 75, 100), (0, 1, 2), (10, 20, 30)
CACHE = Cache("paper-question-intent", engine(), Path(__file__).parent)

Shares = dict[str, float]


def glove() -> Path:
    return public("glove/glove.6B.100d.subset.txt.gz")


@cache
def trec() -> tuple[Domain, list[Example]]:
    """The training file as a domain, and the test lines."""
    train, test = (public(f"trec/original/{name}.label") for name in ("train_5500", "TREC_10"))
    return read_domain(train), read_examples(test)


def _main_classes_only(domain: Domain, test: Sequence[Example]) -> tuple[Domain, list[Example]]:
    own, other = (
        [structs.replace(line, intent=parent_of(line.intent)) for line in lines]
        for lines in (domain.examples, test)
    )
    schema = structs.replace(domain.schema, intents={str(line.intent): Intent() for line in own})
    return Domain(schema, tuple(own)), other


def _accuracy(outputs: Sequence[Array], instances: Sequence[Instance], main_of: Array) -> Shares:
    """Of the paper's heads, and of the one intent that a parse makes of the two."""
    gold = np.array([instance.intent for instance in instances])
    intent, _, *heads = (output.argmax(1) for output in outputs)
    if not heads:
        return {"main": float(np.mean(intent == gold))}
    right = {
        "main": heads[0] == main_of[gold],
        "sub": heads[1] == gold,
        "parent": main_of[intent] == main_of[gold],
        "intent": intent == gold,
    }
    return {name: float(np.mean(each)) for name, each in right.items()}


def _train(
    domain: Domain,
    test: Sequence[Example],
    arch: str,
    seed: int,
    hidden: int,
    epochs: int,
    curve: bool = False,
) -> tuple[sayso.Model, dict[str, Any]]:
    """Whole epochs of the lines as they are, with no augmentation and none held out."""
    config = configure(domain, arch, seed, vectors=str(glove()), hidden=hidden, epochs=epochs)
    training = TrainingRun(domain, config)
    network = training.network
    assert isinstance(network, WordLstm)
    main_of = np.array(main_classes(domain.schema))
    sets = {
        name: list(training.featurizer.instances(lines, disturb=False))
        for name, lines in (("train", domain.examples), ("test", test))
    }
    trainer = Trainer(network, config, lambda done: None)
    stream = evenly(sets["train"], Random(seed))
    by_epoch: dict[str, list[Shares]] = {name: [] for name in sets}
    for epoch in range(1, epochs + 1):
        trainer.train_until(epoch / epochs, stream)
        for name, instances in sets.items() if curve else ():
            ordered = sorted(instances, key=lambda instance: len(instance.document.words))
            with torch.no_grad():
                parts = [network.outputs(ordered[i : i + 256]) for i in range(0, len(ordered), 256)]
            outputs = [torch.cat(column).cpu().numpy() for column in zip(*parts, strict=True)]
            by_epoch[name].append(_accuracy(outputs, ordered, main_of))

    model = training.model()
    run, results = open_session(model.parts()[NETWORK]), dict[str, Any](curve=by_epoch)
    for name, instances in sets.items():
        rows = [run(network.encoding.inputs(instance.document)) for instance in instances]
        outputs = [np.stack(column) for column in zip(*rows, strict=True)]
        results[name] = _accuracy(outputs, instances, main_of)
    return model, results


def validation() -> dict[int, Shares]:
    """The hierarchical network on a tenth of the training file, by the number of epochs."""

    def measure(epochs: int) -> Any:
        domain, _ = trec()
        kept, held = split_lines(domain.examples, 0.1)
        return _train(replace(domain, examples=kept), held, HIERARCHICAL, 0, 100, epochs)[1]["test"]

    return {n: CACHE.get(f"epochs-{n}", partial(measure, n)) for n in EPOCH_CHOICES}


def chosen_epochs() -> int:
    scores = validation()
    return max(scores, key=lambda epochs: scores[epochs]["main"] + scores[epochs]["sub"])


def cell(arch: str, hidden: int, seed: int) -> dict[str, Any]:
    name = f"{arch}-{hidden}-{seed}"

    def measure() -> dict[str, Any]:
        domain, test = _main_classes_only(*trec()) if arch == FLAT else trec()
        is_shown = (arch, hidden) == (HIERARCHICAL, 100)
        model, results = _train(
            domain, test, arch, seed, hidden, chosen_epochs(), curve=is_shown and seed == 0
        )
        if is_shown:
            model.save(CACHE.path(f"{name}.sayso"))
        return results

    results: dict[str, Any] = CACHE.get(name, measure)
    return results


def paper_classifier(seed: int) -> sayso.Model:
    cell(HIERARCHICAL, 100, seed)
    return sayso.load(CACHE.path(f"{HIERARCHICAL}-100-{seed}.sayso"))


def as_shipped(arch: str) -> Shares:
    """What `sayso train` makes of the training file with its defaults. A rejection is an error."""

    def measure() -> Shares:
        (domain, test), path = trec(), CACHE.path(f"{arch}.sayso")
        started = time.process_time()
        sayso.train(domain, arch=arch, vectors=glove()).save(path)
        seconds, model = time.process_time() - started, network_alone(sayso.load(path))
        started = time.process_time()
        parses = [(line.intent, model.parse(line.text)) for line in test]
        return {
            "milliseconds": 1000 * (time.process_time() - started) / len(test),
            "seconds": seconds,
            "megabytes": path.stat().st_size / 1e6,
            "parent": float(np.mean([parent_of(gold) == parse.parent for gold, parse in parses])),
            "intent": float(np.mean([gold == parse.intent for gold, parse in parses])),
            "rejected": sum(parse.intent is None for _, parse in parses),
        }

    figures: Shares = CACHE.get(f"{arch}-defaults", measure)
    return figures
