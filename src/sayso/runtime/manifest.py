"""All that a model knows besides its network's weights."""

from typing import Any

from msgspec import Struct

from sayso.decision.judge import Thresholds
from sayso.decision.wording import Wording
from sayso.domain.phrasebook import Phrasebook
from sayso.domain.schema import Schema
from sayso.runtime.calibration import Calibration


class Forecast(Struct, frozen=True):
    """What to expect of text like the author's labelled lines."""

    lines: int  # that were held out to tell
    acted: float  # the share that gets `act`
    wrong: float  # the share of those that is wrong


class Provenance(Struct, frozen=True):
    """How a model was made. It is there to be shown, and no parse depends on it."""

    sayso: str
    encoder: str | None
    config: dict[str, Any]  # its TrainConfig, which later releases may lay out otherwise
    forecast: Forecast | None = None  # None: too few labelled lines to know


class Manifest(Struct, frozen=True):
    arch: str
    encoding: str
    schema: Schema
    wording: Wording
    phrasebook: Phrasebook
    calibration: Calibration = Calibration()
    thresholds: Thresholds = Thresholds()
    provenance: Provenance | None = None  # format 1 kept none
