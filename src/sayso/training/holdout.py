"""Setting source lines and templates aside, before anything is made from them."""

from collections import defaultdict
from collections.abc import Sequence
from dataclasses import replace
from hashlib import blake2b

from sayso.domain.domain import Domain
from sayso.domain.templates import Template
from sayso.text.examples import Example

_SHARE, _MOST_LINES, _FEWEST_KEPT = 0.2, 800, 3


def hold_out(domain: Domain) -> tuple[Domain, Domain]:
    """The domain less a share of each intent's lines and templates, and that share."""
    share = min(_SHARE, _MOST_LINES / (len(domain.examples) + len(domain.templates)))
    examples, held_examples = split_lines(domain.examples, share)
    templates, held_templates = split_lines(domain.templates, share)
    return (
        replace(domain, examples=examples, templates=templates),
        replace(domain, examples=held_examples, templates=held_templates),
    )


def split_lines[Line: (Example, Template)](
    lines: Sequence[Line], share: float
) -> tuple[tuple[Line, ...], tuple[Line, ...]]:
    """Lines to keep and to hold out. Copies of one text stay together; thin intents stay whole.

    A text's digest decides, so that another seed or one more line leaves the split as it was.
    """
    texts: dict[str | None, dict[str, None]] = defaultdict(dict)
    for line in lines:
        texts[line.intent][line.text.lower()] = None
    held = {
        text
        for own in texts.values()
        for text in sorted(own, key=_digest)[
            : min(round(share * len(own)), max(0, len(own) - _FEWEST_KEPT))
        ]
    }
    return (
        tuple(line for line in lines if line.text.lower() not in held),
        tuple(line for line in lines if line.text.lower() in held),
    )


def _digest(text: str) -> bytes:
    return blake2b(text.encode(errors="replace"), digest_size=8).digest()
