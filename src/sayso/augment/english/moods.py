"""The moods of an author's own examples, which no made-up non-command may contradict."""

import re
from collections import Counter, defaultdict
from collections.abc import Iterable
from functools import cache

from sayso.augment.english.lexicon import verbs
from sayso.text.examples import Segment

# How to tell that an author's own example is in a mood, which makes that mood a command.
_MOODS = {
    "negation": r"^(please )?(i )?(don'?t|do not|never|no need)\b|"
    r"^((can|could|would) you (please )?|let'?s |i'?d rather )not\b",
    "advice": r"\b(should (i|we)|do i need|do you (think|recommend)|is it (worth|wise|safe|"
    "a good))",
    "report": r"^(i|we|my \w+|someone|he|she|they) ((just|already) )?(\w+(?<!e)ed|was|were|had|got|"
    r"lost|made|sent|took|didn'?t|did not|haven'?t|hasn'?t|have not|has not|forgot)\b",
    "musing": r"^(i (might|may|think|love|hate|wish|feel)|maybe|what if|what happens)\b",
    "explain": r"^(how (do|does|can)|why|explain|define|who (is|was|invented))\b|\bmean(ing)?\b",
    "forecast": r"^(when |where |what )?will (?!you)|\bgoing to (be|rain|snow)\b|\bforecast",
}
MOODS = tuple(_MOODS)
STATEMENT = "statement"
_PATTERNS = {mood: re.compile(pattern) for mood, pattern in _MOODS.items()}
_ABOUT_A_THING = re.compile(
    r"((my|our|the|this|that)( \w+){1,3}?|x) "
    r"(is|are|was|were|has|keeps|seems|(is|are|was|has|does|did|wo)n'?t)\b"
)
_ABOUT_ONESELF = re.compile(
    r"(it'?s|it is|i'?m|i am|there'?s|there is|i can'?t|i cannot|i (don'?t|do not)|"
    r"(i|we) (\w+(?<!e)ed|lost|forgot|haven'?t|didn'?t))\b"
)
_LIGHT = re.compile(
    r"(a|an|the|my|our|your|me|i|we|you|it|this|that|any|some|to|of|for|on|in|at|with|about|and|"
    r"is|are|was|be|do|does|did|have|has|can|could|would|will|should|don|dont|not|no|never|"
    r"please|just|want|need|like|get|let|go|make|know|think|what|how|why|when|if|anymore|.|ll|ve)"
)


def sketch(segments: Iterable[Segment]) -> str:
    """The sentence in lower case, with an x for each slot."""
    return "".join("x" if p.slot else p.text for p in segments).lower().replace("\u2019", "'")


def moods_of(text: str) -> set[str]:
    plain = text.lower().replace("\u2019", "'")
    return {mood for mood, pattern in _PATTERNS.items() if pattern.search(plain)}


def is_statement(plain: str) -> bool:
    return bool(_ABOUT_A_THING.match(plain) or _ABOUT_ONESELF.match(plain))


def content_words(segments: Iterable[Segment]) -> set[str]:
    """The words outside slots that carry a meaning, with verbs in their base form."""
    words = (_bases().get(word, word) for word in re.findall(r"[a-z]+", sketch(segments)))
    return {word for word in words if not _LIGHT.fullmatch(word)}


@cache
def _bases() -> dict[str, str]:
    return {form: forms.base for forms in verbs().values() for form in forms}


class OwnMoods:
    """Which intents are asked for in which moods, and with which words."""

    def __init__(self, commands: Iterable[tuple[str, list[Segment]]]) -> None:
        self._intents: dict[str, set[str]] = defaultdict(set)  # by mood
        self._lines: dict[tuple[str, str], set[frozenset[str]]] = defaultdict(set)  # by mood, word
        self._describing: set[str] = set()
        everyone = set()
        for intent, segments in commands:
            everyone.add(intent)
            plain = sketch(segments)
            if _ABOUT_A_THING.match(plain):
                self._describing.add(intent)
            for mood in _forms_of(plain):
                self._intents[mood].add(intent)
                words = frozenset(_topic(segments))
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
            line for word in _topic(segments) for line in self._lines.get((mood, word), ())
        )
        return any(2 * count > len(line) for line, count in shared.items())

    def contradicts(self, text: str) -> bool:
        """Whether calling the text no command would go against an example."""
        segments = [Segment(text)]
        return any(self.claims(mood, segments) for mood in _forms_of(sketch(segments)))


def _forms_of(plain: str) -> set[str]:
    return moods_of(plain) | ({STATEMENT} if is_statement(plain) else set())


def _topic(segments: list[Segment]) -> set[str]:
    return content_words(segments) | {f"{{{segment.slot}}}" for segment in segments if segment.slot}
