"""Scoring a network on sentences that its model would read as own wording, without it."""

from msgspec.structs import replace

import sayso
from sayso.runtime.model import NETWORK, pack


def network_alone(model: sayso.Model) -> sayso.Model:
    """The same model, less the examples and templates that it knows word for word."""
    manifest, parts = model.parser.manifest, model.parts()
    wording = replace(manifest.wording, automaton=(), examples={})
    return sayso.Model({**parts, **pack(replace(manifest, wording=wording), parts[NETWORK], {})})
