"""Sayso behind the peers' command line, so that all are timed in one way. It only parses."""

from __future__ import annotations

from pathlib import Path

import common
from common import Parser, Prediction


def load(path: Path) -> Parser:
    import sayso

    model = sayso.load(path)

    def parse(text: str) -> Prediction:
        found = model.parse(text)
        return found.intent, [(slot.name, slot.start, slot.end) for slot in found.slots]

    return parse


if __name__ == "__main__":
    common.main(None, load)
