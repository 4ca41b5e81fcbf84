"""`sayso answer`."""

import io
import sys
from collections.abc import Callable
from pathlib import Path
from typing import TYPE_CHECKING

import click

from sayso.cli.options import PATH
from sayso.cli.streaming import line_chunks
from sayso.cli.streams import say, utf8_argument
from sayso.errors import Location, SaysoError, printable
from sayso.text.exact_json import to_json
from sayso.text.words import MAX_TEXT_LENGTH

if TYPE_CHECKING:
    from sayso.responder import Answer

_UNKNOWN = "I don't know."


@click.command()
@click.argument("file", type=PATH)
@click.argument("question", required=False)
@click.option("--generate", is_flag=True, help="Make an answer up, with the paper's generator.")
@click.option("--json", "as_json", is_flag=True, help="One JSON object for each question.")
def command(file: Path, question: str | None, generate: bool, as_json: bool) -> None:
    """Answer QUESTION, or each line of standard input, from a responder FILE."""
    from sayso.responder import load_responder

    responder = load_responder(file)
    if not (responder.settings or generate):
        note = f"Note: {file} knows only its stored questions, as an earlier Sayso made it."
        say(f"{note} Rebuild it: sayso responder train {file} -o NEW")
    ask = responder.generate if generate else responder.answer
    if question is None:
        _answer_lines(ask, to_json if as_json else _one_line)
    elif as_json:
        click.echo(to_json(ask(utf8_argument(question))))
    else:
        _show(ask(utf8_argument(question)))


def _show(reply: Answer) -> None:
    if reply.answer and reply.source:
        click.echo("\n".join(map(printable, reply.answer.splitlines())))
        click.echo(f"From the stored question: {printable(reply.source)}", err=True)
    elif reply.suggestions:
        click.echo(_UNKNOWN)
        click.echo("\n  ".join(["Did you mean:", *map(printable, reply.suggestions)]), err=True)
    else:
        click.echo(_one_line(reply))


def _one_line(reply: Answer) -> str:
    if reply.answer is None:
        offer = f" Did you mean: {' | '.join(reply.suggestions)}" if reply.suggestions else ""
        text = _UNKNOWN + offer
    else:
        text = f"Made up, not a fact: {reply.answer}" if reply.made_up else reply.answer
    return printable(" ".join(text.splitlines()))


def _answer_lines(ask: Callable[[str], Answer], shown: Callable[[Answer], str]) -> None:
    """One line of output for each line of input, even for one that is too long."""
    from sayso.responder import Answer

    assert isinstance(sys.stdin.buffer, io.BufferedReader)
    done, refused, first_refused = 0, 0, 0
    for lines in line_chunks(sys.stdin.buffer.raw, keep=MAX_TEXT_LENGTH + 1):
        for line in lines:
            done += 1
            if len(line) <= MAX_TEXT_LENGTH:
                click.echo(shown(ask(line)))
                continue
            refused, first_refused = refused + 1, first_refused or done
            click.echo(shown(Answer(line[:MAX_TEXT_LENGTH], None, "")))
    if refused:
        raise SaysoError(
            f"over the limit of {MAX_TEXT_LENGTH:,} characters, so left unanswered "
            f"({refused:,} of {done:,} lines). Give one question a line.",
            Location("standard input", first_refused),
        )
