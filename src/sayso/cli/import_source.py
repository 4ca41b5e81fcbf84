"""`sayso import`: turn any source into a domain file to carry on with."""

import shlex

import click

from sayso.cli.options import language_option


@click.command("import")
@click.argument("source")
@click.option("-o", "--output", required=True, metavar="DIR", help="The folder to write to.")
@language_option
def command(source: str, output: str, language: str | None) -> None:
    """Turn tools, module:app, or Rasa, Snips or other data into a domain file.

    Lists what could not be carried over. No existing file is overwritten.
    """
    from sayso.sources import read_domain
    from sayso.sources.described import written_templates
    from sayso.sources.formats.domain_writer import write_domain

    domain = read_domain(source, language)
    *others, domain_file = write_domain(domain, output)
    click.echo(
        f"Wrote {domain_file}. Language: {domain.schema.language}. "
        f"Intents: {len(domain.schema.intents):,}. Examples: {len(domain.examples):,}. "
        f"Templates: {len(written_templates(domain)):,}."
    )
    for path in others:
        click.echo(f"Wrote {path}.")
    click.echo("Not carried over as it was:" if domain.notes else "Everything was carried over.")
    for note in domain.notes:
        click.echo(f"  {note}")
    click.echo(f"Next: sayso check {shlex.quote(str(domain_file))}")
