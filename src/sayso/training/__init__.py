"""Training, calibration and export. This needs the `train` extra."""

from collections.abc import Mapping

from sayso.domain.domain import Domain
from sayso.networks.base import Options
from sayso.runtime.model import Model
from sayso.training.run import Progress, TrainingRun
from sayso.values.base import ValueType


def train_model(
    domain: Domain, options: Options, types: Mapping[str, ValueType] | None, progress: Progress
) -> Model:
    training = TrainingRun(domain, options, types)
    training.train(progress)
    progress("Exporting", 1)
    return training.model()
