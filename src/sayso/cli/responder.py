"""`sayso responder train` and `sayso responder add`."""

from pathlib import Path
from typing import TYPE_CHECKING

import click

import sayso
from sayso.api import progress_bar, require_training
from sayso.cli.options import PATH
from sayso.cli.streams import say, utf8_argument
from sayso.files import check_writable

if TYPE_CHECKING:
    from sayso.responder import Responder


@click.group()
def command() -> None:
    """Build a file that answers questions."""


@command.command()
@click.argument("pairs", type=PATH)
@click.option("-o", "--output", required=True, type=PATH, metavar="FILE")
@click.option("--language", metavar="CODE", help="Of the questions.  [default: en]")
@click.option("--encoder", metavar="NAME", help="A folder or hub name.  [default: the language's]")
@click.option("--classifier", type=PATH, metavar="MODEL", help="Of answer types, as more evidence.")
@click.option("--vectors", type=PATH, help="Word vectors for the generator, as GloVe text.")
@click.option("--seed", type=click.IntRange(0, 2**32), default=0, help="Same seed, same file.")
def train(
    pairs: Path,
    output: Path,
    language: str | None,
    encoder: str | None,
    classifier: Path | None,
    vectors: Path | None,
    seed: int,
) -> None:
    """Store the questions and answers in PAIRS, for `sayso answer`.

    PAIRS is a table, a JSON file, or a responder file to rebuild.
    """
    from sayso.responder import is_responder, load_responder, read_pairs

    require_training()
    former = load_responder(pairs) if is_responder(pairs) else None
    # A responder may be rebuilt in place, since the new one holds all its pairs.
    check_writable(output, *filter(None, [None if former else pairs, classifier, vectors]))
    given = former.pairs if former else read_pairs(pairs)
    model = sayso.load(classifier) if classifier else former.classifier if former else None
    if former and former.settings:
        language = language or former.settings.language
    with progress_bar(True) as report:
        report("Preparing", 0)
        from sayso.training.responder import train_responder

        responder = train_responder(
            given,
            model,
            language=language,
            encoder=encoder,
            vectors=vectors,
            seed=seed,
            progress=report,
        )
    _write(responder, output)


@command.command()
@click.argument("file", type=PATH)
@click.argument("question", required=False)
@click.argument("answer", required=False)
@click.option("--pairs", type=PATH, help="A file of pairs, in place of QUESTION and ANSWER.")
@click.option("-o", "--output", type=PATH, metavar="FILE", help="Write here, and leave FILE be.")
def add(
    file: Path, question: str | None, answer: str | None, pairs: Path | None, output: Path | None
) -> None:
    """Add a pair to a responder FILE, with no training. A stored question gets the new answer."""
    from sayso.responder import Pair, load_responder, read_pairs

    if question is not None and answer is not None and not pairs:
        given = [Pair(utf8_argument(question), utf8_argument(answer))]
    elif pairs and question is None:
        given = read_pairs(pairs)
    else:
        raise click.UsageError("Give QUESTION and ANSWER, or --pairs.")
    responder = load_responder(file)
    check_writable(output or file, *filter(None, [pairs]))
    extended = responder.with_pairs(given)
    _write(extended, output or file)
    kept = set(extended.pairs)
    for old in responder.pairs:
        if old not in kept:
            say(f"Replaced: {old.question} It had: {old.answer}")


def _write(responder: Responder, path: Path) -> None:
    responder.save(path)
    size, count = path.stat().st_size / 1e6, len(responder.pairs)
    pairs = "1 pair" if count == 1 else f"{count:,} pairs"
    say(f"Wrote {path} ({pairs}, {size:.1f} MB).")
