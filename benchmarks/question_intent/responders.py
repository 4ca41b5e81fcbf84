"""Table 3, and how often a generated answer is of the right type."""

from collections import defaultdict
from functools import cache
from random import Random
from statistics import mean
from typing import Any

from benchmarks.datasets import public
from benchmarks.question_intent.answer_types import TYPES, TypeCheck, asked_type
from benchmarks.question_intent.classifiers import CACHE, glove, paper_classifier, trec
from sayso.responder import Pair, read_pairs
from sayso.runtime.encodings.words import cleaned
from sayso.text.words import Sentence
from sayso.training.responder import train_responder

SETS, SIZES = ("qa_trec", "qa"), ("500", "all")
TABLE_3 = {
    "How many people speak French?": "13",
    "What day is today?": "the first day may nights and the",
    "Who will win the war?": "north",
    "Who is Italian first minister?": "francisco vasquez",
    "When World War II ended?": "march",
    "When Gandhi was assassinated?": "1976",
}


def _key(question: str) -> str:
    return " ".join(cleaned(Sentence(question).words)).rstrip(" ?")


def _pairs(name: str, split: str, left_out: set[str]) -> list[Pair]:
    pairs = read_pairs(public(f"{name}/{split}.jsonl"))
    return [pair for pair in pairs if _key(pair.question) not in left_out]


@cache
def training_pairs(size: str) -> list[Pair]:
    """Both sets' training pairs, less TREC's test questions; or 500 of them, half from each."""
    left_out = {_key(text) for text in [*(line.text for line in trec()[1]), *TABLE_3]}
    sets = [_pairs(name, "train", left_out) for name in SETS]
    if size != "all":
        sets = [Random(0).sample(pairs, int(size) // len(sets)) for pairs in sets]
    return [pair for pairs in sets for pair in pairs]


@cache
def scored_questions() -> list[str]:
    """The test questions of a known type that neither network was trained on."""
    seen = [*(line.text for line in trec()[0].examples), *(q for q, _ in training_pairs("all"))]
    left_out = set(map(_key, seen))
    return [q for name in SETS for q, _ in _pairs(name, "test", left_out) if asked_type(q)]


def generated(size: str, conditioned: bool, seed: int) -> dict[str, Any]:
    name = f"responder-{size}-{'with' if conditioned else 'without'}-{seed}"

    def measure() -> dict[str, Any]:
        responder = train_responder(
            training_pairs(size),
            paper_classifier(seed),
            vectors=glove(),
            seed=seed,
            conditioned=conditioned,
        )
        return {
            "table": [responder.generate(question).answer for question in TABLE_3],
            "answers": [responder.generate(question).answer for question in scored_questions()],
        }

    results: dict[str, Any] = CACHE.get(name, measure)
    return results


def right_type(answers: list[str]) -> dict[str, float]:
    """The share of answers of the asked type: in all, by type, and if they were dealt at random."""
    check = TypeCheck(training_pairs("all"))
    asked, given = list(map(asked_type, scored_questions())), list(map(check.type_of, answers))
    right = defaultdict(list)
    for wanted, found in zip(asked, given, strict=True):
        right[wanted].append(wanted == found)
    return {
        "all": sum(map(sum, right.values())) / len(asked),
        **{name: mean(right[name]) for name in TYPES},
        "shuffled": sum(asked.count(name) * given.count(name) for name in TYPES) / len(asked) ** 2,
    }
