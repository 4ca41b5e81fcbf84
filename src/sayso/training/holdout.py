"""Setting source lines and templates aside, before anything is made from them."""

from collections import defaultdict
from collections.abc import Sequence
from dataclasses import replace
from random import Random
from typing import TypeVar

from sayso.domain.domain import Domain
from sayso.domain.templates import Template
from sayso.text.examples import Example

Line = TypeVar("Line", Example, Template)
_SHARE, _MOST_LINES, _FEWEST_KEPT = 0.2, 800, 3


def hold_out(domain: Domain, rng: Random) -> tuple[Domain, Domain]:
    """The domain less a share of each intent's lines and templates, and that share."""
    share = min(_SHARE, _MOST_LINES / (len(domain.examples) + len(domain.templates)))
    examples, held_examples = split_lines(domain.examples, share, rng)
    templates, held_templates = split_lines(domain.templates, share, rng)
    return (
        replace(domain, examples=examples, templates=templates),
        replace(domain, examples=held_examples, templates=held_templates),
    )


def split_lines(
    lines: Sequence[Line], share: float, rng: Random
) -> tuple[tuple[Line, ...], tuple[Line, ...]]:
    """Lines to keep and to hold out. Copies of one text stay together; thin intents stay whole."""
    texts: dict[str | None, dict[str, None]] = defaultdict(dict)
    for line in lines:
        texts[line.intent][line.text.lower()] = None
    held = {
        text
        for own in texts.values()
        for text in rng.sample(
            list(own), min(round(share * len(own)), max(0, len(own) - _FEWEST_KEPT))
        )
    }
    return (
        tuple(line for line in lines if line.text.lower() not in held),
        tuple(line for line in lines if line.text.lower() in held),
    )
