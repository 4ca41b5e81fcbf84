"""`sayso parse`."""

import gc
import io
import sys
from collections.abc import Iterator
from dataclasses import dataclass
from pathlib import Path

import click

import sayso
from sayso.cli.display import described
from sayso.cli.options import PATH
from sayso.cli.streaming import line_chunks, map_in_order
from sayso.cli.streams import utf8_argument
from sayso.errors import Location, SaysoError


@dataclass(frozen=True)
class _Printer:
    """Turns lines into what is printed for them. Each worker process gets a copy."""

    model: sayso.Model
    as_json: bool

    def shown(self, parse: sayso.Parse) -> str:
        return parse.to_json() if self.as_json else described(parse)

    def __call__(self, lines: list[str]) -> tuple[str, list[int]]:
        """The output, and which of the lines were too long."""
        limit = sayso.MAX_TEXT_LENGTH
        too_long = [index for index, line in enumerate(lines) if len(line) > limit]
        parses = self.model.parse_batch(line if len(line) <= limit else "" for line in lines)
        for index in too_long:
            reason = f"the text is over the limit of {limit:,} characters"
            parses[index] = sayso.Parse(lines[index][:limit], None, 1.0, "reject", (reason,))
        return "\n".join(map(self.shown, parses)), too_long


@click.command(context_settings={"ignore_unknown_options": True})  # TEXT may start with "-"
@click.argument("model", type=PATH)
@click.argument("text", required=False)
@click.option("--json", "as_json", is_flag=True, help="One JSON object for each line of input.")
@click.option("--jobs", type=click.IntRange(0), default=1, help="Processes; 0 for one a core.")
def command(model: Path, text: str | None, as_json: bool, jobs: int) -> None:
    """Parse TEXT, or each line of standard input."""
    if text and text.startswith("--"):
        raise click.NoSuchOption(text)
    printer = _Printer(sayso.load(model), as_json)
    gc.freeze()  # the collector would walk the model again and again, and once more at exit
    if text is not None:
        click.echo(printer.shown(printer.model.parse(utf8_argument(text))))
        return
    # Unbuffered, since a thread that waits on a buffer holds a lock that Python needs at exit.
    assert isinstance(sys.stdin.buffer, io.BufferedReader)
    chunks = line_chunks(sys.stdin.buffer.raw, keep=sayso.MAX_TEXT_LENGTH + 1)
    done, refused, first_refused = 0, 0, 0
    for count, (output, too_long) in _with_progress(map_in_order(printer, chunks, jobs)):
        click.echo(output, color=True if as_json else None)  # JSON has no colours to strip
        if too_long:
            refused += len(too_long)
            first_refused = first_refused or done + too_long[0] + 1
        done += count
    if refused:
        raise SaysoError(
            f"over the limit of {sayso.MAX_TEXT_LENGTH:,} characters, so rejected unread "
            f"({refused:,} of {done:,} lines). Give one command a line.",
            Location("standard input", first_refused),
        )


def _with_progress(
    results: Iterator[tuple[int, tuple[str, list[int]]]],
) -> Iterator[tuple[int, tuple[str, list[int]]]]:
    """Count the lines on a terminal, unless a person is typing them or reading them there."""
    if not sys.stderr.isatty() or sys.stdout.isatty() or sys.stdin.isatty():
        yield from results
        return
    from rich.console import Console
    from rich.progress import Progress, SpinnerColumn, TimeElapsedColumn

    columns = SpinnerColumn(), "{task.completed:,.0f} lines", TimeElapsedColumn()
    with Progress(*columns, console=Console(stderr=True), redirect_stdout=False) as progress:
        task = progress.add_task("", total=None)
        for count, result in results:
            progress.advance(task, count)
            yield count, result
