"""`sayso evaluate`."""

from pathlib import Path
from typing import TYPE_CHECKING

import click

import sayso
from sayso.runtime.parse import to_json

if TYPE_CHECKING:
    from sayso.evaluation.metrics import Evaluation, Score

_OVERALL = {
    "intent_accuracy": "intent accuracy",
    "parent_accuracy": "parent accuracy",
    "slot_precision": "slot precision",
    "slot_recall": "slot recall",
    "slot_f1": "slot F1",
    "exact_match": "exact match",
    "in_scope_accuracy": "in-scope accuracy",
    "out_of_scope_recall": "out-of-scope recall",
    "risky_acted": "right risky commands acted on",
}


@click.command()
@click.argument("model", type=click.Path(path_type=Path))
@click.argument("test", type=click.Path(path_type=Path))
@click.option("--json", "as_json", is_flag=True, help="Print the scores as one JSON object.")
def command(model: Path, test: Path, as_json: bool) -> None:
    """Score MODEL on the labelled lines in TEST."""
    from sayso.evaluation.metrics import evaluation_of
    from sayso.evaluation.outcomes import outcomes_of
    from sayso.sources import read_examples

    evaluation = evaluation_of(outcomes_of(sayso.load(model), read_examples(test)))
    if as_json:
        click.echo(to_json(evaluation))
    else:
        _show(evaluation)


def _show(evaluation: "Evaluation") -> None:
    from rich.console import Console
    from rich.table import Table
    from rich.text import Text

    overall = Table(f"{evaluation.lines:,} lines", "% (95% interval)", box=None)
    for field, label in _OVERALL.items():
        if score := getattr(evaluation, field):
            overall.add_row(label, _cell(score))
    kinds = Table("kind", "lines", "intent", "slot F1", "exact", box=None)
    for kind, own in evaluation.by_kind.items():
        scores = own.intent_accuracy, own.slot_f1, own.exact_match
        kinds.add_row(Text(kind), str(own.lines), *map(_cell, scores))
    Console().print(overall, "", kinds if evaluation.by_kind else "")


def _cell(score: "Score | None") -> str:
    if score is None:
        return "-"
    return f"{100 * score.value:5.1f} ({100 * score.low:.0f}-{100 * score.high:.0f})"
