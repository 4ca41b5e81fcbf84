"""The prior of confidence, from how small models do on people's own commands.

    python -m benchmarks.confidence

It trains five models on sets that may be learnt from, and prints `training.calibration.PRIOR`.
"""

import json
import os
import tempfile
from collections import defaultdict
from pathlib import Path
from random import Random

import numpy as np
from msgspec.structs import replace

import sayso
from sayso.evaluation.outcomes import outcomes_of
from sayso.runtime.calibration import logit
from sayso.sources import read_examples
from sayso.values.specs import is_open_list

# The file, a part of the names of the intents to take, and the lines to train each on.
SETS = [
    ("pool/hwu64.jsonl", ("calendar_", "email_", "transport_"), 20),
    ("pool/hwu64.jsonl", ("play_", "iot_", "weather_"), 6),
    ("pool/multidogo-fastfood.jsonl", ("order",), 40),
    ("snips/train.jsonl", ("",), 10),
    ("banking77/train.jsonl", ("card",), 10),
]
_MOST_INTENTS, _TEST_LINES = 12, 600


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


def observe(model: sayso.Model, test: Path) -> list[tuple[float, float, bool, bool]]:
    """For each line: its logit, 1, whether its intent has an open list, and whether it is right."""
    manifest, schema = model.parser.manifest, model.schema
    raw = replace(manifest.calibration, right=(1.0, 0.0), open_list=0.0)
    model.parser.manifest = replace(manifest, calibration=raw)
    return [
        (
            logit(parse.confidence),
            1.0,
            any(
                is_open_list(schema.spec_of(parse.intent, s))
                for s in schema.intents[parse.intent].slots
            ),
            outcome.is_exact,
        )
        for outcome in outcomes_of(model, read_examples(test))
        if (parse := outcome.parse).intent and parse.ranking[0][1] < 1
    ]


def fitted(rows: list[tuple[float, float, bool, bool]]) -> str:
    """Logistic regression, by Newton's method."""
    table, weights = np.array(rows, float), np.zeros(3)
    features, right = table[:, :3], table[:, 3]
    for _ in range(30):
        expected = 1 / (1 + np.exp(-features @ weights))
        curvature = features.T * (expected * (1 - expected)) @ features + 1e-3 * np.eye(3)
        weights += np.linalg.solve(curvature, features.T @ (right - expected))
    return "Calibration(right=({:.2f}, {:.2f}), open_list={:.2f})".format(*weights)


def main() -> None:
    rows = []
    with tempfile.TemporaryDirectory() as folder:
        train, test = Path(folder, "train.jsonl"), Path(folder, "test.jsonl")
        for name, parts, count in SETS:
            halves = split(Path(os.environ["SAYSO_DATA"], name), parts, count)
            for path, lines in zip((train, test), halves, strict=True):
                path.write_text("".join(f"{json.dumps(line)}\n" for line in lines))
            rows += observe(sayso.train(train), test)
    print(fitted(rows))


if __name__ == "__main__":
    main()
