"""Sayso's models for the benchmarks, each trained once with default settings on one core."""

import subprocess
import sys
import time
from pathlib import Path
from typing import Any

import msgspec

import sayso
from benchmarks.cache import cache_path, cached
from benchmarks.datasets import dataset
from sayso.evaluation.metrics import measure
from sayso.evaluation.outcomes import outcomes_of
from sayso.sources import read_domain, read_examples


def model_path(name: str, arch: str = "transformer", seed: int = 0) -> Path:
    training_seconds(name, arch, seed)
    return _path(name, arch, seed)


def training_seconds(name: str, arch: str = "transformer", seed: int = 0) -> float:
    """CPU time of a fresh process, from its start until the model file is written."""
    record = cache_path(f"{_key(name, arch, seed)}.json")
    if not record.exists():
        subprocess.run([sys.executable, "-m", __name__, name, arch, str(seed)], check=True)
    return float(record.read_text())


def scores(name: str, arch: str = "transformer", seed: int = 0) -> dict[str, Any]:
    """What `sayso evaluate` gives on the set's test file: overall, and by kind."""

    def score() -> Any:
        model = sayso.load(model_path(name, arch, seed))
        outcomes = outcomes_of(model, read_examples(dataset(name).test))
        kinds = {outcome.example.kind for outcome in outcomes} - {None}
        by_kind = {kind: measure([o for o in outcomes if o.example.kind == kind]) for kind in kinds}
        return msgspec.to_builtins(measure(outcomes)) | {"by_kind": msgspec.to_builtins(by_kind)}

    figures: dict[str, Any] = cached(f"scores/{name}-{arch}-{seed}", score)
    return figures


def _key(name: str, arch: str, seed: int) -> str:
    return f"models/{name}-{arch}-{seed}"


def _path(name: str, arch: str, seed: int) -> Path:
    return cache_path(f"{_key(name, arch, seed)}.sayso")


def _train(name: str, arch: str, seed: int) -> None:
    import torch

    from sayso.networks.base import Options
    from sayso.training.run import TrainingRun

    torch.set_num_threads(1)
    data, ends = dataset(name), {}
    training = TrainingRun(read_domain(data.source, data.language), Options(arch, seed))
    training.train(lambda stage, done: ends.setdefault(stage, time.process_time()))
    training.model().save(_path(name, arch, seed))
    cached(_key(name, arch, seed), time.process_time)
    teacher = name, "transformer", seed
    if training.teacher_run and not _path(*teacher).exists():  # it is the default model
        training.teacher_run.model().save(_path(*teacher))
        cached(_key(*teacher), lambda: ends["Training"])  # exported before the student's first step


if __name__ == "__main__":
    _train(sys.argv[1], sys.argv[2], int(sys.argv[3]))
