"""`sayso compare`."""

from itertools import groupby
from pathlib import Path
from typing import TYPE_CHECKING

import click

import sayso
from sayso.cli.display import annotated, call_of
from sayso.cli.options import PATH, now_option
from sayso.cli.streams import say
from sayso.errors import Location, SaysoError, printable
from sayso.text.exact_json import to_json
from sayso.text.examples import read_now

if TYPE_CHECKING:
    from sayso.evaluation.comparison import Change, Comparison

_MOST_SHOWN = 20  # of each group
_COLOURS = {"risky": "red", "worse": "yellow", "better": "green"}


@click.command()
@click.argument("old", type=PATH)
@click.argument("new", type=PATH)
@click.argument("lines", type=PATH)
@click.option("--json", "as_json", is_flag=True, help="Print every change, in one JSON object.")
@click.option(
    "--allow",
    type=click.FloatRange(0, 100),
    default=0,
    metavar="PERCENT",
    help="Let a count worsen by this percentage of the lines. It excuses no risky act.",
)
@now_option
def command(
    old: Path, new: Path, lines: Path, as_json: bool, allow: float, now: str | None
) -> None:
    """Show what changed between two models, and exit with 1 on a loss.

    LINES is a file of labelled lines, or a log.
    """
    from sayso.evaluation.comparison import compare, compare_on_log
    from sayso.evaluation.logs import is_log, read_log
    from sayso.sources.formats import read_source

    moment = None if now is None else read_now(now)
    models = sayso.load(old), sayso.load(new)
    if is_log(lines):
        texts, notes = read_log(lines)
        found = compare_on_log(*models, texts, moment)
    else:
        _, material = read_source(lines)
        found, notes = compare(*models, material.examples, moment), material.notes
    if not found.lines:
        raise SaysoError("there are no lines to compare on. Add some.", Location(lines))
    losses = found.losses(allow)
    if as_json:
        click.echo(_as_json(found, losses))
    else:
        _show(found)
    for note in notes:
        say(f"Note: {note}")
    click.echo(f"Failed: {'; '.join(losses)}." if losses else "No loss.", err=True)
    if losses:
        raise SystemExit(1)


def _as_json(found: Comparison, losses: list[str]) -> str:
    changes = [
        {
            "text": change.new.text,
            "where": change.origin and str(change.origin),
            "verdict": change.verdict,
            "old": change.old.to_dict(),
            "new": change.new.to_dict(),
        }
        for change in found.changes
    ]
    return to_json(
        {
            "lines": found.lines,
            "labelled": found.is_labelled,
            "decisions_changed": found.decisions,
            "readings_changed": found.readings,
            "counts": {
                name: {"old": old, "new": new} for name, (old, new, _) in found.counts.items()
            },
            "losses": losses,
            "changes": changes,
        }
    )


def _show(found: Comparison) -> None:
    for title, group in groupby(found.changes, _title):
        changes = list(group)
        shown = changes if changes[0].verdict == "risky" else changes[:_MOST_SHOWN]
        click.secho(f"{title} ({len(changes):,})", bold=True)
        for change in shown:
            _show_change(change)
        if len(shown) < len(changes):
            click.echo(f"  and {len(changes) - len(shown):,} more, which --json lists.")
        click.echo()
    kind = "labelled lines" if found.is_labelled else "texts without labels"
    click.echo(
        f"Of {found.lines:,} {kind}, {found.decisions:,} ({found.decisions / found.lines:.1%}) "
        f"have another decision, and {found.readings:,} only another reading."
    )
    for name, (old, new, _) in found.counts.items():
        click.echo(f"  {name.replace('_', ' '):<14}{old:>7,} -> {new:,}")


def _title(change: Change) -> str:
    if change.verdict == "risky":
        return "New wrong risky acts" if change.meant else "New risky acts that nobody has approved"
    return "Other decisions" if change.is_of_decision else "Other readings"


def _show_change(change: Change) -> None:
    verdict = click.style(f"{change.verdict:<7}", fg=_COLOURS.get(change.verdict))
    where = click.style(printable(str(change.origin or "")), dim=True)
    click.echo(f"  {verdict} {printable(change.new.text)}  {where}")
    for name, parse in (("old", change.old), ("new", change.new)):
        reason = f"  - {printable(parse.reasons[0])}" if parse.reasons else ""
        shown = click.style(reason, dim=True) if change.is_of_decision else ""
        click.echo(f"    {name:<5} {parse.decision:<7} {call_of(parse)}{shown}")
    if (meant := change.meant) and change.verdict != "better":
        labels = f"{printable(meant.intent or '')}: {annotated(meant.text, meant.slots)}"
        click.echo(f"    meant {labels if meant.intent else 'no command'}")
