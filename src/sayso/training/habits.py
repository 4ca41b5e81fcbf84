"""Learning how a domain's own examples are worded."""

from collections import Counter, defaultdict
from collections.abc import Iterator, Mapping
from random import Random

from sayso.augment.english import corpus
from sayso.augment.english.frames import request_words
from sayso.augment.english.synonyms import close_synonyms
from sayso.augment.filling import Filler
from sayso.augment.stream import COMMAND
from sayso.domain.domain import Domain
from sayso.domain.schema import Intent
from sayso.runtime.cues import Cues, cues_for
from sayso.runtime.doubts import covered_words
from sayso.runtime.habits import Habits, IntentHabits, clause_heads
from sayso.runtime.reading import Reader
from sayso.text.examples import Example, join_pieces, split_pieces
from sayso.text.words import Sentence
from sayso.training.lessons import word_spans
from sayso.values.base import ValueType
from sayso.values.currencies import is_currency

_COMMON = 3  # uses in the bundled corpus that make a word an ordinary one
_USUAL = 0.04  # the share of an intent's lines that makes something its habit


def own_commands(domain: Domain, types: Mapping[str, ValueType], samples: int) -> Iterator[Example]:
    """The author's commands as written, and `samples` plain sentences from each template."""
    rng = Random(0)
    commands = [example for example in domain.examples if example.intent]
    yield from (Example(e.text, e.intent, e.slots, COMMAND, e.origin) for e in commands)
    filler = Filler(domain.schema, types, commands, [], rng)
    for template in domain.templates * samples:
        text, spans = join_pieces(filler.filled(template.intent, template.sample(rng), 0, 0))
        yield Example(text, template.intent, spans, COMMAND, template.origin)


def learn_habits(domain: Domain, reader: Reader) -> Habits:
    schema, cues = domain.schema, cues_for(domain.schema.base_language)
    tallies: dict[str, _Tally] = defaultdict(_Tally)
    for example in own_commands(domain, reader.types, samples=40):
        tallies[example.intent or ""].add(example, reader, cues, schema.is_english)

    own_words = {word for tally in tallies.values() for word in tally.words}
    synonyms = {word for tally in tallies.values() for word in tally.synonyms}
    openers = {word for tally in tallies.values() for word in tally.openers}
    ordinary = own_words | cues.fillers
    polite: set[str] = set()
    if schema.is_english:
        counts = Counter(word for line in corpus.sentences() for word in Sentence(line.text).words)
        ordinary |= {word for word, count in counts.items() if count >= _COMMON}
        openers |= corpus.verbs().keys()
        polite = request_words()
    return Habits(
        intents={
            name: tallies[name].habits(intent, polite, cues)
            for name, intent in schema.intents.items()
        },
        vocabulary=frozenset(
            filter(str.isalpha, own_words | synonyms | polite | cues.kinds.keys())
        ),
        ordinary=frozenset(filter(str.isalpha, ordinary)),
        openers=frozenset(openers),
        priced=frozenset(slot for tally in tallies.values() for slot in tally.priced),
    )


class _Tally:
    """What one intent's examples say outside their slots."""

    def __init__(self) -> None:
        self.lines = 0
        self.words: set[str] = set()
        self.synonyms: set[str] = set()
        self.openers: set[str] = set()
        self.continuations: set[str] = set()
        self.priced: set[str] = set()
        self.loose: Counter[str] = Counter()

    def add(self, example: Example, reader: Reader, cues: Cues, is_english: bool) -> None:
        reading = reader.read(example.text)
        words, spans = reading.sentence.words, word_spans(example, reading.sentence)
        used = covered_words(spans)
        plain = {index: word for index, word in enumerate(words) if index not in used}
        self.lines += 1
        self.words.update(plain.values())
        if is_english:
            for phrase in set(close_synonyms(split_pieces(example))):
                self.synonyms.update(phrase.replace("'", " ").split())
        heads = [words[head] for _, head in clause_heads(words, used, cues)]
        self.openers.update(heads[:1])
        self.continuations.update(heads[1:])

        loose = {cues.kinds[word] for word in plain.values() if word in cues.kinds}
        loose |= {
            kind
            for kind, start, stop in reading.candidates
            if used.isdisjoint(range(start, stop))
            and (stop - start > 1 or not words[start].isalpha())
        }
        for index in (index for index, word in plain.items() if is_currency(word)):
            after = [span.slot for span in spans if span.start == index + 1]
            before = [span.slot for span in spans if span.stop == index]
            beside = (before or after) if words[index].isalpha() else (after or before)
            self.priced.update(beside)
            loose |= set() if beside else {"currency"}
        self.loose.update(loose)

    def habits(self, intent: Intent, polite: set[str], cues: Cues) -> IntentHabits:
        words = self.words & cues.kinds.keys()
        loose = {kind for kind, count in self.loose.items() if count >= _USUAL * self.lines}
        if intent.risky:  # it leaves nothing loose, and only its own examples excuse a cue word
            words = self.words | ((self.synonyms | polite) - cues.kinds.keys())
            loose = set()
        return IntentHabits(frozenset(words), frozenset(loose), frozenset(self.continuations))
