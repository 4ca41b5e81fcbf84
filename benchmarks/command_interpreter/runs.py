"""The trainings, each kept as a model file, and the generated commands that test them."""

from collections.abc import Sequence
from functools import cache
from itertools import islice
from pathlib import Path
from typing import Any, NamedTuple

from msgspec.structs import replace
from torch import Tensor

from benchmarks.cache import Cache, engine
from benchmarks.datasets import TRADING, dataset
from sayso.augment.stream import Augmenter
from sayso.domain.domain import Domain
from sayso.networks.base import Instance
from sayso.sources import read_domain
from sayso.text.examples import Example
from sayso.training.config import configure
from sayso.training.run import TrainingRun
from sayso.values.registry import build_types

CACHE = Cache("paper-command-interpreter", engine(), Path(__file__).parent, TRADING)
TEST_LINES, _TEST_SEED = 4000, 2018
VARIANTS: dict[str, dict[str, float]] = {  # changes to the paper's augmentation
    "none": {"swaps": 0, "wording": 0, "noise": 0, "no_class": 0},
    "no-swaps": {"swaps": 0},
    "no-noise": {"noise": 0},
    "no-neutral": {"no_class": 0},
    "with-wording": {"wording": 1},
}


class Run(NamedTuple):
    """`sayso train` with these options. A `variant` changes the augmentation."""

    arch: str
    hidden: int | None = None
    epochs: int | None = None
    sharing: str | None = None
    variant: str | None = None
    source: str = "trading"
    seed: int = 0

    @property
    def name(self) -> str:
        return "_".join(str(field) for field in self if field is not None)

    @property
    def path(self) -> Path:
        return CACHE.path(f"{self.name}.sayso")


@cache
def domain_of(source: str) -> Domain:
    return read_domain(dataset(source).source)


@cache
def generated(source: str) -> list[Example]:
    """The test part of a random split: other draws from the stream that training draws from."""
    domain = domain_of(source)
    types = build_types(domain.schema.types, domain.schema.language, None)
    amounts = configure(domain, "seq2seq-mtl").augmentation
    return list(islice(Augmenter(domain, types, _TEST_SEED, amounts), TEST_LINES))


def trained(run: Run) -> dict[str, Any]:
    """Train the model at `run.path`, unless that was done before, and tell how it went."""
    record: dict[str, Any] = CACHE.get(f"{run.name}.training", lambda: _train(run))
    return record


def _train(run: Run) -> dict[str, Any]:
    domain, changes = domain_of(run.source), VARIANTS[run.variant] if run.variant else {}
    options = {"hidden": run.hidden, "epochs": run.epochs, "sharing": run.sharing}
    config = configure(domain, run.arch, run.seed, **options)
    config = replace(config, augmentation=replace(config.augmentation, **changes))
    training = TrainingRun(domain, config)
    seen: set[str] = set()
    own_loss = training.network.loss

    def recorded_loss(instances: Sequence[Instance]) -> Tensor:
        seen.update(instance.example.text.lower() for instance in instances)
        return own_loss(instances)

    training.network.loss = recorded_loss  # type: ignore[method-assign]
    training.train(lambda stage, done: None)
    training.model().save(run.path)
    return {"seen": [line.text for line in generated(run.source) if line.text.lower() in seen]}
