"""Recording an author's own wording, which decisions go by."""

import dataclasses
from collections import Counter, defaultdict
from collections.abc import Iterator, Mapping, Sequence
from datetime import datetime
from itertools import islice
from random import Random

from msgspec.structs import replace

from sayso.augment.commands import own_commands
from sayso.augment.lexicon import lexicon_of
from sayso.augment.neutral import neutral_sentences
from sayso.augment.recombine import slot_family
from sayso.augment.segments import plain_words
from sayso.decision.clauses import clause_heads, cues_in
from sayso.decision.contract import oddity
from sayso.decision.harm import places_of, verb_at
from sayso.decision.proof import (
    Symbols,
    article_before,
    cores,
    idle_marks,
    possessives,
    sign_places,
    symbols_of,
)
from sayso.decision.wording import IntentWording, Wording, example_key
from sayso.domain.determinise import determinise
from sayso.domain.domain import Domain
from sayso.domain.phrasebook import Phrasebook, phrasebook_for
from sayso.domain.schema import Schema
from sayso.runtime.preprocessor import Preprocessor
from sayso.text.document import WordSpan, covered_words, word_spans
from sayso.text.examples import Example, split_segments
from sayso.text.words import Sentence, words_of
from sayso.training.recombination import recombination_of
from sayso.values.base import ValueType
from sayso.values.specs import BUILT_IN, ListSpec, PlainSpec, is_closed_list, is_free

_COMMON = 3  # uses in the bundled corpus that make a word an ordinary one
_USUAL = 0.04  # the share of an intent's lines that makes something its habit
_SHOWN = 5
_LONG_AGO = datetime(2000, 1, 1)  # "yesterday" is past even then, but an example's date never ages


class _Survey:
    """What one intent's commands say outside their slots."""

    def __init__(self, schema: Schema, book: Phrasebook, preprocessor: Preprocessor) -> None:
        self._schema, self._book, self._preprocessor = schema, book, preprocessor
        self.lines = 0
        self.words: set[str] = set()
        self.loose: Counter[str] = Counter()
        self.openers: set[str] = set()
        self.continuations: set[str] = set()
        self.verb_classes: Counter[str] = Counter()
        self.signs: dict[str, set[str]] = defaultdict(set)
        self.places: dict[str, set[str]] = defaultdict(set)
        self.announcers: dict[str, list[set[str]]] = defaultdict(list)
        self.separators: dict[str, set[str]] = defaultdict(set)
        self.sentences: list[Symbols] = []
        self.direct: set[tuple[str, ...]] = set()  # those in which no value is an owner
        self.shown: dict[object, str] = {}  # by the slots that it has

    def add(self, example: Example) -> None:
        document, book, schema = self._preprocessor.read(example.text), self._book, self._schema
        sentence, words = document.sentence, document.words
        if not words:
            return
        spans = word_spans(example, sentence)
        used = covered_words(spans)
        self.lines += 1
        self.words.update(word for index, word in enumerate(words) if index not in used)
        self.loose.update(
            {kind for kind, start, _ in cues_in(words, book) if start not in used}
            | {
                kind
                for kind, start, stop in document.candidates
                if used.isdisjoint(range(start, stop))
                and not (stop - start == 1 and words[start].isalpha())
            }
        )
        clauses = list(clause_heads(document, used, book))
        self.openers.update(words[head] for _, head in clauses[:1])
        self.continuations.update(words[head] for _, head in clauses[1:])
        for clause in clauses:
            self.verb_classes.update(sorted(verb_at(words, *clause, book)[2]))

        for kind, start, stop in document.candidates:
            inside = set(range(start, stop))
            holds_a_slot = any(
                start <= s.start
                and s.stop <= stop
                and schema.type_of(example.intent, s.slot) == kind
                for s in spans
            )
            if holds_a_slot and not isinstance(schema.types[kind], ListSpec):
                self.separators[kind].update(words[at] for at in inside - used)

        signs = list(sign_places(sentence, spans, schema.language))
        for _, slot, sign in signs:
            self.signs[slot].add(sign)
        previous = 0
        for span in spans:
            if span.start - 1 not in used and (article := article_before(words, span.start, book)):
                self.signs[span.slot].add(article)
            if not is_free(schema.spec_of(example.intent, span.slot)):
                self.places[span.slot] |= places_of(words, span.start, span.stop, book)
            found = set(filter(book.is_content, words[previous : span.start]))
            if not found and span is spans[-1]:
                found = set(filter(book.is_content, words[span.stop : span.stop + 1]))
            self.announcers[span.slot].append(found)
            previous = span.stop
        if schema.intents[str(example.intent)].risky:
            symbols = symbols_of(
                words,
                spans,
                book,
                {*(at for at, _, _ in signs), *idle_marks(sentence, spans, book)},
            )
            core = min(cores(symbols, book), key=len, default=symbols)
            self.sentences.append(core)
            if not any(possessives(words, spans, book)):
                self.direct.add(tuple(core))
        if {span.slot for span in spans}.issuperset(schema.intents[str(example.intent)].required):
            self.shown.setdefault(tuple(span.slot for span in spans) or self.lines, example.text)


def learn_wording(
    domain: Domain, preprocessor: Preprocessor, samples: int = 30
) -> tuple[Wording, Phrasebook]:
    """`samples` of each template are surveyed, and more of a risky one."""
    schema, book = domain.schema, phrasebook_for(domain.schema.language)
    surveys = {name: _Survey(schema, book, preprocessor) for name in schema.intents}
    # What was made up for a harmless intent still shows which words are usual for it.
    written = tuple(each for each in domain.templates if not each.is_made_up)
    usual = [t for t in domain.templates if t.is_made_up and not schema.intents[t.intent].risky]
    surveyed = dataclasses.replace(domain, templates=(*written, *usual))
    for example in own_commands(surveyed, preprocessor.types, samples, if_risky=3 * samples):
        surveys[str(example.intent)].add(example)
    for intent, slot, odd in _odd_values(domain, preprocessor.types, book):
        surveys[intent].signs[slot].add(odd)
    intents = {name: _intent_wording(name, schema, surveys, book) for name in surveys}

    lexicon = lexicon_of(schema.language)
    own_words = {word for survey in surveys.values() for word in survey.words}
    corpus = Counter(w for line in neutral_sentences(schema.language) for w in words_of(line.text))
    ordinary = own_words | book.function_words | {w for w, n in corpus.items() if n >= _COMMON}
    # A rarer word is no trained name here, but a list may gain it later.
    rarer = corpus.keys() | {w for _, group in lexicon.synonyms for w in words_of(" ".join(group))}
    ordinary |= {word for word in rarer if not preprocessor.read(word).candidates}
    known = (book.cues, book.opening, book.closing)
    vocabulary = own_words.union(book.function_words, _value_words(schema, preprocessor.types))
    vocabulary.update(
        w for each in known for own in each.values() for words, _ in own for w in words
    )

    separators: dict[str, set[str]] = defaultdict(set)
    for kind, words in (each for survey in surveys.values() for each in survey.separators.items()):
        separators[kind] |= words
    provable = [
        line
        for line in domain.examples
        if line.intent
        and schema.intents[line.intent].risky
        and any(map(book.is_content, plain_words(split_segments(line))))
    ]
    wording = Wording(
        intents,
        vocabulary=frozenset(filter(str.isalpha, vocabulary)),
        ordinary=frozenset(filter(str.isalpha, ordinary)),
        openers=frozenset(lexicon.verbs).union(*(survey.openers for survey in surveys.values())),
        automaton=determinise(
            [*written, *provable],
            lambda intent, slot: (slot, schema.type_of(intent, slot)),
            book.skipped,
        ),
        examples=_examples(domain),
        texts=_texts(domain),
        separators={kind: frozenset(words) for kind, words in separators.items() if words},
    )
    return wording, phrasebook_for(schema.language, wording.openers & own_words)


def _intent_wording(
    name: str, schema: Schema, surveys: Mapping[str, _Survey], book: Phrasebook
) -> IntentWording:
    survey, intent = surveys[name], schema.intents[name]
    wording = IntentWording(
        words=frozenset(survey.words),
        commands=frozenset(survey.openers),
        signs={slot: frozenset(signs) for slot, signs in survey.signs.items()},
        places={slot: frozenset(places) for slot, places in survey.places.items()},
        shown=tuple(islice(dict.fromkeys(survey.shown.values()), _SHOWN)),
    )
    if not intent.risky:
        return replace(
            wording,
            loose=frozenset(kind for kind, n in survey.loose.items() if n >= _USUAL * survey.lines),
            continuations=frozenset(survey.continuations),
            # Without a verb of any class, it is a question, which asks to be shown.
            verb_classes=tuple(name for name, _ in survey.verb_classes.most_common()) or ("show",),
        )
    parts = recombination_of(survey.sentences, survey.direct, intent, book)
    commands = {next(filter(book.is_content, head.split())) for head in parts.heads}
    others = (
        each[:: -1 if book.verb_is_last else 1]
        for each in survey.sentences
        if commands.isdisjoint(each)
    )
    commands |= {word for each in others for word in islice(filter(book.is_content, each), 1)}
    family = [
        each
        for key, each in surveys.items()
        if slot_family(schema, key) == slot_family(schema, name)
    ]
    openers = {
        word for key, each in surveys.items() if schema.intents[key].risky for word in each.openers
    }
    return replace(
        wording,
        commands=frozenset(commands),
        continuations=frozenset(
            survey.continuations.union(*(each.words - openers for each in family))
        ),
        leads=dict(_usual_leads(schema, name, family)),
        recombination=parts,
    )


def _usual_leads(
    schema: Schema, intent: str, family: Sequence[_Survey]
) -> Iterator[tuple[str, frozenset[str]]]:
    """For decoding: where slots share a type, the words that always announce one of them."""
    slots = schema.intents[intent].slots
    types = Counter(slot.type for slot in slots.values())
    leads = {name: [words for each in family for words in each.announcers[name]] for name in slots}
    uses = Counter(word for own in leads.values() for words in own for word in words)
    for name in sorted(slots.keys() - schema.intents[intent].required):
        counts = Counter(word for words in leads[name] for word in words)
        special = frozenset(word for word, count in counts.items() if count > 0.7 * uses[word])
        announced = sum(not special.isdisjoint(words) for words in leads[name])
        if types[slots[name].type] > 1 and announced > 0.9 * len(leads[name]):
            yield name, special


def _odd_values(
    domain: Domain, types: Mapping[str, ValueType], book: Phrasebook
) -> Iterator[tuple[str, str, str]]:
    """The intents and slots that examples give an unusual amount or a function word, and which."""
    for line in domain.examples:
        for span in line.slots:
            typed, kind = (
                line.text[span.start : span.end],
                domain.schema.type_of(line.intent, span.name),
            )
            if isinstance(domain.schema.types[kind], ListSpec):
                odd = typed.lower() if typed.lower() in book.function_words else None
            else:
                now = line.now or _LONG_AGO
                odd = oddity(typed, types[kind].resolve(typed, now).value, now)
            if odd:
                yield str(line.intent), span.name, odd


def _examples(domain: Domain) -> dict[str, tuple[str | None, tuple[WordSpan, ...]]]:
    """Each line's labels, unless the same words are labelled in two ways."""
    labels = defaultdict(set)
    for line in domain.examples:
        sentence = Sentence(line.text)
        labels[example_key(sentence.words)].add((line.intent, tuple(word_spans(line, sentence))))
    return {key: own.pop() for key, own in labels.items() if len(own) == 1}


def _texts(domain: Domain) -> dict[str, frozenset[str]]:
    keys = defaultdict(set)
    for line in domain.examples:
        for span in line.slots:
            if domain.schema.spec_of(line.intent, span.name) == BUILT_IN["text"]:
                words = words_of(line.text[span.start : span.end])
                keys[domain.schema.type_of(line.intent, span.name)].add(example_key(words))
    return {kind: frozenset(own) for kind, own in keys.items()}


def _value_words(schema: Schema, types: Mapping[str, ValueType]) -> Iterator[str]:
    """Words within values that spelling may be repaired to. Lists repair one-word names."""
    for name, spec in schema.types.items():
        if is_closed_list(spec) or isinstance(spec, PlainSpec):
            for sample in islice(types[name].samples(Random(0)), 1000):
                if " " in sample or not isinstance(spec, ListSpec):
                    yield from (word for word in words_of(sample) if len(word) > 4)
