"""The sets that the benchmarks train and test on."""

import json
import os
import sys
from collections import Counter
from pathlib import Path
from typing import NamedTuple

from benchmarks.cache import cache_path

TRADING = Path(__file__).parent / "trading"
BUNDLED = Path(__file__).parent.parent / "src/sayso/examples/trading"
_FEW_SHOT = {"snips-70": ("snips", 70), "banking77-10": ("banking77", 10)}


class Dataset(NamedTuple):
    source: Path  # what Sayso trains on
    lines: Path  # what the peers train on
    test: Path
    language: str | None = None


def public(relative: str) -> Path:
    """A file of a public set, in the folder that SAYSO_DATA names."""
    path = Path(os.environ.get("SAYSO_DATA", "data")).resolve() / relative
    if not path.exists():
        sys.exit(f"{path} is missing. Set SAYSO_DATA to the folder that docs/benchmarks.md lists.")
    return path


def dataset(name: str) -> Dataset:
    if name.startswith("trading"):
        source = TRADING / "minimal.yaml" if name == "trading-minimal" else BUNDLED / "domain.yaml"
        return Dataset(source, BUNDLED / "train.jsonl", TRADING / "dev.jsonl")
    if name.startswith("xsid-"):
        language = name.removeprefix("xsid-")
        lines = public(f"xsid/{language}/dev.jsonl")
        return Dataset(lines, lines, public(f"xsid/{language}/test.jsonl"), language)
    folder, count = _FEW_SHOT.get(name, (name, None))
    lines = public(f"{folder}/train.jsonl")
    if count:
        lines = _first_of_each_intent(lines, count, cache_path(f"{name}.jsonl"))
    return Dataset(lines, lines, public(f"{folder}/test.jsonl"))


def _first_of_each_intent(source: Path, count: int, target: Path) -> Path:
    seen: Counter[str] = Counter()
    with source.open(encoding="utf-8") as lines, target.open("w", encoding="utf-8") as kept:
        for line in lines:
            intent = json.loads(line)["intent"]
            seen[intent] += 1
            if seen[intent] <= count:
                kept.write(line)
    return target
