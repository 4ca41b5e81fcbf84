"""All that a model knows besides its network's weights."""

from typing import Any

from msgspec import Struct

from sayso.domain.schema import Schema
from sayso.runtime.calibration import Calibration, Thresholds
from sayso.runtime.habits import Habits


class Provenance(Struct, frozen=True):
    """How a model was made. It is there to be shown, and no parse depends on it."""

    sayso: str
    encoder: str | None
    config: dict[str, Any]  # its TrainConfig, which later releases may lay out otherwise


class Manifest(Struct, frozen=True):
    arch: str
    encoding: str
    schema: Schema
    habits: Habits
    calibration: Calibration = Calibration()
    thresholds: Thresholds = Thresholds()
    provenance: Provenance | None = None  # format 1 kept none
