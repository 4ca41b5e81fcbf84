"""Templates for an intent that has a description, and little or no wording of its author's."""

from collections import Counter
from collections.abc import Iterator, Mapping
from dataclasses import dataclass
from math import ceil

from sayso.domain.domain import Domain
from sayso.domain.schema import Schema
from sayso.domain.templates import Grammar, Template
from sayso.errors import Location
from sayso.sources.described.lexicon import Lexicon
from sayso.sources.described.sentences import made_up, own_name
from sayso.sources.described.slots import as_rules, wordings_of
from sayso.sources.material import Material

_ENOUGH_TEMPLATES, _ENOUGH_EXAMPLES = 3, 9  # of the author's own: with these, nothing is made up


@dataclass(frozen=True)
class Derived(Template):
    """A template that follows from a description, and so is never written to a domain file."""


def written_templates(domain: Domain) -> list[Template]:
    return [template for template in domain.templates if not isinstance(template, Derived)]


def derived_templates(
    schema: Schema, material: Material, origins: Mapping[str, Location]
) -> Iterator[Template]:
    """Made-up wording gives way by degrees, so that a first example does not cost all of it."""
    templates = Counter(template.intent for template in material.templates)
    examples = Counter(example.intent for example in material.examples)
    for name, origin in origins.items():
        share = 1 - templates[name] / _ENOUGH_TEMPLATES - examples[name] / _ENOUGH_EXAMPLES
        if not (description := schema.intents[name].description) or share < 0.01:
            continue
        lexicon = Lexicon(schema.language)
        slots, rules = as_rules(wordings_of(schema, name, lexicon), origin)
        grammar = Grammar(rules)
        texts = made_up(name, description, slots, lexicon)
        for index, text in enumerate([own_name(name, slots), *texts[: ceil(share * len(texts))]]):
            root = grammar.template(text, name, origin).root
            # A place each, since calibration weighs sentences by where they come from.
            place = Location(f"{origin}, made-up wording {index}") if index else origin
            yield Derived(name, text, place, root, is_made_up=index > 0)
