"""The author's commands, with no augmentation."""

from collections.abc import Iterator, Mapping
from random import Random

from sayso.augment.filling import Filler
from sayso.augment.stream import COMMAND
from sayso.domain.domain import Domain
from sayso.text.examples import Example, join_segments
from sayso.values.base import ValueType


def own_commands(
    domain: Domain, types: Mapping[str, ValueType], samples: int, if_risky: int = 0
) -> Iterator[Example]:
    """The examples as written, then `samples` sentences of each template, whatever the seed.

    A risky template gives `if_risky` more.
    """
    rng = Random(0)
    commands = [example for example in domain.examples if example.intent]
    yield from (Example(e.text, e.intent, e.slots, COMMAND, e.origin) for e in commands)
    filler = Filler(domain.schema, types, commands, [], rng)
    risky = [each for each in domain.templates if domain.schema.intents[each.intent].risky]
    for template in [*domain.templates * samples, *risky * if_risky]:
        text, spans = join_segments(filler.filled(template.intent, template.sample(rng), 0, 0))
        yield Example(text, template.intent, spans, COMMAND, template.origin)
