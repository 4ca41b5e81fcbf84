import numpy as np
import pytest
import torch

from sayso.networks.base import Instance
from sayso.runtime.encodings.base import Scores
from sayso.training.calibration import CalibrationSample, _fit_temperature, _threshold


def test_the_temperature_of_overconfident_scores_is_recovered():
    rng, samples = np.random.default_rng(0), []
    for logits in rng.normal(size=(3000, 4)).astype(np.float32) * 2:
        intent = int(np.argmax(logits + rng.gumbel(size=4)))  # a draw from their softmax
        samples.append(
            CalibrationSample(Instance(None, None, intent, []), Scores(1.7 * logits, None), 1.0)
        )
    assert _fit_temperature(samples) == pytest.approx(1.7, abs=0.1)


def test_a_threshold_rises_above_the_mistakes_within_its_bounds():
    probabilities, right = torch.tensor([0.655, 0.7, 0.9]), torch.tensor([0.0, 1.0, 1.0])
    assert _threshold(probabilities, right, torch.ones(3), 0.05, 0.6, 0.8) == 0.66
    assert _threshold(probabilities, 1 - right, torch.ones(3), 0.05, 0.6, 0.8) == 0.8
