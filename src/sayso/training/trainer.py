"""The one training loop."""

from collections.abc import Callable, Iterator, Sequence
from itertools import islice
from math import ceil
from random import Random
from typing import Any, Protocol

import torch

from sayso.networks.batches import chunks
from sayso.networks.config import TrainConfig

_WARM_UP = 0.08


class Learner(Protocol):
    """A PyTorch module with a loss: a `Network`, or the responder's generator."""

    def loss(self, batch: Sequence[Any], /) -> torch.Tensor: ...
    def parameter_groups(self) -> list[dict[str, Any]]: ...
    def parameters(self) -> Iterator[torch.nn.Parameter]: ...
    def train(self, mode: bool = True) -> Any: ...


class Trainer:
    """AdamW with a rate that rises and then falls in a straight line. It can pause and go on."""

    def __init__(
        self, network: Learner, config: TrainConfig, on_step: Callable[[float], None]
    ) -> None:
        """`on_step` is told the share of the steps that is done."""
        self._network, self._config, self._on_step = network, config, on_step
        self._rng = Random(0)
        self._steps, self._done = max(2, ceil(config.instances / config.batch_size)), 0
        self._optimizer = torch.optim.AdamW(network.parameter_groups(), fused=True)
        self._schedule = torch.optim.lr_scheduler.LambdaLR(self._optimizer, self._rate)

    def _rate(self, step: int) -> float:
        rising = (step + 1) / (_WARM_UP * self._steps)
        return min(1.0, rising, (self._steps - step) / ((1 - _WARM_UP) * self._steps))

    def train_until(self, share: float, instances: Iterator[Any]) -> None:
        """Go on until this share of the steps is done. Leaves the network ready to parse."""
        self._network.train()
        steps = max(0, round(share * self._steps) - self._done)
        for batch in self._batches(instances, steps):
            self._step(batch)
            self._done += 1
            self._on_step(self._done / self._steps)
        self._network.train(False)

    def _batches(self, instances: Iterator[Any], count: int) -> Iterator[Sequence[Any]]:
        size, pool = self._config.batch_size, self._config.batches_sorted
        for done in range(0, count, pool):
            ordered = list(islice(instances, min(pool, count - done) * size))
            if pool > 1:
                ordered.sort(key=lambda instance: len(instance.example.text))
            batches = chunks(ordered, size)
            yield from self._rng.sample(batches, len(batches))

    def _step(self, batch: Sequence[Any]) -> None:
        self._optimizer.zero_grad()
        self._network.loss(batch).backward()
        torch.nn.utils.clip_grad_norm_(self._network.parameters(), 1.0, foreach=True)
        self._optimizer.step()
        self._schedule.step()
