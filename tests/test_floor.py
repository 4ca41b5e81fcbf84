"""A floor under the trading model's accuracy, so that a break in training fails the build."""

from pathlib import Path

from sayso.evaluation.metrics import evaluation_of
from sayso.evaluation.outcomes import outcomes_of
from sayso.sources import read_examples

DEV = Path(__file__).parent.parent / "benchmarks/trading/dev.jsonl"
FLOOR = 0.85  # it is usually about 0.95


def test_the_trading_model_keeps_its_exact_match(trading_model):
    evaluation = evaluation_of(outcomes_of(trading_model, read_examples(DEV)))
    assert evaluation.exact_match.value >= FLOOR
