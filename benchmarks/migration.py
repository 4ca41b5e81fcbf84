"""Five-fold cross-validation of Sayso beside Rasa on a Rasa NLU file, on the same folds.

    python -m benchmarks.migration NLU.yml

Rasa gets the file's lookups. Its runner takes no regexes, and its synonyms change only values.
"""

import argparse
import sys
from collections import defaultdict
from collections.abc import Callable
from functools import partial
from pathlib import Path

import yaml

import sayso
from benchmarks.cache import Cache, engine
from benchmarks.peers.runs import SlotTypes, train_peer
from benchmarks.results import commit, record_table
from benchmarks.scoring import Prediction, by_span, prediction_of
from sayso.evaluation.metrics import measure
from sayso.evaluation.outcomes import Outcome
from sayso.training.folds import Fold, read_folds

FOLDS = 5


def sayso_predictions(cache: Cache, number: int, fold: Fold) -> list[Prediction]:
    def predict() -> list[Prediction]:
        parses = sayso.train(fold.training).parse_batch(line.text for line in fold.test)
        return list(map(prediction_of, parses))

    return [Prediction(*each) for each in cache.get(f"fold-{number}", predict)]


def rasa_predictions(lookups: SlotTypes, number: int, fold: Fold) -> list[Prediction]:
    model = train_peer("rasa", fold.training.examples, lookups)
    return model.predict([line.text for line in fold.test])


def read_lookups(path: Path) -> SlotTypes:
    tables: dict[str, dict[str, list[str]]] = defaultdict(dict)
    for item in yaml.load(path.read_bytes(), yaml.BaseLoader)["nlu"]:
        if "lookup" in item:
            lines = map(str.strip, item.get("examples", "").splitlines())
            tables[item["lookup"]] |= {line[1:].strip(): [] for line in lines if line[:1] == "-"}
    return tables


def _row(title: str, outcomes: list[Outcome]) -> list[str]:
    metrics = measure(outcomes)
    cells = [
        f"{100 * score.value:.1f} ({100 * score.low:.1f}-{100 * score.high:.1f})" if score else "-"
        for score in (metrics.intent_accuracy, metrics.slot_f1, metrics.exact_match)
    ]
    return [title, *cells, str(sum(outcome.parse.intent is None for outcome in outcomes))]


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("file", type=Path)
    path: Path = parser.parse_args().file
    commit()
    folds = read_folds(path, FOLDS)
    engines: dict[str, Callable[[int, Fold], list[Prediction]]] = {
        "Rasa 3.6": partial(rasa_predictions, read_lookups(path)),
        "Sayso": partial(sayso_predictions, Cache("migration", engine(), path)),
    }
    rows = []
    for title, predict in engines.items():
        outcomes = []
        for number, fold in enumerate(folds, 1):
            print(f"{title}, fold {number} of {FOLDS}", file=sys.stderr)
            outcomes += by_span(fold.test, predict(number, fold))
        rows.append(_row(title, outcomes))
    header = ["engine", "intent accuracy", "slot F1", "exact", "lines given no intent"]
    record_table("migration", [0], [header, *reversed(rows)])


if __name__ == "__main__":
    main()
