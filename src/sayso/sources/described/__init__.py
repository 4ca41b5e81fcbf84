"""Templates for an intent that has a description, and little or no wording of its author's."""

from collections import Counter
from collections.abc import Callable, Iterator, Mapping
from dataclasses import dataclass
from math import ceil

from msgspec.structs import replace

from sayso.domain.domain import Domain
from sayso.domain.schema import Intent, Schema, SlotSpec
from sayso.domain.templates import Grammar, Template
from sayso.errors import Location
from sayso.sources.described.lexicon import Lexicon
from sayso.sources.described.sentences import made_up, own_name
from sayso.sources.described.slots import as_rules, samples_for, wordings_of
from sayso.sources.material import Material
from sayso.values.specs import ListSpec, TypeSpec

_ENOUGH_TEMPLATES, _ENOUGH_EXAMPLES = 3, 9  # of the author's own: with these, nothing is made up


@dataclass(frozen=True)
class Derived(Template):
    """A template that follows from a description, and so is never written to a domain file."""


class SampledText(ListSpec, frozen=True, tag="list"):
    """Stands for `text`. In a model file it is a list like any other."""


def written_templates(domain: Domain) -> list[Template]:
    return [template for template in domain.templates if not isinstance(template, Derived)]


def written_schema(schema: Schema) -> Schema:
    """The schema as its author gave it."""
    sampled = {name for name, spec in schema.types.items() if isinstance(spec, SampledText)}
    types = {name: spec for name, spec in schema.types.items() if name not in sampled}
    return _retyped(
        schema, types, lambda _, __, slot: "text" if slot.type in sampled else slot.type
    )


def with_sampled_text(schema: Schema, material: Material, shares: Mapping[str, float]) -> Schema:
    """Free text that no example shows becomes an open list of likely texts, to train on."""
    lexicon, types = Lexicon(schema.language), dict(schema.types)
    shown = {(line.intent, span.name) for line in material.examples for span in line.slots}

    def type_of(intent: str, name: str, slot: SlotSpec) -> str:
        if intent not in shares or slot.type != "text" or (intent, name) in shown:
            return slot.type
        kind, samples = samples_for(name, slot, lexicon)
        if not samples:
            return slot.type
        types[f"text ({kind})"] = SampledText(dict.fromkeys(samples, ()), open=True)
        return f"text ({kind})"

    return _retyped(schema, types, type_of)


def _retyped(
    schema: Schema, types: dict[str, TypeSpec], type_of: Callable[[str, str, SlotSpec], str]
) -> Schema:
    intents = {
        key: replace(
            own, slots={n: replace(s, type=type_of(key, n, s)) for n, s in own.slots.items()}
        )
        for key, own in schema.intents.items()
    }
    return Schema(schema.language, types, intents)


def made_up_shares(intents: Mapping[str, Intent], material: Material) -> dict[str, float]:
    """Made-up wording gives way by degrees, so that a first example does not cost all of it."""
    templates = Counter(template.intent for template in material.templates)
    examples = Counter(example.intent for example in material.examples)
    shares = {
        name: 1 - templates[name] / _ENOUGH_TEMPLATES - examples[name] / _ENOUGH_EXAMPLES
        for name, intent in intents.items()
        if intent.description
    }
    return {name: share for name, share in shares.items() if share > 0.01}


def derived_templates(
    schema: Schema, shares: Mapping[str, float], origins: Mapping[str, Location]
) -> Iterator[Template]:
    for name, share in shares.items():
        lexicon, origin = Lexicon(schema.language), origins[name]
        description = str(schema.intents[name].description)
        slots, rules = as_rules(wordings_of(schema, name, lexicon), origin)
        grammar = Grammar(rules)
        texts = made_up(name, description, slots, lexicon)
        for index, text in enumerate([own_name(name, slots), *texts[: ceil(share * len(texts))]]):
            root = grammar.template(text, name, origin).root
            # A place each, since calibration weighs sentences by where they come from.
            place = Location(f"{origin}, made-up wording {index}") if index else origin
            yield Derived(name, text, place, root, is_made_up=index > 0)
