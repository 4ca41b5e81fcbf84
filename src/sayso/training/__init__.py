"""Training, calibration and export. This needs the `train` extra."""

from collections.abc import Mapping

from sayso.domain.domain import Domain
from sayso.runtime.model import Model
from sayso.training.config import TrainConfig
from sayso.training.run import Progress, TrainingRun
from sayso.values.base import ValueType


def train_model(
    domain: Domain, config: TrainConfig, types: Mapping[str, ValueType] | None, progress: Progress
) -> Model:
    training = TrainingRun(domain, config, types)
    training.train(progress)
    progress("Exporting", 1)
    return training.model()
