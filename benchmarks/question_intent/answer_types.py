"""Whether an answer is of the type that its question asks for.

The check goes by fixed rules and by the reference answers. No classifier has a say in it.
"""

import re
from collections import Counter, defaultdict
from collections.abc import Iterable

from sayso.text.words import Sentence

TYPES = ("date", "number", "person", "place")
_WHICH = r"(?:(?:in|on|at|from) )?(?:what|which)"
_OPENINGS = {
    "date": rf"when|{_WHICH} (?:year|date|day|month|century)",
    "number": r"how (?:many|much|long|far|tall|high|old|big|deep|wide|fast|hot|cold|large)",
    "person": r"who",
    "place": rf"where|{_WHICH} (?:city|country|state|continent|county|town)",
}
_DATE = re.compile(
    r"\b(?:1\d{3}|20\d\d|century|bc|january|february|march|april|may|june|july|august|september"
    r"|october|november|december|(?:mon|tues|wednes|thurs|fri|satur|sun)day)\b"
)
_NUMBER = re.compile(
    r"\d|\b(?:one|two|three|four|five|six|seven|eight|nine|ten|eleven|twelve|twenty|thirty|forty"
    r"|fifty|hundred|thousand|million|billion)\b"
)
_NO_NAMES = frozenset(["the", "of", "a", "an", "and", "in", "de", "s"])


def asked_type(question: str) -> str | None:
    """None where the opening words do not tell. Such a question is not scored."""
    text = " ".join(Sentence(question).words)
    return next(
        (name for name, words in _OPENINGS.items() if re.match(rf"(?:{words})\b", text)), None
    )


class TypeCheck:
    def __init__(self, pairs: Iterable[tuple[str, str]]) -> None:
        """A word names a person or a place as often as it answers a question for one."""
        self._votes: dict[str, Counter[str]] = defaultdict(Counter)
        for question, answer in pairs:
            if (asked := asked_type(question)) in ("person", "place"):
                for word in _name_words(answer):
                    self._votes[word][asked] += 1

    def type_of(self, answer: str) -> str | None:
        """A date, else a number, else what more than half of its words name."""
        text = " ".join(Sentence(answer).words)
        if _DATE.search(text):
            return "date"
        if _NUMBER.search(text):
            return "number"
        votes = [self._votes[word] for word in _name_words(answer)]
        for name, other in (("person", "place"), ("place", "person")):
            if 2 * sum(vote[name] > vote[other] for vote in votes) > len(votes):
                return name
        return None


def _name_words(answer: str) -> list[str]:
    return [word for word in Sentence(answer).words if word.isalpha() and word not in _NO_NAMES]
