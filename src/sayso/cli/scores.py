"""Scores in a terminal, whether a model's or a responder's."""

from collections.abc import Iterable, Mapping
from typing import Any

from rich.table import Table

from sayso.cli.streams import say
from sayso.evaluation.floors import Floor
from sayso.evaluation.intervals import Score, percent


def score_table(heading: str, evaluation: object, labels: Mapping[str, str]) -> Table:
    """A row for each of the labelled fields that has a score."""
    table = Table(heading, "% (95% interval)", box=None)
    for field, label in labels.items():
        if score := getattr(evaluation, field):
            table.add_row(label, score_cell(score))
    return table


def score_cell(score: Score | None) -> str:
    if score is None:
        return "    -"
    return f"{percent(score.value):>5} ({percent(score.low, 0)}-{percent(score.high, 0)})"


def exit_if_under(floors: Iterable[Floor], evaluation: Any) -> None:
    if shortfalls := [text for floor in floors if (text := floor.shortfall(evaluation))]:
        say(f"Failed: {' '.join(shortfalls)}")
        raise SystemExit(1)
