"""`sayso review`."""

import sys
from itertools import islice
from pathlib import Path

import click

import sayso
from sayso.cli.options import PATH
from sayso.cli.streams import say
from sayso.errors import SaysoError
from sayso.files import check_writable


@click.command()
@click.argument("model_path", metavar="MODEL", type=PATH)
@click.argument("log", type=PATH)
@click.option(
    "-o",
    "--output",
    type=PATH,
    default="reviewed.jsonl",
    show_default=True,
    metavar="FILE",
    help="The domain's data file that approved lines are added to.",
)
@click.option(
    "--pick",
    type=click.IntRange(1, sys.maxsize),
    default=100,
    metavar="N",
    help="How many lines. Default: 100.",
)
@click.option(
    "--known",
    type=PATH,
    multiple=True,
    metavar="SOURCE",
    help="Offer no line of this domain or data file, such as a test set. May repeat.",
)
@click.option("--json", "as_json", is_flag=True, help="Only print the picked lines' parses.")
def command(
    model_path: Path, log: Path, output: Path, pick: int, known: tuple[Path, ...], as_json: bool
) -> None:
    """Label the lines of a log that would teach a model most.

    LOG is Sayso's own log, JSON Lines with a "text", or plain text.
    """
    from rich.console import Console
    from rich.progress import track

    from sayso.evaluation.logs import read_log, text_key
    from sayso.evaluation.picking import by_usefulness, candidates_of, unknown_texts
    from sayso.evaluation.reviewed import Reviewed
    from sayso.sources import read_examples

    reviewed = Reviewed(output)
    if not as_json:
        if not _has_terminal():
            raise SaysoError("reviewing needs a terminal. To print the picked lines, add --json.")
        check_writable(output, log, model_path)
    model, done = sayso.load(model_path), reviewed.keys()
    known_keys = {text_key(line.text) for path in known for line in read_examples(path)}
    texts, notes = read_log(log)
    for note in notes:
        say(f"Note: {note}")
    unknown = track(
        unknown_texts(model, texts, known_keys),
        "Reading the log",
        console=Console(stderr=True),
        transient=True,
        disable=not sys.stderr.isatty(),
    )
    picked = list(islice(by_usefulness(list(candidates_of(model, unknown)), done), pick))
    if not picked:
        say(f"There is nothing new to review among the {len(texts):,} texts of {log}.")
    elif as_json:
        click.echo("\n".join(candidate.parse.to_json() for candidate in picked))
    else:
        from sayso.cli.review_screen import run_screen
        from sayso.evaluation.review_session import ReviewSession

        run_screen(ReviewSession(model, picked, reviewed))
        say(f"Lines added to {output}: {reviewed.approved:,}. Run this again to go on.")
        if reviewed.approved:
            say("To learn them, list that file under 'data' in your domain or App. Train again.")


def _has_terminal() -> bool:
    return sys.stdin.isatty() and sys.stdout.isatty()
