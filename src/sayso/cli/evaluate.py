"""`sayso evaluate`."""

from collections.abc import Iterable, Iterator
from pathlib import Path
from typing import TYPE_CHECKING, Any

import click
from click.core import ParameterSource

import sayso
from sayso.api import require_training
from sayso.cli.options import PATH, now_option, training_options
from sayso.cli.streams import say
from sayso.cli.thresholds import threshold_options
from sayso.errors import Location, SaysoError, printable
from sayso.files import check_writable
from sayso.text.exact_json import to_json
from sayso.text.examples import Example, read_now

if TYPE_CHECKING:
    from sayso.evaluation.metrics import Evaluation

_Runs = Iterator[tuple["sayso.Model", list[Example]]]  # each model, and the lines to score it on


@click.command()
@click.argument("subject", metavar="MODEL", type=PATH)
@click.argument("test", type=PATH, required=False)
@click.option("--json", "as_json", is_flag=True, help="Print the scores as one JSON object.")
@click.option("--report", type=PATH, metavar="FILE.html", help="Write a page with every error.")
@click.option(
    "--fail-under",
    multiple=True,
    metavar="[SCORE=]X",
    help="Exit with 1 if exact match, or SCORE, is under X: 0.9, 90 or slot_f1=90. May repeat.",
)
@now_option
@threshold_options
@click.option(
    "--folds",
    type=click.IntRange(2, 100),
    metavar="N",
    help="Cross-validate a source. The options below say how to train.",
)
@training_options
def command(
    subject: Path,
    test: Path | None,
    as_json: bool,
    report: Path | None,
    fail_under: tuple[str, ...],
    now: str | None,
    act: float | None,
    risky: float | None,
    reject: float | None,
    folds: int | None,
    **options: Any,
) -> None:
    """Score a model on labelled lines, or cross-validate a source.

    \b
    sayso evaluate MODEL TEST
    sayso evaluate RESPONDER TEST
    sayso evaluate SOURCE --folds 5
    """
    from sayso.cli.scores import exit_if_under
    from sayso.evaluation.floors import read_floor
    from sayso.evaluation.metrics import evaluation_of
    from sayso.evaluation.outcomes import outcomes_of
    from sayso.evaluation.report import write_report
    from sayso.responder import is_responder

    if is_responder(subject):
        from sayso.cli.evaluate_responder import evaluate_responder

        for_models = ["report", "now", "act", "risky", "reject", "folds", *options]
        _refuse_given(for_models, "does not apply to a responder. Leave it out.")
        if not test:
            raise click.UsageError("Give the responder and TEST, a file of questions and answers.")
        evaluate_responder(subject, test, as_json, fail_under)
        return
    floors = [read_floor(text) for text in fail_under]
    moment = None if now is None else read_now(now)
    if report:
        check_writable(report, subject, test or subject)
    if test and not folds:
        _refuse_given(options, "is for training. Remove it, or use --folds.")
        title, runs = f"{subject.name} on {test.name}", _test(subject, test)
    elif folds and not test and subject.suffix != ".sayso":
        title, runs = f"{subject.name} in {folds} folds", _validate(subject, folds, options)
    else:
        raise click.UsageError("Give MODEL and TEST, or a domain or data file and --folds.")

    outcomes = []
    for model, lines in runs:
        outcomes += outcomes_of(model.with_thresholds(act, risky, reject), lines, moment)
    evaluation = evaluation_of(outcomes)
    if as_json:
        click.echo(to_json(evaluation).encode())
    else:
        _show(evaluation)
    for note in evaluation.notes:
        say(f"Note: {note}")
    if report:
        write_report(report, title, evaluation, outcomes)
        say(f"Wrote {report}.")
    exit_if_under(floors, evaluation)


def _refuse_given(options: Iterable[str], why: str) -> None:
    for name in options:
        if click.get_current_context().get_parameter_source(name) != ParameterSource.DEFAULT:
            raise click.UsageError(f"--{name} {why}")


def _test(model_path: Path, test: Path) -> _Runs:
    from sayso.sources.formats import read_source

    model = sayso.load(model_path)
    _, material = read_source(test)
    for note in material.notes:
        say(f"Note: {note}")
    if not material.examples:
        raise SaysoError("there are no labelled lines to score. Add some.", Location(test))
    yield model, material.examples


def _validate(source: Path, count: int, options: dict[str, Any]) -> _Runs:
    require_training()
    from sayso.training.folds import read_folds

    folds = read_folds(source, count, options["seed"], options["language"])
    for note in folds[0].training.notes:
        say(f"Note: {note}")
    for number, (training, test) in enumerate(folds, 1):
        say(f"Fold {number} of {count}")
        yield sayso.train(training, progress=True, **options), test


def _show(evaluation: Evaluation) -> None:
    from rich.console import Console
    from rich.table import Table
    from rich.text import Text

    from sayso.cli.scores import score_cell, score_table
    from sayso.evaluation.metrics import SCORE_LABELS, thresholds_in_force

    overall = score_table(f"{evaluation.lines:,} lines", evaluation, SCORE_LABELS)
    overall.add_row("calibration error", f"{100 * evaluation.calibration_error:5.1f}")
    overall.add_row("wrong risky acts", f"{evaluation.risky_wrongly_acted:3,} (a count)")
    kinds = Table("kind", "lines", "intent", "slot F1", "exact", box=None)
    for kind, own in evaluation.by_kind.items():
        scores = own.intent_accuracy, own.slot_f1, own.exact_match
        kinds.add_row(Text(printable(kind)), str(own.lines), *map(score_cell, scores))
    Console().print(overall, *(["", kinds] if evaluation.by_kind else []))
    click.echo(f"\nThresholds: {thresholds_in_force(evaluation)}")
