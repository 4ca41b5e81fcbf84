"""`sayso train`."""

from pathlib import Path
from typing import TYPE_CHECKING, Any

import click

import sayso
from sayso.cli.display import annotated
from sayso.cli.options import training_options
from sayso.errors import printable
from sayso.files import check_writable

if TYPE_CHECKING:
    from sayso.evaluation.review import Review

_MOST_SHOWN = 10


@click.command()
@click.argument("source", type=click.Path(path_type=Path))
@click.option("-o", "--output", required=True, type=click.Path(path_type=Path), metavar="MODEL")
@training_options
def command(source: Path, output: Path, **options: Any) -> None:
    """Train a model on a domain file or labelled lines."""
    from sayso.evaluation.review import review
    from sayso.sources import read_domain

    check_writable(output, source)
    domain = read_domain(source, options["language"])
    for note in domain.notes:
        _say(f"Note: {printable(note)}")
    model = sayso.train(domain, progress=True, **options)
    model.save(output)
    _say(f"Wrote {output} ({output.stat().st_size / 1e6:.1f} MB).")
    _show(review(model, domain))


def _show(found: "Review") -> None:
    if found.lines:
        _say(f"It reads {found.lines - len(found.wrong):,} of {found.lines:,} own examples right.")
    for outcome in found.wrong[:_MOST_SHOWN]:
        example, parse = outcome.example, outcome.parse
        _say(f"  {example.origin}")
        _say(f"    meant {example.intent or 'nothing'}: {annotated(example.text, example.slots)}")
        _say(f"    read  {parse.intent or 'nothing'}: {annotated(parse.text, parse.slots)}")
    if len(found.wrong) > _MOST_SHOWN:
        _say(f"  and {len(found.wrong) - _MOST_SHOWN} more: see sayso evaluate --report.")
    if found.confusions:
        _say("Confused intents (check their labels, or add examples that tell them apart):")
    for (meant, read), count in found.confusions[:_MOST_SHOWN]:
        _say(f"  {meant} read as {read}: {count}")


def _say(line: str) -> None:
    click.echo(line, err=True)
