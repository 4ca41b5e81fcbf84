"""Scoring an exported model: as the paper does, by letter, and as `sayso evaluate` does."""

import time
from collections import defaultdict
from collections.abc import Sequence
from itertools import product
from pathlib import Path
from statistics import fmean, median

import numpy as np

import sayso
from benchmarks.command_interpreter.runs import CACHE, Run, domain_of, generated, trained
from benchmarks.datasets import dataset
from benchmarks.models import model_path
from benchmarks.network_alone import network_alone
from sayso.evaluation.outcomes import outcomes_of
from sayso.networks.papers.letter_targets import LetterTargets
from sayso.runtime.encodings.letters import SEPARATOR, codes_of, letter_probabilities
from sayso.runtime.model import NETWORK, Model
from sayso.runtime.session import Array, open_session
from sayso.sources import read_examples
from sayso.text.examples import Example
from sayso.text.words import Sentence

ORDER = "buy 5 @ 295.9 tsla"
_ORDER_SLOTS = {"quantity": "5", "price": "295.9", "instrument": "tsla"}
Results = dict[str, float]
Trials = dict[str, list[float]]  # a score's name -> its value for each line, word or letter


def scored(run: Run) -> Results:
    """Scores by name, such as `dev/tags`. `dev/tags#` is the number of trials behind that one."""
    seen = set(trained(run)["seen"])
    return dict(CACHE.get(f"{run.name}.scores", lambda: _score(run, run.path, seen)))


def default_scored() -> Results:
    run = Run("transformer")
    return dict(CACHE.get(f"{run.name}.scores", lambda: _score(run, model_path("trading"), set())))


def _score(run: Run, path: Path, seen: set[str]) -> Results:
    model = network_alone(sayso.load(path))
    test, dev = generated(run.source), read_examples(dataset(run.source).test)
    order = model.parse(ORDER)
    slots = {slot.name: slot.text for slot in order.slots}
    scores = {
        "megabytes": path.stat().st_size / 1e6,
        "milliseconds": median(_milliseconds(model, line.text) for line in dev),
        "reads order": order.intent == "buy" and slots == _ORDER_SLOTS,
        "seen": fmean(line.text in seen for line in test),
    }
    for split, lines in {"split": test, "dev": dev}.items():
        left_out = {line.text for line in test if split == "split" and not _is_real(model, line)}
        samples = _parse_trials(model, [line for line in lines if line.text not in left_out])
        if model.parser.manifest.encoding == "letters":
            targets = LetterTargets(domain_of(run.source))
            samples |= _network_trials(model, targets, lines, seen, left_out)
        for name, values in samples.items():
            scores |= {f"{split}/{name}": fmean(values), f"{split}/{name}#": len(values)}
    return scores


def _milliseconds(model: Model, text: str) -> float:
    started = time.process_time()
    model.parse(text)
    return 1000 * (time.process_time() - started)


def _parse_trials(model: Model, lines: Sequence[Example]) -> Trials:
    samples: Trials = defaultdict(list)
    for outcome in outcomes_of(model, lines):
        samples["parsed intent"].append(outcome.intent_is_right)
        samples["exact"].append(outcome.is_exact)
        if {"quantity", "price"} <= {span.name for span in outcome.example.slots}:
            samples["orders"].append(outcome.is_exact)
    return samples


def _network_trials(
    model: Model,
    targets: LetterTargets,
    lines: Sequence[Example],
    seen: set[str],
    left_out: set[str],
) -> Trials:
    """The graph's own outputs, one text at a time: there is no padding, and decoders run free."""
    run, classes = open_session(model.parts()[NETWORK]), [*model.schema.intents, None]
    samples: Trials = defaultdict(list)
    for line in lines:
        intents, *tags = run({"codes": np.array(codes_of(line.text), np.int64)})
        right = classes.index(line.intent)
        own: Trials = {"intent": [intents.argmax() == right], "intent loss": [-intents[right]]}
        if tags:
            own |= _tag_trials(tags[0], targets, line)
        is_kept = line.text not in left_out
        groups = {"": is_kept, "unseen ": is_kept and line.text not in seen, "all ": True}
        for (group, is_member), name in product(groups.items(), own):
            if is_member:
                samples[group + name] += map(float, own[name])
    return {name: values for name, values in samples.items() if values}


def _is_real(model: Model, line: Example) -> bool:
    """Whether every value resolves. The generator also puts random words where names belong."""
    return all(
        model.resolve(line.intent or "", span.name, line.text[span.start : span.end]).value
        is not None
        for span in line.slots
    )


def _tag_trials(tags: Array, targets: LetterTargets, line: Example) -> Trials:
    sentence, length = Sentence(line.text), len(line.text)
    right = np.array(targets.tags(line, sentence)[:length])
    probabilities = letter_probabilities(tags, length)
    found = np.where(np.arange(length) < len(tags), probabilities.argmax(1), -1)
    words = [found[start:end] for start, end in zip(sentence.starts, sentence.ends, strict=True)]
    phrases = [slice(s.start, s.end) for s in line.slots if " " in line.text[s.start : s.end]]
    return {
        "tags": (found == right).tolist(),
        "tag loss": (-np.log(probabilities[np.arange(length), right] + 1e-30)).tolist(),
        "whole words": [len(set(word.tolist())) == 1 for word in words],
        "separators": [bool(((found == SEPARATOR) == (right == SEPARATOR)).all())],
        "phrases": [bool((found[phrase] == right[phrase]).all()) for phrase in phrases],
    }
