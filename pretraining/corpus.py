"""People's own commands from many domains, with near misses made from them."""

import dataclasses
import json
from collections.abc import Iterator
from itertools import islice, pairwise
from pathlib import Path
from random import Random
from tempfile import TemporaryDirectory
from typing import NamedTuple

from sayso.augment.neutral import NEUTRAL, neutral_sentences
from sayso.augment.stream import COMMAND, NEAR_MISS, Augmentation, Augmenter
from sayso.domain.domain import Domain
from sayso.sources import read_domain
from sayso.text.examples import Example
from sayso.values.registry import build_types

# The most lines to take from each file. docs/training.md credits them.
SOURCES = {
    "pool/hwu64.jsonl": 10_000,
    "pool/dstc11-banking.jsonl": 400,
    "pool/dstc11-finance.jsonl": 600,
    "pool/dstc11-insurance.jsonl": 500,
    "pool/multidogo-airline.jsonl": 900,
    "pool/multidogo-finance.jsonl": 1200,
    "pool/multidogo-insurance.jsonl": 500,
    "pool/multidogo-media.jsonl": 600,
    "pool/multidogo-software.jsonl": 900,
    "pool/nlupp-banking.jsonl": 2000,
    "pool/restaurants8k.jsonl": 2000,
    "snips/train.jsonl": 7000,
    "clinc150/train.jsonl": 10_000,
}
# Intents that stay unseen, so that confidence can be fitted on them.
UNSEEN = ("takeaway_", "lists_", "social_", "news_", "cooking_", "recommendation_", "transport_")
_SMALL_TALK = ("confirmation", "rejection", "thankyou", "greeting", "outofdomain", "general_")
_FEWEST_WORDS, _MOST_WORDS = 3, 24
_MADE_UP = {NEAR_MISS: 0.2, COMMAND: 0.12}  # for each real line


class Line(NamedTuple):
    example: Example
    source: str | None  # whose labels it has


def corpus(folder: Path) -> list[Line]:
    rng = Random(0)
    lines = [Line(each, None) for each in neutral_sentences("en")]
    for source, most in SOURCES.items():
        domain = _sample(folder / source, most, rng)
        real = domain.examples
        requests = [each for each in real if _is_request(each)]
        labelled = (
            Example(each.text, each.intent, each.slots, COMMAND if _is_request(each) else NEUTRAL)
            for each in real
        )
        made_up = _variations(dataclasses.replace(domain, examples=tuple(requests)))
        lines += (Line(each, source) for each in (*labelled, *made_up))
    return lines


def _sample(path: Path, most: int, rng: Random) -> Domain:
    usable = list(filter(_is_usable, path.read_text("utf-8").splitlines()))
    with TemporaryDirectory() as folder:
        sample = Path(folder, path.name)
        sample.write_text("\n".join(rng.sample(usable, min(most, len(usable)))), "utf-8")
        return read_domain(sample)


def _is_usable(record: str) -> bool:
    line = json.loads(record)
    spans = sorted((slot["start"], slot["end"]) for slot in line.get("slots", ()))
    return (
        bool(line["intent"])
        and not line["intent"].startswith(UNSEEN)
        and _FEWEST_WORDS <= len(line["text"].split()) <= _MOST_WORDS
        and all(one[1] <= other[0] for one, other in pairwise(spans))
    )


def _is_request(line: Example) -> bool:
    return not any(part in str(line.intent) for part in (*_SMALL_TALK, "contentonly"))


def _variations(domain: Domain) -> Iterator[Example]:
    types = build_types(domain.schema.types, "en")
    amounts = {NEAR_MISS: Augmentation(0.3, 1, 1, 3), COMMAND: Augmentation(0.5, 4, 1.5, 0)}
    for kind, share in _MADE_UP.items():
        made = (each for each in Augmenter(domain, types, 0, amounts[kind]) if each.kind == kind)
        yield from islice(made, round(share * len(domain.examples)))
