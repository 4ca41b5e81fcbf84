import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from sayso.networks.base import IGNORED, Instance
from sayso.runtime.encodings.base import Scores
from sayso.text.examples import Example
from sayso.training.calibration import (
    PRIOR,
    CalibrationSample,
    _fit_temperature,
    fit_confidence,
    fit_gates,
)


def test_the_temperature_of_overconfident_scores_is_recovered():
    rng, samples = np.random.default_rng(0), []
    for logits in rng.normal(size=(3000, 4)).astype(np.float32) * 2:
        intent = int(np.argmax(logits + rng.gumbel(size=4)))  # a draw from their softmax
        samples.append(
            CalibrationSample(Instance(None, None, intent, []), Scores(1.7 * logits, None), 1.0)
        )
    assert _fit_temperature(samples) == pytest.approx(1.7, abs=0.1)


def test_nearness_cannot_reject_where_the_best_logit_barely_varies():
    def sample(intent, best, off_topic):
        scores = Scores(np.float32([best]), np.float32([off_topic, -4]))
        return CalibrationSample(Instance(None, None, intent, []), scores, 1.0)

    fitted = fit_gates([sample(0, 3.0, -2), sample(IGNORED, 2.9, 2)] * 100)
    assert fitted.gates(-2, -4, 2.7)[0] > 0.9


@given(st.floats(0, 1), st.floats(0, 1), st.none() | st.integers(0, 5))
def test_a_likelier_parse_is_never_less_confident(one, other, strays):
    low, high = (PRIOR.confidence(each, strays) for each in sorted([one, other]))
    assert 0 <= low <= high + 1e-9 <= 1 + 1e-9


def test_confidence_falls_where_held_out_lines_are_read_wrongly(scripted_model):
    domain = "intents: {tea: {examples: [tea]}, bill: {examples: [bill]}}"

    def fitted(wrong):
        parser = scripted_model(domain, guess=lambda document: ("tea", [], 0.9)).parser
        lines = [Example("a brew", "bill" if index < wrong else "tea") for index in range(100)]
        document = parser.preprocessor.read("a brew")
        _, forecast = fit_confidence(parser, [Instance(line, document, 0, []) for line in lines])
        return parser.parse("a brew", None, None).confidence, forecast

    confidence, forecast = fitted(10)
    assert confidence == pytest.approx(0.9, abs=0.01)
    assert (forecast.lines, forecast.acted, round(forecast.wrong, 1)) == (100, 1, 0.1)
    confidence, forecast = fitted(50)
    assert (confidence < 0.7, forecast.acted) == (True, 0)
