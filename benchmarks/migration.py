"""Five-fold cross-validation of Sayso beside Rasa on a Rasa NLU file, on the same folds.

python -m benchmarks.migration NLU.yml [--only sayso|rasa]
"""

import argparse
import csv
import hashlib
import json
import os
import subprocess
import sys
from collections import defaultdict
from collections.abc import Callable, Iterable
from functools import partial
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any

import yaml
from msgspec.structs import replace

import sayso
from benchmarks.cache import cached
from sayso.evaluation.metrics import measure
from sayso.evaluation.outcomes import Outcome
from sayso.sources.formats.json_lines import json_line
from sayso.text.examples import Example
from sayso.training.folds import Fold, read_folds

FOLDS = 5

Prediction = dict[str, Any]  # "intent", and "slots" with "name", "start" and "end"


def sayso_predictions(fold: Fold) -> list[Prediction]:
    parses = sayso.train(fold.training).parse_batch(example.text for example in fold.test)
    return [json.loads(parse.to_json()) for parse in parses]


def rasa_predictions(fold: Fold, lookups: dict[str, list[str]]) -> list[Prediction]:
    runner = Path(os.environ.get("SAYSO_PEERS", "peers")) / "run_rasa.py"
    if not runner.exists():
        sys.exit(f"{runner} is missing. Set SAYSO_PEERS to its folder, or give --only sayso.")
    with TemporaryDirectory() as name:
        train, test, output = (Path(name, f"{part}.jsonl") for part in ("train", "test", "output"))
        train.write_text(_json_lines(fold.training.examples), "utf-8")
        test.write_text(_json_lines(fold.test), "utf-8")
        settings = {"PEER_COLD_RUNS": "1", "PEER_TYPES": _write_lookups(lookups, Path(name))}
        command = [sys.executable, str(runner), str(train), str(test), str(output)]
        subprocess.run(command, env=os.environ | settings, stdout=sys.stderr, check=True)
        return [json.loads(line) for line in output.read_bytes().splitlines()]


def _json_lines(examples: Iterable[Example]) -> str:
    return "".join(f"{json_line(example)}\n" for example in examples)


def _write_lookups(lookups: dict[str, list[str]], folder: Path) -> str:
    """The tables as the runner takes them: a JSON file that names a CSV file for each."""
    files = {name: f"lookup-{index}.csv" for index, name in enumerate(lookups)}
    for name, values in lookups.items():
        with (folder / files[name]).open("w", encoding="utf-8", newline="") as file:
            csv.writer(file).writerows([("value", "names"), *((value, value) for value in values)])
    (folder / "types.json").write_text(json.dumps(files))
    return str(folder / "types.json")


def read_tables(path: Path, kind: str) -> dict[str, list[str]]:
    """The file's lookups, regexes or synonyms, by name."""
    tables: dict[str, list[str]] = defaultdict(list)
    for item in yaml.load(path.read_bytes(), yaml.BaseLoader)["nlu"]:
        if kind in item:
            lines = map(str.strip, item.get("examples", "").splitlines())
            tables[item[kind]] += [line[1:].strip() for line in lines if line.startswith("-")]
    return tables


def outcome_of(example: Example, prediction: Prediction) -> Outcome:
    """With no values on either side, so that exact match goes by span."""
    places = {(slot["name"], slot["start"], slot["end"]) for slot in prediction["slots"]}
    slots = tuple(sayso.Slot(*place, text="", value=None) for place in sorted(places))
    spans = tuple(replace(span, value=None) for span in example.slots)
    parse = sayso.Parse(example.text, prediction["intent"], 1.0, "confirm", slots=slots)
    return Outcome(replace(example, slots=spans), parse, risky=False)


def table_row(engine: str, outcomes: list[Outcome]) -> str:
    metrics = measure(outcomes)
    cells = [
        f"{100 * score.value:.1f} ({100 * score.low:.1f}-{100 * score.high:.1f})" if score else "-"
        for score in (metrics.intent_accuracy, metrics.slot_f1, metrics.exact_match)
    ]
    rejected = sum(outcome.parse.intent is None for outcome in outcomes)
    return f"| {engine.title()} | {' | '.join(cells)} | {rejected} |"


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("file", type=Path)
    parser.add_argument("--only", choices=["sayso", "rasa"])
    arguments = parser.parse_args()
    path: Path = arguments.file
    folds = read_folds(path, FOLDS)
    lookups, regexes, synonyms = (read_tables(path, k) for k in ("lookup", "regex", "synonym"))
    engines: dict[str, Callable[[Fold], list[Prediction]]] = {
        "sayso": sayso_predictions,
        "rasa": partial(rasa_predictions, lookups=lookups),
    }

    rows = []
    for engine in [arguments.only] if arguments.only else engines:
        outcomes = []
        for number, fold in enumerate(folds, 1):
            print(f"{engine}, fold {number} of {FOLDS}", file=sys.stderr)
            digest = hashlib.sha256(path.read_bytes() + _json_lines(fold.test).encode()).hexdigest()
            name = f"migration/{engine}-{path.stem}-{number}-{digest[:8]}"
            predictions = cached(name, partial(engines[engine], fold))
            outcomes += [outcome_of(*pair) for pair in zip(fold.test, predictions, strict=True)]
        rows.append(table_row(engine, outcomes))

    print("| engine | intent accuracy | slot F1 | exact | lines given no intent |")
    print("|---|---|---|---|---|", *rows, sep="\n")
    print(
        f"\n{path.name}: {len(outcomes):,} lines in {FOLDS} folds; per cent, with 95% intervals. "
        "Exact: the intent and every span. Sayso's `reject` and Rasa's fallback give no intent. "
        f"Rasa gets the file's lookups ({len(lookups)}), but its runner takes no regexes "
        f"({len(regexes)}) or synonyms ({len(synonyms)}). In Rasa, synonyms change only values."
    )


if __name__ == "__main__":
    main()
