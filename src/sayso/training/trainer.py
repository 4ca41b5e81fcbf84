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
        self._late: list[torch.Tensor] = []  # losses whose backward pass is still to come
        self._steps, self._done = max(2, ceil(config.instances / config.batch_size)), 0
        groups = [{**each, "params": list(each["params"])} for each in network.parameter_groups()]
        # Autograd would refuse a late backward pass if it saw the weights change, so it does not.
        self._values = {weight: weight.data for each in groups for weight in each["params"]}
        for each in groups:
            each["params"] = [self._values[weight] for weight in each["params"]]
        self._optimizer = torch.optim.AdamW(groups, fused=True)
        self._schedule = torch.optim.lr_scheduler.LambdaLR(self._optimizer, self._rate)

    def _rate(self, step: int) -> float:
        rising = (step + 1) / (_WARM_UP * self._steps)
        return min(1.0, rising, (self._steps - step) / ((1 - _WARM_UP) * self._steps))

    def train_until(self, share: float, instances: Iterator[Any]) -> None:
        """Go on until this share of the steps is done. Leaves the network ready to parse."""
        self._network.train()
        for weight, value in self._values.items():
            value.data = weight.data  # a pause may have taken it off its device and back
        steps = max(0, round(share * self._steps) - self._done)
        batches = self._batches(instances, steps)
        batch = next(batches, None)
        with ThreadPoolExecutor(3) as workers:
            while batch:
                batch = self._step(batch, batches, workers)
                self._done += 1
                self._on_step(self._done / self._steps)
        self._late = []
        self._network.train(False)

    def _batches(self, instances: Iterator[Any], count: int) -> Iterator[Sequence[Any]]:
        """A pool is drawn a batch at a time while the last is used, so each step costs alike."""
        size, pool = self._config.batch_size, self._config.batches_sorted
        ready: list[Sequence[Any]] = []
        for done in range(0, count, pool):
            drawn: list[Any] = []
            for _ in range(min(pool, count - done)):
                drawn += islice(instances, size)
                if ready:
                    yield ready.pop()
            yield from ready
            if pool > 1:
                drawn.sort(key=lambda instance: len(instance.example.text))
            ready = chunks(drawn, size)
            self._rng.shuffle(ready)
        yield from ready

    def _step(
        self, batch: Sequence[Any], batches: Iterator[Sequence[Any]], workers: Executor
    ) -> Sequence[Any] | None:
        """Returns the next batch, which is made while the workers have little need of Python."""
        quick, *slow = self._network.losses(batch)
        forwards = list(map(workers.submit, slow))
        backwards = [workers.submit(loss.backward) for loss in self._late]
        backwards.append(workers.submit(lambda: quick().backward()))
        following = next(batches, None)
        for each in backwards:
            each.result()
        self._late = [each.result() for each in forwards]
        for weight, value in self._values.items():
            value.grad, weight.grad = weight.grad, None
        torch.nn.utils.clip_grad_norm_(self._values.values(), 1.0, foreach=True)
        self._optimizer.step()
        self._schedule.step()
        return following
