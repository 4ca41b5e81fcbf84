"""How the default network trains on each kind of domain. Development sets chose the figures."""

from typing import NamedTuple

from sayso.augment.stream import Recipe
from sayso.domain.domain import Domain
from sayso.runtime.encodings.cased import capitalised
from sayso.text.words import Sentence
from sayso.values.specs import is_free


class Regime(NamedTuple):
    least_lessons: int = 8500  # that the encoder learns
    lessons_a_line: float = 4.5
    read_for_each: int = 5  # instances that the first stage learns, for each that the encoder does
    picks_hard: bool = (
        True  # whether the encoder's are mostly those that the first stage finds hard
    )
    batch_size: int = 16
    rate: float = 1.8e-3  # of the top layer's adapters
    scale: float = 11.0  # of cosines, to make intent logits
    smoothing: float = 0.05
    rejection_weight: float = 2.5  # near misses are the slowest thing to learn
    tag_share: float = 0.45  # the first stage's, in blended tags
    recipe: Recipe = Recipe(wording=1.2, no_class=0.75)


_COMMANDS = Regime()
# Where a name could be anything, what the encoder knows of words counts for more.
_FREE_TEXT = Regime(read_for_each=4, tag_share=0.3, recipe=Recipe(swaps=1.3, no_class=0.75))
# Among many intents, only tight clusters leave room to reject. Hard instances would loosen them.
_MANY_INTENTS = Regime(
    lessons_a_line=2.5,
    read_for_each=2,
    picks_hard=False,
    scale=16.0,
    rejection_weight=1.0,
    recipe=Recipe(),
)
# If they are thin too, the pretrained encoder must move little.
_THIN_INTENTS = _MANY_INTENTS._replace(
    least_lessons=5000,
    batch_size=32,
    rate=7e-4,
    smoothing=0.1,
    recipe=Recipe(wording=0.5, no_class=0.4),
)


def regime_for(domain: Domain) -> Regime:
    schema, sources = domain.schema, len(domain.examples) + len(domain.templates)
    types = [slot.type for intent in schema.intents.values() for slot in intent.slots.values()]
    if not types and len(schema.intents) > 30:
        regime = _THIN_INTENTS if sources < 30 * len(schema.intents) else _MANY_INTENTS
    else:
        free = sum(is_free(schema.types[name]) for name in types)
        regime = _FREE_TEXT if 2 * free > len(types) else _COMMANDS
    return regime if sources < 3000 else regime._replace(batch_size=32)


def capitalises_names(domain: Domain) -> bool:
    """Whether a tenth of the labelled lines have a capital in a value that could be anything."""
    schema, lines = domain.schema, 0
    for line in domain.examples:
        sentence = Sentence(line.text)
        capitals = set(capitalised(sentence))
        lines += any(
            capitals.intersection(sentence.words_within(span.start, span.end))
            for span in line.slots
            if is_free(schema.types[schema.intents[line.intent or ""].slots[span.name].type])
        )
    return 10 * lines > len(domain.examples) + len(domain.templates)
