"""The command line of every runner. It runs in the engine's own Python, 3.8 or later.

    run_ENGINE.py train MODEL JOB.json
    run_ENGINE.py parse MODEL TEXTS.json OUT.json

A runner supplies `train(rows, types, folder)` and `load(folder)`, which returns a function from a
text to its intent and its (slot, start, end) spans. `types` gives a slot's list of values and their
names, or the name of a built-in type. A runner scores nothing.
"""

from __future__ import annotations

import json
import sys
import time
from pathlib import Path
from typing import Any, Callable, Dict, List, Optional, Tuple

NONE = "none_of_these"  # the class of out-of-scope training rows

Row = Types = Dict[str, Any]
Span = Tuple[str, int, int]
Prediction = Tuple[Optional[str], List[Span]]
Parser = Callable[[str], Prediction]


def spans(row: Row) -> list[Span]:
    return sorted(((s["name"], s["start"], s["end"]) for s in row["slots"]), key=lambda s: s[1])


def _parse_all(parse: Parser, texts: list[str]) -> dict[str, Any]:
    parse(texts[0])
    ready = time.monotonic()  # this clock is system-wide, so the caller can subtract its own
    predictions, waits = [], []
    for text in texts:
        start = time.perf_counter()
        intent, slots = parse(text)
        waits.append(time.perf_counter() - start)
        predictions.append({"intent": None if intent == NONE else intent, "slots": slots})
    status = Path("/proc/self/status").read_text().splitlines()
    memory = next(int(row.split()[1]) for row in status if row.startswith("VmRSS"))
    return {"predictions": predictions, "ready": ready, "waits": waits, "rss_kb": memory}


def main(train: Callable[..., None] | None, load: Callable[[Path], Parser]) -> None:
    mode, model, given, *output = sys.argv[1:]
    content = json.loads(Path(given).read_bytes())
    if mode == "train":
        rows = [dict(row, intent=row["intent"] or NONE) for row in content["rows"]]
        train(rows, content["types"], Path(model))
    else:
        Path(output[0]).write_text(json.dumps(_parse_all(load(Path(model)), content)))
