"""`sayso info`."""

from pathlib import Path
from typing import Any

import click
import msgspec

from sayso.cli.options import PATH
from sayso.domain.schema import Intent
from sayso.errors import printable
from sayso.runtime.archive import open_archive
from sayso.runtime.manifest import Manifest
from sayso.runtime.model import MANIFEST
from sayso.text.exact_json import to_json


@click.command("info")
@click.argument("path", metavar="MODEL", type=PATH)
@click.option("--json", "as_json", is_flag=True, help="Print one JSON object.")
def command(path: Path, as_json: bool) -> None:
    """Show a model's intents, thresholds and size, and how it was trained."""
    with open_archive(path, "model") as parts:  # not `load`, which would want its custom types
        manifest = msgspec.json.decode(parts[MANIFEST], type=Manifest)
    schema, made = manifest.schema, manifest.provenance
    facts: dict[str, Any] = {
        "bytes": path.stat().st_size,
        "arch": manifest.arch,
        "language": schema.language,
        "sayso": made.sayso if made else None,
        "encoder": made.encoder if made else None,
        "thresholds": msgspec.to_builtins(manifest.thresholds),
        "forecast": msgspec.to_builtins(made.forecast) if made else None,
        "intents": schema.intents,
        "config": made.config if made else None,
    }
    if as_json:
        click.echo(to_json(facts))
        return
    facts["intents"] = {name: _summary(intent) for name, intent in schema.intents.items()}
    click.echo(f"size: {facts.pop('bytes') / 1e6:.1f} MB")
    _show({name: fact for name, fact in facts.items() if fact is not None})
    if not made:
        click.echo("It was trained in format 1, which kept no settings and no wording.")


def _summary(intent: Intent) -> str:
    slots = [
        f"{name}{'' if name in intent.required else '?'}: {slot.type}{'...' * slot.repeats}"
        for name, slot in intent.slots.items()
    ]
    return f"({', '.join(slots)}){' risky' if intent.risky else ''}"


def _show(facts: dict[str, Any], indent: str = "") -> None:
    for name, fact in facts.items():
        if isinstance(fact, dict):
            click.echo(printable(f"{indent}{name}:"))
            _show(fact, f"{indent}  ")
        elif fact is not None:
            click.echo(printable(f"{indent}{name}: {fact}"))
