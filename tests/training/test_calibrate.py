import numpy as np
import pytest
import torch

from sayso.networks.base import Lesson
from sayso.runtime.encodings.base import Scores
from sayso.training.calibrate import Trial, _fit_temperature, _threshold


def test_the_temperature_of_overconfident_scores_is_recovered():
    rng, trials = np.random.default_rng(0), []
    for logits in rng.normal(size=(3000, 4)).astype(np.float32) * 2:
        intent = int(np.argmax(logits + rng.gumbel(size=4)))  # a draw from their softmax
        trials.append(Trial(Lesson(None, None, intent, []), Scores(1.7 * logits, None), 1.0))
    assert _fit_temperature(trials) == pytest.approx(1.7, abs=0.1)


def test_a_threshold_rises_above_the_mistakes_within_its_bounds():
    chances, right = torch.tensor([0.655, 0.7, 0.9]), torch.tensor([0.0, 1.0, 1.0])
    assert _threshold(chances, right, torch.ones(3), 0.05, 0.6, 0.8) == 0.66
    assert _threshold(chances, 1 - right, torch.ones(3), 0.05, 0.6, 0.8) == 0.8
