"""All that a model knows besides its network's weights."""

from msgspec import Struct

from sayso.domain.schema import Schema
from sayso.runtime.calibration import Calibration, Thresholds
from sayso.runtime.habits import Habits


class Manifest(Struct, frozen=True):
    arch: str
    encoding: str
    schema: Schema
    habits: Habits
    calibration: Calibration = Calibration()
    thresholds: Thresholds = Thresholds()
