"""The models of the benchmarks, each trained once with default settings on one core."""

import sys
from functools import cache
from pathlib import Path
from typing import NamedTuple

from benchmarks.cache import Cache, engine
from benchmarks.datasets import OWN, dataset
from benchmarks.peers.engines import environment
from benchmarks.peers.runs import PeerModel, slot_types, train_peer
from benchmarks.processes import cpu_seconds
from sayso.sources import read_domain, read_examples

ARCHS = {"sayso": "transformer", "compact": "compact"}  # by Sayso's names among the engines
_TRAIN = "import sayso; sayso.train({source!r}, **{options!r}).save({path!r})"


class SaysoModel(NamedTuple):
    path: Path
    train_seconds: float  # CPU time of a fresh process, until the file is written


@cache
def sayso_model(name: str, arch: str = "transformer", seed: int = 0) -> SaysoModel:
    """Trained once for each version of the engine's source and of the data."""
    data = dataset(name)
    lists = sorted(data.source.parent.glob("*.csv"))
    own = Cache(f"{name}-{arch}-{seed}", engine(), data.source, *lists)
    path, options = own.path("model.sayso"), {"arch": arch, "seed": seed, "language": data.language}
    code = _TRAIN.format(source=str(data.source), options=options, path=str(path))
    train = sys.executable, "-c", code
    return SaysoModel(path, own.get("training", lambda: cpu_seconds(*train, env=environment())))


def model_path(name: str, arch: str = "transformer", seed: int = 0) -> Path:
    return sayso_model(name, arch, seed).path


def peer_model(peer: str, name: str) -> PeerModel:
    """A peer gets the set's labelled lines, and the lists and types that its domain declares."""
    data = dataset(name)
    types = slot_types(read_domain(data.source).schema) if name in OWN else {}
    return train_peer(peer, read_examples(data.lines), types)
