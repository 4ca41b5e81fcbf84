"""The one training loop."""

from collections.abc import Callable, Iterator, Sequence
from itertools import islice
from math import ceil

import torch

from sayso.networks.base import Lesson, Network, Plan

_WARM_UP = 0.08


class Trainer:
    """AdamW with a rate that rises and then falls in a straight line. It can pause and go on."""

    def __init__(self, network: Network, plan: Plan, on_step: Callable[[float], None]) -> None:
        """`on_step` is told the share of the plan that is done."""
        self._network, self._batch_size, self._on_step = network, plan.batch_size, on_step
        self._steps, self._done = max(2, ceil(plan.examples / plan.batch_size)), 0
        self._optimizer = torch.optim.AdamW(network.parameter_groups(), fused=True)
        self._schedule = torch.optim.lr_scheduler.LambdaLR(self._optimizer, self._rate)

    def _rate(self, step: int) -> float:
        rising = (step + 1) / (_WARM_UP * self._steps)
        return min(1.0, rising, (self._steps - step) / ((1 - _WARM_UP) * self._steps))

    def train_until(self, share: float, lessons: Iterator[Lesson]) -> None:
        """Go on until this share of the plan is done. Leaves the network ready to parse."""
        self._network.train()
        while self._done < round(share * self._steps):
            self._step(list(islice(lessons, self._batch_size)))
            self._done += 1
            self._on_step(self._done / self._steps)
        self._network.eval()

    def _step(self, batch: Sequence[Lesson]) -> None:
        self._network.zero_grad()
        self._network.loss(batch).backward()  # type: ignore[no-untyped-call]
        torch.nn.utils.clip_grad_norm_(self._network.parameters(), 1.0, foreach=True)
        self._optimizer.step()
        self._schedule.step()
