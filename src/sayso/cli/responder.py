"""`sayso responder train`."""

from pathlib import Path

import click

import sayso
from sayso.api import progress_bar, require_training
from sayso.files import check_writable

_FILE = click.Path(path_type=Path)


@click.group()
def command() -> None:
    """Build a file that answers questions."""


@command.command()
@click.argument("pairs", type=_FILE)
@click.option("--classifier", required=True, type=_FILE, metavar="MODEL", help="Of answer types.")
@click.option("-o", "--output", required=True, type=_FILE, metavar="FILE")
@click.option("--vectors", type=_FILE, help="Word vectors for the generator, as GloVe text.")
@click.option("--seed", type=click.IntRange(0, 2**32), default=0, help="Same seed, same file.")
def train(pairs: Path, classifier: Path, output: Path, vectors: Path | None, seed: int) -> None:
    """Store the questions and answers in PAIRS, for `sayso answer`."""
    from sayso.responder import read_pairs

    require_training()
    check_writable(output, pairs, classifier, *([vectors] if vectors else []))
    given, model = read_pairs(pairs), sayso.load(classifier)
    with progress_bar(True) as report:
        report("Preparing", 0)
        from sayso.training.responder import train_responder

        responder = train_responder(given, model, vectors=vectors, seed=seed, progress=report)
    responder.save(output)
    size = output.stat().st_size / 1e6
    click.echo(f"Wrote {output} ({len(given):,} pairs, {size:.1f} MB).", err=True)
