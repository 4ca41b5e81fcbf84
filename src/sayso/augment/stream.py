"""An endless, seeded stream of training examples from a domain's few."""

import string
from collections import Counter, defaultdict
from collections.abc import Iterator, Mapping, Sequence
from functools import partial
from random import Random
from statistics import median

from msgspec import Struct

from sayso.augment import noise
from sayso.augment.filling import Filler, NearWords
from sayso.augment.frames import Frames, frames_of
from sayso.augment.lexicon import Lexicon, lexicon_of
from sayso.augment.moods import OwnMoods, content_words
from sayso.augment.neutral import NEUTRAL, OTHER_REQUEST, neutral_sentences
from sayso.augment.recombine import Recombiner, with_verb_moved
from sayso.augment.segments import plain_words
from sayso.augment.synonyms import Signals, reworded, unrelated_verbs
from sayso.domain.domain import Domain
from sayso.domain.phrasebook import phrasebook_for
from sayso.domain.templates import Template
from sayso.text.examples import Example, Segment, join_segments, split_segments
from sayso.values.base import ValueType, evenly

Source = Example | Template
COMMAND, OUT_OF_SCOPE, NEAR_MISS = "command", "out of scope", "near miss"
LINES_A_TEMPLATE = 3  # a template weighs as much as this many labelled lines
_MOOD_WEIGHTS = {
    "negation": 3, "advice": 3, "report": 3.5, "musing": 1.5, "explain": 1, "forecast": 1,
}  # fmt: skip
_CONTRAST = 2  # how much more often other intents refuse a mood that asks for a few


class Augmentation(Struct, frozen=True):
    """How much of each kind of augmentation: 1 is the usual amount and 0 none."""

    swaps: float = 1.0  # other slot values, and halves of two commands joined
    wording: float = 1.0  # synonyms, polite frames and chatter
    noise: float = 1.0  # typos, SMS spellings, dropped and inserted words
    no_class: float = 1.0  # neutral sentences, gibberish and near misses


class Augmenter:
    def __init__(
        self,
        domain: Domain,
        types: Mapping[str, ValueType],
        seed: int,
        amounts: Augmentation | None = None,
        neutral: Sequence[Example] | None = None,
        part: Domain | None = None,
        near_words: NearWords | None = None,
    ) -> None:
        """`neutral` replaces the bundled sentences of no class.

        With `part`, only its lines and templates are used, in the way that suits all of `domain`.
        """
        part = part or domain
        self._rng = rng = Random(seed)
        self._amounts = amounts or Augmentation()
        self._schema = schema = domain.schema
        self._lexicon = lexicon = lexicon_of(schema.language)
        self._frames, settings = frames_of(lexicon), lexicon.settings
        whole, self._sources = _by_intent(domain), _by_intent(part)
        # The fewer lines the usual line's intent has, the more is made up.
        usual = median(len(own) for own in whole.values() for _ in own)
        self._strength = min(1.0, (30 / usual) ** 0.5)
        self._commands = evenly(_balanced(self._sources), rng)

        lines = [(name, self._segments(source)) for name, own in whole.items() for source in own]
        self._moods = moods = OwnMoods(lines, lexicon)
        self._mood_weights = [
            _MOOD_WEIGHTS[mood] * (_CONTRAST if moods.is_exception(mood) else 1)
            for mood in lexicon.moods
        ]
        uses: dict[str, Counter[str]] = defaultdict(Counter)  # word -> intent -> lines
        for intent, segments in lines:
            for word in dict.fromkeys(plain_words(segments)):
                uses[word][intent] += 1
        self._signals = Signals(
            uses,
            {intent: len(own) for intent, own in whole.items()},
            lexicon.language.table("commands").get("plural_ending", ""),
        )
        self._unrelated_verbs = unrelated_verbs(uses, lexicon)
        letters = sorted({letter for word in uses for letter in word})
        self._alphabet = settings.get("alphabet") or "".join(letters) or string.ascii_lowercase

        if neutral is None:
            neutral = neutral_sentences(schema.language)
        self._neutral = evenly([line for line in neutral if not moods.has(line.kind or "")], rng)
        self._neutral_share = settings.get("neutral_share", 0.08)
        out_of_scope = [example for example in part.examples if not example.intent]
        self._out_of_scope = evenly(out_of_scope, rng)
        self._out_of_scope_share = min(
            0.2, 0.6 * len(out_of_scope) / sum(map(len, self._sources.values()))
        )
        self._spare_words = _spare_words(uses, self._frames, lexicon)
        commands = {name: list(map(self._segments, own)) for name, own in self._sources.items()}
        self._recombiner = Recombiner(schema, commands, rng)
        self._filler = Filler(schema, types, part.examples, self._spare_words, rng, near_words)

    def __iter__(self) -> Iterator[Example]:
        share = self._amounts.no_class * max(self._strength, 0.3)
        makers = [self._author_null, self._near_miss, self._neutral_line, self._gibberish]
        weights = [
            self._out_of_scope_share,
            0.17 * share,
            self._neutral_share * share,
            0.012 * share,
        ]
        while True:
            make = self._rng.choices([*makers, self._command], [*weights, 1 - sum(weights)])[0]
            example = make()
            if example and example.text.strip():
                yield example

    def _chance(self, usual: float, amount: float) -> bool:
        return self._rng.random() < usual * amount * self._strength

    def _segments(self, source: Source) -> list[Segment]:
        return source.sample(self._rng) if isinstance(source, Template) else split_segments(source)

    def _command(self) -> Example:
        source = next(self._commands)
        segments = self._variation(source)
        if self._chance(0.33, self._amounts.wording):
            asked = self._frames.as_request(segments, self._rng)
            if self._frames.split_verb(segments) or not self._misleads(
                source.intent or "", segments, asked
            ):
                segments = asked
        text, spans = join_segments(self._noisy(segments))
        return Example(text, source.intent, spans, COMMAND, source.origin)

    def _variation(self, source: Source, direct: bool = False) -> list[Segment]:
        """The source with other values and other words."""
        intent, amounts, rng = source.intent or "", self._amounts, self._rng
        segments = self._segments(source)
        if self._chance(0.2, amounts.swaps):
            segments = self._recombiner.spliced(intent, segments)
        for usual in (0.25, 0.1):
            if self._chance(usual, amounts.swaps):
                segments = self._recombiner.extended(intent, segments)
        swap = amounts.swaps * max(0.75 * self._strength, 0.4)
        segments = self._filler.filled(intent, segments, swap, amounts.noise)
        if self._schema.intents[intent].required and self._chance(0.2, amounts.swaps):
            segments = self._recombiner.unfinished(intent, segments)
        if self._chance(0.15, amounts.swaps):
            segments = self._filler.with_another_value(intent, segments)
        if not direct and self._chance(0.1, amounts.noise):
            segments = with_verb_moved(segments, rng)
        if not direct and self._chance(0.15, amounts.wording):
            asked = self._frames.as_indirect_request(segments, rng)
            if not self._misleads(intent, segments, asked):
                segments = asked
        if self._chance(0.7, amounts.wording):
            segments = reworded(
                segments, self._lexicon, partial(self._signals.points_elsewhere, intent), rng
            )
        return segments

    def _misleads(self, intent: str, segments: list[Segment], framed: list[Segment]) -> bool:
        """Whether a frame brings in another intent's word, as "remind me what" may."""
        if framed is segments:
            return False
        added = content_words(framed, self._lexicon) - content_words(segments, self._lexicon)
        return any(self._signals.points_elsewhere(intent, word) for word in added)

    def _noisy(self, segments: list[Segment]) -> list[Segment]:
        """Commands and non-commands get the same noise and chatter, so neither tells them apart."""
        amount, rng = self._amounts.noise, self._rng
        if self._chance(0.12, self._amounts.wording):
            segments = self._frames.with_chatter(segments, rng)
        if self._chance(0.12, amount):
            segments = noise.with_dropped_words(segments, self._lexicon, rng)
        if self._chance(0.04, amount):
            segments = noise.with_sms_spelling(segments, self._lexicon, rng)
        if self._spare_words and self._chance(0.12, amount):
            segments = noise.with_inserted_word(segments, self._spare_words, rng)
        for change, usual in (
            (noise.with_typo, 0.08),
            (noise.with_other_spacing, 0.15),
            (noise.with_other_ending, 0.15),
            (noise.with_other_case, 0.2),
        ):
            if self._chance(usual, amount):
                segments = change(segments, rng)
        return segments

    def _no_class(
        self, segments: list[Segment], kind: str | None, source: Source | None
    ) -> Example:
        text, _ = join_segments(self._noisy(segments))
        return Example(text, None, (), kind, source.origin if source else None)

    def _near_miss(self) -> Example | None:
        """A command's words in a mood that asks for nothing, unless its intent has that mood."""
        if not self._lexicon.moods:
            return None
        rng = self._rng
        source = rng.choice(self._sources[rng.choice(list(self._sources))])
        intent, segments = source.intent or "", self._variation(source, direct=True)
        imperative = self._frames.split_verb(segments)
        if imperative and self._unrelated_verbs and rng.random() < 0.15:
            rest = imperative[1]  # an action that the domain does not offer, on something it has
            asked = [Segment(rng.choice(self._unrelated_verbs) + rest[0].text), *rest[1:]]
            return self._no_class(asked, OTHER_REQUEST, source)
        mood = rng.choices(list(self._lexicon.moods), self._mood_weights)[0]
        slots = self._schema.intents[intent].slots
        names = [p for p in segments if p.slot and self._filler.is_closed(slots[p.slot])]
        moods, framed = self._moods, None
        is_claimed = moods.has(mood) or (mood in ("report", "musing") and moods.describes(intent))
        if names and not is_claimed and rng.random() < (0.85 if mood == "forecast" else 0.2):
            framed = self._frames.as_remark(rng.choice(names), mood, rng)
        elif not (moods.has(mood, intent) or moods.claims(mood, self._segments(source))):
            framed = self._frames.as_non_request(segments, mood, rng)
        return self._no_class(framed, NEAR_MISS, source) if framed else None

    def _neutral_line(self) -> Example | None:
        line = next(self._neutral, None)
        if not line or self._moods.contradicts(line.text):
            return None
        return self._no_class([Segment(line.text)], line.kind, line)

    def _author_null(self) -> Example:
        line = next(self._out_of_scope)
        return self._no_class([Segment(line.text)], OUT_OF_SCOPE, line)

    def _gibberish(self) -> Example:
        return Example(noise.gibberish(self._alphabet, self._rng), None, kind=NEUTRAL)


def domain_size(domain: Domain) -> int:
    """In labelled lines."""
    return len(domain.examples) + LINES_A_TEMPLATE * len(domain.templates)


def _by_intent(domain: Domain) -> dict[str, list[Source]]:
    sources: dict[str, list[Source]] = defaultdict(list)
    everything: list[Source] = [*domain.examples, *domain.templates * LINES_A_TEMPLATE]
    for source in everything:
        if source.intent:
            sources[source.intent].append(source)
    return dict(sources)


def _balanced(sources: Mapping[str, list[Source]]) -> list[Source]:
    """All sources, with those of thin intents repeated."""
    usual = median(map(len, sources.values()))
    repeats = {intent: max(1, round((usual / len(own)) ** 0.5)) for intent, own in sources.items()}
    return [source for intent, own in sources.items() for source in own * repeats[intent]]


def _spare_words(taken: Mapping[str, object], frames: Frames, lexicon: Lexicon) -> list[str]:
    """Rarer words of the corpus, which mean nothing in this domain and change no command."""
    if not frames.non_request_words():  # without those, it cannot tell which words would
        return []
    lines = neutral_sentences(lexicon.language.code)
    counts = Counter(word for line in lines for word in plain_words([Segment(line.text)]))
    telling = lexicon.bases.keys() | frames.non_request_words()
    telling |= phrasebook_for(lexicon.language.code).cues.keys()
    return [
        word
        for word, count in counts.items()
        if count <= 4 and len(word) > 2 and word not in taken and word not in telling
    ]
