"""Learning how a domain's own examples are worded."""

from collections import Counter, defaultdict
from collections.abc import Iterator, Mapping, Sequence
from itertools import islice
from random import Random

from sayso.augment.filling import Filler
from sayso.augment.lexicon import lexicon_of
from sayso.augment.neutral import neutral_sentences
from sayso.augment.recombine import slot_family
from sayso.augment.stream import COMMAND
from sayso.domain.domain import Domain
from sayso.domain.schema import Schema
from sayso.runtime.cues import Cues, cues_for
from sayso.runtime.habits import Habits, IntentHabits
from sayso.runtime.preprocessor import Preprocessor
from sayso.text.examples import Example, join_segments
from sayso.text.words import Sentence
from sayso.training.tally import Tally, words_of
from sayso.values.base import ValueType
from sayso.values.numbers.currencies import is_currency
from sayso.values.specs import ListSpec, PlainSpec, is_closed_list

_COMMON = 3  # uses in the bundled corpus that make a word an ordinary one
_USUAL = 0.04  # the share of an intent's lines that makes something its habit


def own_commands(
    domain: Domain, types: Mapping[str, ValueType], samples: int, if_risky: int = 0
) -> Iterator[Example]:
    """The author's commands as written, and `samples` plain sentences from each template.

    A risky template gives `if_risky` more, since a word of it that no sample has is asked about.
    """
    rng = Random(0)
    commands = [example for example in domain.examples if example.intent]
    yield from (Example(e.text, e.intent, e.slots, COMMAND, e.origin) for e in commands)
    filler = Filler(domain.schema, types, commands, [], rng)
    risky = [each for each in domain.templates if domain.schema.intents[each.intent].risky]
    for template in [*domain.templates * samples, *risky * if_risky]:
        text, spans = join_segments(filler.filled(template.intent, template.sample(rng), 0, 0))
        yield Example(text, template.intent, spans, COMMAND, template.origin)


def learn_habits(domain: Domain, preprocessor: Preprocessor) -> Habits:
    schema, cues = domain.schema, cues_for(domain.schema.base_language)
    tallies = {name: Tally() for name in schema.intents}
    for example in own_commands(domain, preprocessor.types, samples=30, if_risky=100):
        tally = tallies[example.intent or ""]
        is_risky = schema.intents[example.intent or ""].risky
        tally.add(
            example, preprocessor, cues, schema.is_english and (is_risky or tally.lines < 100)
        )

    own_words = {word for tally in tallies.values() for word in tally.words}
    openers = {word for tally in tallies.values() for word in tally.openers}
    vocabulary = own_words | cues.kinds.keys() | set(_value_words(schema, preprocessor.types))
    ordinary, harmless = own_words | cues.fillers, cues.fillers | cues.joins
    if schema.is_english:
        counts = Counter(
            word for line in neutral_sentences("en") for word in Sentence(line.text).words
        )
        ordinary |= {word for word, count in counts.items() if count >= _COMMON}
        # A rarer word is no trained name here, but a list may gain it later.
        everyday = counts.keys() | words_of(
            x for _, group in lexicon_of("en").synonyms for x in group
        )
        ordinary |= {word for word in everyday if not preprocessor.read(word).candidates}
        openers |= lexicon_of("en").verbs.keys()
        harmless |= words_of(lexicon_of("en").language.lines("harmless"))
        vocabulary |= harmless.union(*(tally.synonyms for tally in tallies.values()))
    return Habits(
        intents={name: _intent_habits(name, schema, tallies, cues) for name in schema.intents},
        vocabulary=frozenset(filter(str.isalpha, vocabulary)),
        ordinary=frozenset(filter(str.isalpha, ordinary)),
        harmless=frozenset(harmless - cues.kinds.keys()),
        openers=frozenset(openers),
        currencies=frozenset(filter(is_currency, own_words)),
        priced=frozenset(slot for tally in tallies.values() for slot in tally.priced),
    )


def _intent_habits(
    name: str, schema: Schema, tallies: Mapping[str, Tally], cues: Cues
) -> IntentHabits:
    tally = tallies[name]
    if not schema.intents[name].risky:
        loose = {kind for kind, count in tally.loose.items() if count >= _USUAL * tally.lines}
        own_cues = tally.words.keys() & cues.kinds.keys()
        return IntentHabits(frozenset(own_cues), frozenset(loose), frozenset(tally.continuations))

    # A risky intent leaves nothing loose. It may borrow how its siblings bring in their slots.
    family = slot_family(schema, name)
    siblings = [other for key, other in tallies.items() if slot_family(schema, key) == family]
    next_slots: dict[str, Counter[str | None]] = defaultdict(Counter)
    for sibling in siblings:
        for word, slots in sibling.next_slots.items():
            next_slots[word] += slots
    risky = [other for key, other in tallies.items() if schema.intents[key].risky]
    verbs_of_risk = {word for other in risky for word in other.openers}
    borrowed = {word for word, slots in next_slots.items() if None not in slots}
    leads = dict(_usual_leads(schema, name, siblings))
    optional = schema.intents[name].slots.keys() - schema.intents[name].required
    # A herald mostly goes before its slot, and never without it: "bags 2" or "2 bags".
    given_with = sum((sibling.given_with for sibling in siblings), Counter[tuple[str, str]]())
    heralds = {
        word: slot
        for word, slots in next_slots.items()
        for slot, count in slots.items()
        if slot and slot in optional and given_with[word, slot] == slots.total() < 2 * count
        if count > 1 or word in leads.get(slot, ())
        if word.isalpha() and word not in cues.fillers
    }
    before_options = {
        word
        for word, slots in next_slots.items()
        if 2 * sum(slots[slot] for slot in optional) > slots.total()
    }
    familiar = tally.synonyms.union(borrowed, *(other.words for other in risky)) - verbs_of_risk
    return IntentHabits(
        words=frozenset([*tally.words, *(word for word in familiar if len(word) > 1)]),
        continuations=frozenset(
            tally.continuations | borrowed | before_options | tally.words.keys() - verbs_of_risk
        ),
        heralds=heralds,
        leads=leads,
        phrases=frozenset(phrase for sibling in siblings for phrase in sibling.phrases),
        telling=frozenset(_telling_words(tally, siblings) - before_options - cues.fillers),
    )


def _usual_leads(
    schema: Schema, intent: str, siblings: Sequence[Tally]
) -> Iterator[tuple[str, frozenset[str]]]:
    """Where several slots have one type, the words before those that never come unannounced."""
    slots = schema.intents[intent].slots
    types = Counter(slot.type for slot in slots.values())
    leads = {name: [words for each in siblings for words in each.leads[name]] for name in slots}
    uses = Counter(word for own in leads.values() for words in own for word in words)
    for name in sorted(slots.keys() - schema.intents[intent].required):
        counts = Counter(word for words in leads[name] for word in words)
        special = frozenset(word for word, count in counts.items() if count > 0.7 * uses[word])
        announced = sum(not special.isdisjoint(words) for words in leads[name])
        if types[slots[name].type] > 1 and announced > 0.9 * len(leads[name]):
            yield name, special


def _telling_words(tally: Tally, siblings: Sequence[Tally]) -> set[str]:
    """The words that all but always mean this intent rather than one of its siblings."""
    others = [other for other in siblings if other is not tally]
    if not others:
        return set()
    own = {
        word
        for word, count in tally.words.items()
        if count > 1 or word in tally.openers
        if count > 5 * sum(other.words[word] for other in others)
    }
    return own | tally.verbs.difference(*(other.verbs | other.openers for other in others))


def _value_words(schema: Schema, types: Mapping[str, ValueType]) -> Iterator[str]:
    """Words within values that spelling may be repaired to. Lists repair one-word names."""
    for name, spec in schema.types.items():
        if is_closed_list(spec) or isinstance(spec, PlainSpec):
            for sample in islice(types[name].samples(Random(0)), 1000):
                if " " in sample or not isinstance(spec, ListSpec):
                    yield from (word for word in Sentence(sample).words if len(word) > 4)
