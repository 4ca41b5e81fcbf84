"""The numbers behind the report's matrix and charts."""

from bisect import bisect_left
from collections import Counter
from collections.abc import Iterable, Sequence
from statistics import fmean
from typing import NamedTuple

from sayso.evaluation.intervals import Score, share
from sayso.evaluation.metrics import OUT_OF_SCOPE, confidence_bins, confusions
from sayso.evaluation.outcomes import Outcome

_MOST_LABELS = 30


class Matrix(NamedTuple):
    """Rows are labelled intents and columns parsed ones. None stands for all that are not shown."""

    labels: list[str | None]
    rows: list[list[int]]
    hidden: int
    mix_ups: list[tuple[tuple[str, str], int]]  # (meant, read), how often; commonest first


class Bin(NamedTuple):
    start: float
    lines: int
    confidence: float
    exact: Score | None


class Acts(NamedTuple):
    """What becomes of the lines that were read as commands."""

    commands: int
    acted: int
    wrong: int

    @property
    def acted_share(self) -> float:
        return self.acted / max(self.commands, 1)

    @property
    def wrong_share(self) -> float:
        return self.wrong / max(self.acted, 1)


class TradeOff(NamedTuple):
    as_set: Acts
    by_threshold: dict[int, Acts]  # 0 to 100 per cent

    @property
    def curve(self) -> list[Acts]:
        """Without the last tenth of the acts, which are too few to give a steady share."""
        fewest = max(1, self.by_threshold[0].acted / 10)
        return [acts for acts in dict.fromkeys(self.by_threshold.values()) if acts.acted >= fewest]


def confusion_matrix(outcomes: Iterable[Outcome]) -> Matrix:
    """Of many intents, only those in the commonest mix-ups get a row and a column."""
    pairs = confusions(outcomes)
    mix_ups = [(pair, count) for pair, count in pairs.most_common() if pair[0] != pair[1]]
    names = {name for pair in pairs for name in pair}
    shown: set[str] = set()
    for pair, _ in mix_ups:
        if len(shown.union(pair)) <= _MOST_LABELS:
            shown.update(pair)
    shown = names if len(names) <= _MOST_LABELS else shown
    cells: Counter[tuple[str | None, str | None]] = Counter()
    for (meant, read), count in pairs.items():
        if meant in shown or read in shown:
            cells[meant if meant in shown else None, read if read in shown else None] += count
    labels: list[str | None] = [*sorted(shown, key=lambda name: (name == OUT_OF_SCOPE, name))]
    if any(None in pair for pair in cells):
        labels.append(None)
    rows = [[cells[meant, read] for read in labels] for meant in labels]
    return Matrix(labels, rows, len(names) - len(shown), mix_ups)


def reliability(outcomes: Iterable[Outcome]) -> list[Bin]:
    """Each tenth of confidence that holds a line."""
    return [
        Bin(
            tenth / 10,
            len(own),
            fmean(each.parse.confidence for each in own),
            share(each.is_exact for each in own),
        )
        for tenth, own in enumerate(confidence_bins(outcomes))
        if own
    ]


def trade_off(outcomes: Sequence[Outcome]) -> TradeOff:
    """Acts and wrong acts at each threshold. A parse with another doubt never gets `act`."""
    commands = [each for each in outcomes if each.parse.intent]
    able = sorted(each.parse.confidence for each in commands if each.could_act)
    wrong = sorted(e.parse.confidence for e in commands if e.could_act and not e.is_exact)
    acted = [each for each in commands if each.parse.decision == "act"]
    return TradeOff(
        Acts(len(commands), len(acted), sum(each.is_wrong_act for each in acted)),
        {
            percent: Acts(
                len(commands),
                len(able) - bisect_left(able, percent / 100),
                len(wrong) - bisect_left(wrong, percent / 100),
            )
            for percent in range(101)
        },
    )
