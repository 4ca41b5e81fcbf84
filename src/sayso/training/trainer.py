"""The one training loop."""

from collections.abc import Callable, Iterator, Sequence
from concurrent.futures import Executor, ThreadPoolExecutor
from contextlib import contextmanager
from itertools import islice
from math import ceil
from random import Random
from typing import Any

import torch

from sayso.networks.base import Learner
from sayso.networks.batches import chunks
from sayso.networks.config import TrainConfig

_WARM_UP = 0.08


@contextmanager
def few_threads() -> Iterator[None]:
    """An operator's threads wait for the slowest, so one busy core would hold up them all."""
    usual = torch.get_num_threads()
    torch.set_num_threads(max(1, usual // 4))
    try:
        yield
    finally:
        torch.set_num_threads(usual)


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
        batches = self._batches(instances, steps)
        batch = next(batches, None)
        with ThreadPoolExecutor(1) as worker:
            while batch:
                batch = self._step(batch, batches, worker)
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

    def _step(
        self, batch: Sequence[Any], batches: Iterator[Sequence[Any]], worker: Executor
    ) -> Sequence[Any] | None:
        """Returns the next batch, which is made while the backward pass has no need of Python."""
        self._optimizer.zero_grad()
        main, *others = self._network.losses(batch)
        forward = worker.submit(main)
        for other in others:
            other().backward()
        backward = worker.submit(forward.result().backward)
        following = next(batches, None)
        backward.result()
        torch.nn.utils.clip_grad_norm_(self._network.parameters(), 1.0, foreach=True)
        self._optimizer.step()
        self._schedule.step()
        return following
