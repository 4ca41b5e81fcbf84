"""The one training loop."""

from collections.abc import Callable, Iterator, Sequence
from itertools import islice
from math import ceil
from random import Random

import torch

from sayso.networks.base import Lesson, Network, Plan

_WARM_UP = 0.08


class Trainer:
    """AdamW with a rate that rises and then falls in a straight line. It can pause and go on."""

    def __init__(self, network: Network, plan: Plan, on_step: Callable[[float], None]) -> None:
        """`on_step` is told the share of the plan that is done."""
        self._network, self._plan, self._on_step = network, plan, on_step
        self._rng = Random(0)
        self._steps, self._done = max(2, ceil(plan.examples / plan.batch_size)), 0
        self._optimizer = torch.optim.AdamW(network.parameter_groups(), fused=True)
        self._schedule = torch.optim.lr_scheduler.LambdaLR(self._optimizer, self._rate)

    def _rate(self, step: int) -> float:
        rising = (step + 1) / (_WARM_UP * self._steps)
        return min(1.0, rising, (self._steps - step) / ((1 - _WARM_UP) * self._steps))

    def train_until(self, share: float, lessons: Iterator[Lesson]) -> None:
        """Go on until this share of the plan is done. Leaves the network ready to parse."""
        self._network.train()
        steps = max(0, round(share * self._steps) - self._done)
        for batch in self._batches(lessons, steps):
            self._step(batch)
            self._done += 1
            self._on_step(self._done / self._steps)
        self._network.eval()

    def _batches(self, lessons: Iterator[Lesson], count: int) -> Iterator[list[Lesson]]:
        size, pool = self._plan.batch_size, self._plan.pool
        for done in range(0, count, pool):
            drawn = islice(lessons, min(pool, count - done) * size)
            ordered = sorted(drawn, key=lambda lesson: len(lesson.example.text))
            batches = [ordered[start : start + size] for start in range(0, len(ordered), size)]
            yield from self._rng.sample(batches, len(batches))

    def _step(self, batch: Sequence[Lesson]) -> None:
        self._network.zero_grad()
        self._network.loss(batch).backward()  # type: ignore[no-untyped-call]
        torch.nn.utils.clip_grad_norm_(self._network.parameters(), 1.0, foreach=True)
        self._optimizer.step()
        self._schedule.step()
