"""`sayso answer`."""

import os
from pathlib import Path

import click

from sayso.errors import printable
from sayso.text.exact_json import to_json


@click.command()
@click.argument("file", type=click.Path(path_type=Path))
@click.argument("question")
@click.option("--generate", is_flag=True, help="Make an answer up, with the paper's generator.")
@click.option("--json", "as_json", is_flag=True, help="Print one JSON object.")
def command(file: Path, question: str, generate: bool, as_json: bool) -> None:
    """Answer QUESTION from the pairs in a responder FILE."""
    from sayso.responder import load_responder

    responder, question = load_responder(file), os.fsencode(question).decode(errors="replace")
    reply = responder.generate(question) if generate else responder.answer(question)
    if as_json:
        click.echo(to_json(reply))
    elif reply.answer is None:
        click.echo("I don't know.")
        if reply.nearest:
            click.echo(f"The nearest stored question is: {printable(reply.nearest)}", err=True)
    elif reply.source:
        click.echo("\n".join(map(printable, reply.answer.splitlines())))
        click.echo(f"From the stored question: {printable(reply.source)}", err=True)
    else:
        click.echo(f"Made up, not a fact: {printable(reply.answer)}")
