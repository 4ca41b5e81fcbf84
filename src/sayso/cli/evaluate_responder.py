"""`sayso evaluate`, for a responder."""

from collections.abc import Sequence
from pathlib import Path

import click
from rich.console import Console

from sayso.cli.scores import exit_if_under, score_table
from sayso.cli.streams import say
from sayso.errors import SaysoError, printable, suggest
from sayso.evaluation.answers import ANSWER_LABELS, AnswerEvaluation, evaluate_answers
from sayso.evaluation.floors import Floor, read_floor
from sayso.responder import load_responder
from sayso.responder.pairs import read_trials
from sayso.text.exact_json import to_json

_WRONG_SHOWN = 10


def evaluate_responder(file: Path, test: Path, as_json: bool, fail_under: Sequence[str]) -> None:
    floors, trials = list(map(_floor, fail_under)), read_trials(test)
    evaluation = evaluate_answers(load_responder(file), trials)
    if as_json:
        click.echo(to_json(evaluation).encode())
    else:
        _show(evaluation)
    for note in evaluation.notes:
        say(f"Note: {note}")
    exit_if_under(floors, evaluation)


def _floor(text: str) -> Floor:
    name, _, amount = text.rpartition("=")
    metric = name.strip().lower().replace("-", "_") or "answered_rightly"
    if metric not in ANSWER_LABELS:
        raise SaysoError(f"a responder has no score '{name}'. {suggest(metric, ANSWER_LABELS)}")
    return Floor(metric, read_floor(amount).least)


def _show(evaluation: AnswerEvaluation) -> None:
    heading = f"{evaluation.questions:,} questions, {evaluation.answered:,} answered"
    Console().print(score_table(heading, evaluation, ANSWER_LABELS))
    if wrong := evaluation.wrong:
        more = "; --json lists them all" if len(wrong) > _WRONG_SHOWN else ""
        click.echo(f"\nWrong answers ({len(wrong):,}{more}):")
    for each in wrong[:_WRONG_SHOWN]:
        click.echo(printable(f"  {each.question}  ->  {each.source}"))
