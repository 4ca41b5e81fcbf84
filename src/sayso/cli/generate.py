"""`sayso generate`: print the examples that augmentation makes of a source."""

import click
from msgspec.structs import replace

from sayso.cli.options import language_option


@click.command("generate")
@click.argument("source")
@click.option(
    "-n",
    "count",
    type=click.IntRange(min=1),
    default=20,
    show_default=True,
    help="How many examples.",
)
@click.option(
    "--seed", type=int, default=0, show_default=True, help="The same seed gives the same examples."
)
@language_option
@click.option(
    "--format",
    "output_format",
    type=click.Choice(["jsonl", "rasa"]),
    default="jsonl",
    show_default=True,
    help="JSON Lines, or Rasa 3 NLU YAML.",
)
def command(source: str, count: int, seed: int, language: str | None, output_format: str) -> None:
    """Print augmented examples of SOURCE."""
    from sayso.augment import generate
    from sayso.sources import custom_types_of, read_domain
    from sayso.sources.formats.json_lines import json_line
    from sayso.sources.formats.rasa_writer import write_rasa
    from sayso.sources.labelling import with_values

    domain = read_domain(source, language)
    custom = custom_types_of(domain)  # their values need not be JSON
    built_in = {name: spec for name, spec in domain.schema.types.items() if name not in custom}
    examples = generate(domain, count, seed, custom)
    examples = with_values(examples, replace(domain.schema, types=built_in))
    if output_format == "rasa":
        text, left_out = write_rasa(domain.schema, examples)
        if left_out:
            click.echo(f"Left out {len(left_out)} with brackets that Rasa would misread.", err=True)
    else:
        text = "".join(f"{json_line(example)}\n" for example in examples)
    click.echo(text, nl=False, color=True)  # data has no colours to strip
