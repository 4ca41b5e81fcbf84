"""`sayso check`: find what to fix in a source, without training."""

import click

from sayso.cli.options import language_option
from sayso.errors import Location, SourceError


@click.command("check")
@click.argument("source")
@click.option("--test", metavar="FILE", help="A test file that must not overlap with SOURCE.")
@language_option
def command(source: str, test: str | None, language: str | None) -> None:
    """Find what to fix in SOURCE, without training.

    Exits with 1 if it finds an error, and with 0 if it finds only warnings.
    """
    from sayso.sources import read_domain, read_examples
    from sayso.sources.checks import check_domain
    from sayso.sources.described import written_templates

    domain = read_domain(source, language)
    test_lines = read_examples(test) if test else []
    if test and not test_lines:
        raise SourceError(
            "the test file holds no lines. Add some, or name another.", Location(test)
        )
    findings = check_domain(domain, test_lines)
    errors = sum(finding.serious for finding in findings)
    for line in (*findings, *(f"note: {note}" for note in domain.notes)):
        click.echo(line)
    click.echo(
        f"Intents: {len(domain.schema.intents):,}. Examples: {len(domain.examples):,}. "
        f"Templates: {len(written_templates(domain)):,}. "
        f"Errors: {errors:,}. Warnings: {len(findings) - errors:,}."
    )
    if errors:
        raise SystemExit(1)
