"""`sayso train`."""

from dataclasses import replace
from pathlib import Path
from typing import TYPE_CHECKING, Any

import click

import sayso
from sayso.cli.display import annotated
from sayso.cli.options import PATH, training_options
from sayso.errors import printable
from sayso.files import check_writable

if TYPE_CHECKING:
    from sayso.evaluation.own_commands import Review

_MOST_SHOWN = 10
_SAMPLES = 5  # of each template


@click.command()
@click.argument("source", type=PATH)
@click.option("-o", "--output", required=True, type=PATH, metavar="MODEL")
@click.option(
    "--unlabelled",
    type=PATH,
    metavar="LOG",
    help="What people typed, for a large teacher to read and the model to learn from.",
)
@training_options
def command(source: Path, output: Path, unlabelled: Path | None, **options: Any) -> None:
    """Train a model on a domain file or labelled lines."""
    from sayso.augment.commands import own_commands
    from sayso.evaluation.logs import Log, read_log
    from sayso.evaluation.own_commands import review
    from sayso.sources import read_domain

    check_writable(output, source)
    domain = read_domain(source, options["language"])
    log = Log([], [])
    if unlabelled:
        check_writable(output, unlabelled)
        log = read_log(unlabelled)
    for note in [*domain.notes, *log.notes]:
        _say(f"Note: {printable(note)}")
    texts = [logged.text for logged in log.texts]
    model = sayso.train(domain, unlabelled=texts, progress=True, **options)
    model.save(output)
    _say(f"Wrote {output} ({output.stat().st_size / 1e6:.1f} MB).")
    _say(_forecast(model))
    written = replace(domain, templates=tuple(t for t in domain.templates if not t.is_made_up))
    own = list(own_commands(written, model.parser.preprocessor.types, _SAMPLES))
    _show(review(model, [*own, *(line for line in domain.examples if not line.intent)]))


def _forecast(model: sayso.Model) -> str:
    made = model.parser.manifest.provenance
    if not (made and (expected := made.forecast)):
        return (
            "There are too few labelled lines to know how it will do on people's own text. "
            "It takes 100 or more, not counting templates and out-of-scope lines."
        )
    return (
        f"On new text like your labelled lines, expect about {expected.acted:.0%} to run without a "
        f"question, and {expected.wrong:.0%} of those to be wrong."
    )


def _show(found: Review) -> None:
    if not found.faults:
        _say(f"All {found.lines:,} of your examples and template sentences that were tried work.")
        return
    _say(f"Of {found.lines:,} of your examples and template sentences, these would not simply run:")
    for outcome in found.faults[:_MOST_SHOWN]:
        example, parse = outcome.example, outcome.parse
        _say(f"  {example.origin}")
        _say(f"    meant {example.intent or 'nothing'}: {annotated(example.text, example.slots)}")
        _say(f"    read  {parse.intent or 'nothing'}: {annotated(parse.text, parse.slots)}")
        for reason in parse.reasons:
            _say(f"          {printable(reason)}")
    if len(found.faults) > _MOST_SHOWN:
        _say(
            f"  and {len(found.faults) - _MOST_SHOWN} more. sayso check names wording that clashes."
        )


def _say(line: str) -> None:
    click.echo(line, err=True)
