"""The moods of an author's own examples, which no made-up non-command may contradict."""

from collections import Counter, defaultdict
from collections.abc import Iterable

from sayso.augment.lexicon import Lexicon
from sayso.augment.segments import plain_words, sketch
from sayso.text.examples import Segment

STATEMENT = "statement"


def moods_of(plain: str, lexicon: Lexicon) -> set[str]:
    return {mood for mood, pattern in lexicon.moods.items() if pattern.search(plain)}


def is_statement(plain: str, lexicon: Lexicon) -> bool:
    return bool(lexicon["about_a_thing"].match(plain) or lexicon["about_oneself"].match(plain))


def content_words(segments: Iterable[Segment], lexicon: Lexicon) -> set[str]:
    """The words outside slots that carry a meaning, with verbs in their base form."""
    words = (lexicon.bases.get(word, word) for word in plain_words(segments))
    return {word for word in words if not lexicon["light_word"].fullmatch(word)}


class OwnMoods:
    """Which intents are asked for in which moods, and with which words."""

    def __init__(self, commands: Iterable[tuple[str, list[Segment]]], lexicon: Lexicon) -> None:
        self._lexicon = lexicon
        self._intents: dict[str, set[str]] = defaultdict(set)  # by mood
        self._lines: dict[tuple[str, str], set[frozenset[str]]] = defaultdict(set)  # by mood, word
        self._describing: set[str] = set()
        everyone = set()
        for intent, segments in commands:
            everyone.add(intent)
            plain = sketch(segments)
            if lexicon["about_a_thing"].match(plain):
                self._describing.add(intent)
            for mood in self._forms_of(plain):
                self._intents[mood].add(intent)
                words = frozenset(self._topic(segments))
                for word in words:
                    self._lines[mood, word].add(words)
        self._few = max(1, len(everyone) // 4)

    def has(self, mood: str, intent: str | None = None) -> bool:
        """Whether that intent, or else any, has an example in the mood."""
        intents = self._intents.get(mood, set())
        return intent in intents if intent else bool(intents)

    def is_exception(self, mood: str) -> bool:
        """Whether a few intents have the mood. If many do, it is just how the domain talks."""
        return 0 < len(self._intents.get(mood, ())) <= self._few

    def describes(self, intent: str) -> bool:
        """Whether saying how a thing is can ask for the intent: "the printer is broken"."""
        return intent in self._describing

    def claims(self, mood: str, segments: list[Segment]) -> bool:
        """Whether an example in the mood says much the same as `segments` would in that mood."""
        if not self.has(mood):
            return False
        shared = Counter(
            line for word in self._topic(segments) for line in self._lines.get((mood, word), ())
        )
        return any(2 * count > len(line) for line, count in shared.items())

    def contradicts(self, text: str) -> bool:
        """Whether calling the text no command would go against an example."""
        segments = [Segment(text)]
        return any(self.claims(mood, segments) for mood in self._forms_of(sketch(segments)))

    def _forms_of(self, plain: str) -> set[str]:
        statement = {STATEMENT} if is_statement(plain, self._lexicon) else set()
        return moods_of(plain, self._lexicon) | statement

    def _topic(self, segments: list[Segment]) -> set[str]:
        slots = {f"{{{segment.slot}}}" for segment in segments if segment.slot}
        return content_words(segments, self._lexicon) | slots
