import numpy as np
import pytest
import torch

from sayso.networks.config import TrainConfig
from sayso.networks.gate import Gate
from sayso.runtime.session import open_session
from sayso.sources import read_domain
from sayso.text.examples import Example
from sayso.training.config import configure
from sayso.training.run import TrainingRun

TEXTS = ["order 12 bananas", "hours", "price of apples and mangoes and cherries"]


@pytest.fixture(scope="module")
def training(tiny_domain, tiny_encoder):
    training = TrainingRun(
        domain := read_domain(tiny_domain), configure(domain, encoder=str(tiny_encoder), epochs=20)
    )
    training.train(lambda stage, done: None)
    return training


def test_either_branch_scores_alike_alone_batched_and_exported(training, monkeypatch):
    network, by_branch = training.network, []
    instances = list(training.featurizer.instances([Example(text, None) for text in TEXTS], False))
    for most_doubt in (1e9, -1e9):  # the first stage is always sure; never
        monkeypatch.setattr(network.gate, "most_log_odds", most_doubt)
        exported = open_session(training.graph())
        for instance, batched in zip(instances, network.score(instances), strict=True):
            inputs = network.encoding.inputs(instance.document)
            for alone, together, shipped in zip(
                network.run(inputs), batched, exported(inputs), strict=True
            ):
                np.testing.assert_allclose(together, alone, atol=1e-3)
                np.testing.assert_allclose(shipped, alone, atol=0.3)  # int8
        by_branch.append(exported(inputs)[0])
    assert not np.allclose(*by_branch, atol=0.3)


@pytest.mark.parametrize(
    ("intents", "rejection_logits", "outside", "is_sure"),
    [
        ([9.0, 0.0], [-9.0, -9.0], 0.999, True),
        ([0.5, 0.0], [-9.0, -9.0], 0.999, False),  # a rival intent
        ([9.0, 0.0], [-9.0, -1.0], 0.999, False),  # perhaps no request
        ([9.0, 0.0], [1.0, -9.0], 0.999, False),  # perhaps off topic
        ([0.5, 0.0], [4.0, -9.0], 0.6, True),  # surely off topic, whatever the intent
        ([0.5, 0.0], [-9.0, 4.0], 0.6, True),  # surely no request
        ([9.0, 0.0], [-9.0, -9.0], 0.6, False),  # rival tags
    ],
)
def test_the_first_stage_alone_answers_only_a_clear_case(
    intents, rejection_logits, outside, is_sure
):
    tags = torch.tensor([[outside, 1 - outside]] * 3).log()
    read = torch.tensor(intents), torch.tensor(rejection_logits), tags
    assert Gate(TrainConfig()).judged(read)[0] == is_sure
