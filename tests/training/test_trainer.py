from itertools import count, pairwise

import pytest
import torch

from sayso.networks.base import Instance, Learner
from sayso.networks.config import TrainConfig
from sayso.text.examples import Example
from sayso.training.trainer import Trainer, few_threads


class TwoParts(Learner):
    def __init__(self):
        super().__init__()
        self.one, self.other = (torch.nn.Parameter(torch.zeros(())) for _ in range(2))
        self.batches = []

    def loss(self, instances):
        return (self.one - 1).square()

    def losses(self, instances):
        self.batches.append(instances)
        return lambda: self.loss(instances), lambda: self.other * (self.other + 2)

    def parameter_groups(self):
        return [{"params": self.parameters(), "lr": 0.1, "weight_decay": 0}]


def test_every_part_learns_and_a_pause_loses_no_instance():
    learner, numbers = TwoParts(), count()
    trainer = Trainer(learner, TrainConfig(instances=200, batch_size=2), lambda done: None)
    for share in (0.7, 1.0):
        trainer.train_until(share, numbers)
    assert [number for batch in learner.batches for number in batch] == list(range(200))
    assert (learner.one.item(), learner.other.item()) == pytest.approx((1, -1), abs=0.05)


@pytest.mark.parametrize("pool", [1, 3, 7])
def test_sorted_batches_hold_each_instance_once_and_are_drawn_evenly(pool):
    drawn, learner, drawn_by_step = [], TwoParts(), []

    def instances():
        for number in count():
            drawn.append(number)
            yield Instance(Example("a" * (number % 5), None), None, number, [])

    config = TrainConfig(instances=40, batch_size=2, batches_sorted=pool)
    Trainer(learner, config, lambda _: drawn_by_step.append(len(drawn))).train_until(1, instances())
    assert sorted(each.intent for batch in learner.batches for each in batch) == drawn
    assert len(drawn) == 40
    assert max(later - earlier for earlier, later in pairwise(drawn_by_step)) == 2


def test_an_error_on_the_worker_thread_stops_training(monkeypatch):
    monkeypatch.setattr(TwoParts, "loss", lambda *_: 1 / 0)
    with pytest.raises(ZeroDivisionError):
        Trainer(TwoParts(), TrainConfig(instances=64), lambda done: None).train_until(1, count())


def test_the_callers_thread_count_is_restored():
    usual = torch.get_num_threads()
    torch.set_num_threads(8)
    with few_threads():
        within = torch.get_num_threads()
    after = torch.get_num_threads()
    torch.set_num_threads(usual)
    assert (within, after) == (2, 8)
