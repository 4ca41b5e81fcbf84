"""The responder's accuracy and speed, each measured with its exported file:

    python -m benchmarks.responder [accuracy] [speed]

It answers Banking77's test questions from the first three training lines of each intent, CLINC150's
out-of-scope questions from the same pairs, and WebQuestions' test set from its training set.
"""

import sys
from collections import Counter
from statistics import median
from time import process_time

import sayso
from benchmarks.cache import SCRATCH
from benchmarks.datasets import public
from benchmarks.models import model_path
from benchmarks.results import commit, record_table
from sayso.evaluation.answers import evaluate_answers
from sayso.responder import Pair, Responder, load_responder, read_pairs
from sayso.responder.pairs import Trial, read_trials
from sayso.training.responder import train_responder

MANY = 10_000


def _exported(pairs: list[Pair], name: str) -> Responder:
    path = SCRATCH.path(f"{name}.responder")
    train_responder(pairs).save(path)
    return load_responder(path)


def _row(name: str, responder: Responder, trials: list[Trial]) -> list[str]:
    scores = evaluate_answers(responder, trials)
    shares = [scores.answered_rightly, scores.answered_or_suggested]
    wrong = len(scores.wrong) / scores.answered if scores.answered_rightly else None
    return [
        name,
        f"{scores.questions:,}",
        f"{scores.answered:,}",
        *(f"{each.value:.1%}" if each else "" for each in shares),
        "" if wrong is None else f"{wrong:.1%}",
    ]


def accuracy() -> None:
    seen, first = Counter[str](), []
    for question, (intent,) in read_trials(public("banking77/train.jsonl")):
        seen[intent] += 1
        first += [(question, intent)] * (seen[intent] <= 3)
    test = read_trials(public("banking77/test.jsonl"))
    off_topic = [each for each in read_trials(public("clinc150/test.jsonl")) if not each.answers]
    rows = []
    numbers = {intent: f"Answer {number}." for number, intent in enumerate(seen)}
    for kind, answers in {"their intent's name": {n: n for n in seen}, "a number": numbers}.items():
        responder = _exported([Pair(text, answers[intent]) for text, intent in first], "banking77")
        trials = [Trial(text, (answers[intent],)) for text, (intent,) in test]
        rows.append(_row(f"Banking77; answers are {kind}", responder, trials))
        rows.append(_row("CLINC150 out of scope, the same pairs", responder, off_topic))
    responder = _exported(read_pairs(public("qa/train.jsonl")), "webquestions")
    rows.append(_row("WebQuestions", responder, read_trials(public("qa/test.jsonl"))))
    header = ["", "questions", "answered", "answered rightly", "or suggested", "answers wrong"]
    record_table("responder-accuracy", [0], [header, *rows])


def speed() -> None:
    """Banking77's training questions, each with an answer of its own that is two lines long."""
    lines = [each.question for each in read_trials(public("banking77/train.jsonl"))]
    pairs = [Pair(lines[n], f"{n}. {lines[n - 1]} {lines[n - 2]}") for n in range(MANY)]
    started = process_time()
    responder = _exported(pairs, "many")
    built, model = process_time() - started, sayso.load(model_path("bank"))
    started = process_time()
    responder.with_pairs([("Do you sell stamps?", "No.")])
    added, answering, parsing = process_time() - started, [], []
    for text, _ in read_trials(public("banking77/test.jsonl"))[::3]:
        for seconds, work in ((answering, responder.answer), (parsing, model.parse)):
            started = process_time()
            work(text)
            seconds.append(process_time() - started)
    rows = {
        "building, saving and opening": f"{built:.0f} s",
        "adding a pair": f"{added:.1f} s",
        "file": f"{SCRATCH.path('many.responder').stat().st_size / 1e6:.0f} MB",
        "median answer": f"{1000 * median(answering):.2f} ms",
        "median parse of the same texts, by the bank domain": f"{1000 * median(parsing):.2f} ms",
    }
    record_table("responder-speed", [0], [(f"{MANY:,} pairs", "one core"), *rows.items()])


if __name__ == "__main__":
    commit()
    for part in sys.argv[1:] or ["accuracy", "speed"]:
        {"accuracy": accuracy, "speed": speed}[part]()
