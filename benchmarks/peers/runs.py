"""Training a peer and parsing with it, each in a fresh process of the peer's own Python."""

import json
import shutil
import sys
import time
from collections.abc import Mapping, Sequence
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any, NamedTuple

from benchmarks.cache import Cache, digest
from benchmarks.peers.engines import PEERS, environment, program
from benchmarks.processes import cpu_seconds
from benchmarks.scoring import Prediction
from sayso.domain.schema import Schema
from sayso.text.examples import Example
from sayso.values.specs import DateTimeSpec, ListSpec, MoneySpec, NumberSpec

RUNNERS = Path(__file__).parent / "runners"
_BUILT_IN = {NumberSpec: "number", MoneySpec: "money", DateTimeSpec: "datetime"}

SlotTypes = Mapping[str, str | Mapping[str, Sequence[str]]]  # a built-in type, or values and names


def slot_types(schema: Schema) -> SlotTypes:
    """What a domain file declares, in the terms that the runners take."""
    specs = {
        name: schema.types[slot.type]
        for intent in schema.intents.values()
        for name, slot in intent.slots.items()
    }
    return {
        name: spec.values if isinstance(spec, ListSpec) else _BUILT_IN[type(spec)]
        for name, spec in specs.items()
        if isinstance(spec, (ListSpec, *_BUILT_IN))
    }


def run_parses(engine: str, model: Path, texts: Sequence[str]) -> dict[str, Any]:
    """A runner's `predictions`, `waits` and `rss_kb`, and the seconds until it was `ready`."""
    with TemporaryDirectory() as work:
        given, output = Path(work, "texts.json"), Path(work, "output.json")
        given.write_text(json.dumps(texts))
        started = time.monotonic()
        _run(engine, work, "parse", model, given, output)
        result: dict[str, Any] = json.loads(output.read_bytes())
    return result | {"ready": result["ready"] - started}


class PeerModel(NamedTuple):
    peer: str
    cache: Cache
    train_seconds: float

    @property
    def path(self) -> Path:
        return self.cache.path("model")

    def predict(self, texts: Sequence[str]) -> list[Prediction]:
        name = f"predictions-{digest(json.dumps(texts).encode())}"
        found = self.cache.get(name, lambda: run_parses(self.peer, self.path, texts)["predictions"])
        return [Prediction(each["intent"], each["slots"]) for each in found]


def train_peer(peer: str, lines: Sequence[Example], types: SlotTypes) -> PeerModel:
    """Trained once for each version of the runner, the requirements and the data."""
    rows = [
        {
            "text": line.text,
            "intent": line.intent,
            "slots": [{"name": s.name, "start": s.start, "end": s.end} for s in line.slots],
        }
        for line in lines
    ]
    job = json.dumps({"rows": rows, "types": types}).encode()
    pins = " ".join(PEERS[peer].requirements).encode()
    cache = Cache(peer, RUNNERS / f"run_{peer}.py", RUNNERS / "common.py", pins, job)

    def train() -> float:
        folder = cache.path("model")
        shutil.rmtree(folder, ignore_errors=True)
        folder.mkdir()
        with TemporaryDirectory() as work:
            Path(work, "job.json").write_bytes(job)
            return _run(peer, work, "train", folder, "job.json")

    return PeerModel(peer, cache, cache.get("training", train))


def _run(engine: str, work: str, *arguments: object) -> float:
    python = program(engine) if engine in PEERS else Path(sys.executable)
    if not python.exists():
        sys.exit(f"{engine} is not installed. Run: python -m benchmarks.peers.install {engine}")
    runner = RUNNERS / f"run_{engine}.py"
    return cpu_seconds(python, runner, *arguments, cwd=work, env=environment())
