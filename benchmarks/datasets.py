"""The sets that the benchmarks train and test on."""

import json
import os
import sys
from collections import Counter
from pathlib import Path
from typing import NamedTuple

from benchmarks.cache import SCRATCH
from sayso.files import replacing

TRADING, BANK = Path(__file__).parent / "trading", Path(__file__).parent / "bank"
BUNDLED = Path(__file__).parent.parent / "src/sayso/examples/trading"
TOPV2 = tuple(f"topv2-{name}" for name in ("alarm", "music", "navigation", "weather"))
FEWSHOT = (*TOPV2, "mit-restaurant")
XSID = tuple(f"xsid-{code}" for code in ("de", "it", "tr", "zh"))
OWN = ("trading-minimal", "trading", "bank")
FULL = ("snips", "atis", "trec", "clinc150")
_CUT = {"snips-70": ("snips", 70), "banking77-10": ("banking77", 10)}
GROUPS = {"own": OWN, "fewshot": FEWSHOT, "cut": tuple(_CUT), "xsid": XSID, "full": FULL}
NAMES = tuple(name for group in GROUPS.values() for name in group)


class Dataset(NamedTuple):
    source: Path  # what Sayso trains on
    lines: Path  # what the peers train on
    test: Path
    language: str | None = None
    safety: Path | None = None


def public(relative: str) -> Path:
    """A file of a public set, in the folder that SAYSO_DATA names."""
    path = Path(os.environ.get("SAYSO_DATA", "data")).resolve() / relative
    if not path.exists():
        sys.exit(f"{path} is missing. Set SAYSO_DATA to the folder that docs/benchmarks.md lists.")
    return path


def dataset(name: str) -> Dataset:
    if name.startswith("trading"):
        source = TRADING / "minimal.yaml" if name == "trading-minimal" else BUNDLED / "domain.yaml"
        lines, test = BUNDLED / "train.jsonl", TRADING / "dev.jsonl"
        return Dataset(source, lines, test, safety=TRADING / "safety.jsonl")
    if name == "bank":
        source, lines, test = BANK / "domain.yaml", BANK / "samples.jsonl", BANK / "dev.jsonl"
        return Dataset(source, lines, test, safety=BANK / "safety.jsonl")
    if name in FEWSHOT:
        lines = public(f"fewshot/{name}/train.jsonl")
        return Dataset(lines, lines, public(f"fewshot/{name}/dev.jsonl"))
    if name in XSID:
        language = name.removeprefix("xsid-")
        lines = public(f"xsid/{language}/dev.jsonl")
        return Dataset(lines, lines, public(f"xsid/{language}/test.jsonl"), language)
    folder, count = _CUT.get(name, (name, None))
    lines = public(f"{folder}/train.jsonl")
    if count:
        lines = _first_of_each_intent(lines, count, SCRATCH.path(f"{name}.jsonl"))
    return Dataset(lines, lines, public(f"{folder}/test.jsonl"))


def _first_of_each_intent(source: Path, count: int, target: Path) -> Path:
    seen: Counter[str] = Counter()
    with source.open("rb") as lines, replacing(target) as kept:
        for line in lines:
            intent = json.loads(line)["intent"]
            seen[intent] += 1
            if seen[intent] <= count:
                kept.write(line)
    return target
