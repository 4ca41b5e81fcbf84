"""How a domain's own examples are worded. What departs from it is asked about, not dropped."""

from collections.abc import Container, Iterator, Sequence

from msgspec import Struct

from sayso.runtime.cues import Cues
from sayso.runtime.decoding import WordSpan

_RANGE_MARKS = ("-", "–", "~", "to")


class IntentHabits(Struct, frozen=True, omit_defaults=True):
    words: frozenset[str] = frozenset()  # all that it says outside slots; kept if it is risky
    loose: frozenset[str] = frozenset()  # the cue kinds and types that it leaves outside slots
    continuations: frozenset[str] = frozenset()  # words that head its later clauses
    # The rest is kept only for a risky intent.
    heralds: dict[str, str] = {}  # word -> the slot that it always brings in
    leads: dict[str, frozenset[str]] = {}  # slot -> words, one of which always announces it
    phrases: frozenset[str] = (
        frozenset()
    )  # its uses of cue words and range features; see `phrase_at`
    telling: frozenset[str] = frozenset()  # words that set it apart from intents with its slots


class Habits(Struct, frozen=True):
    intents: dict[str, IntentHabits]
    vocabulary: frozenset[str]  # the words that spelling is repaired to
    ordinary: frozenset[str]  # words that may be meant plainly even if a list holds them
    harmless: frozenset[str]  # everyday words that change no command
    openers: frozenset[str]  # words that head a command
    priced: frozenset[str]  # slots that are written with a currency
    currencies: frozenset[str] = frozenset()  # those that they are written with


def announcers(
    words: Sequence[str], spans: Sequence[WordSpan], cues: Cues
) -> Iterator[tuple[WordSpan, set[str]]]:
    """Each span with the telling words since the one before. The last may be followed by one."""
    previous = 0
    for span in spans:
        found = _telling(words[previous : span.start], cues)
        if not found and span is spans[-1]:
            found = _telling(words[span.stop : span.stop + 1], cues)
        yield span, found
        previous = span.stop


def _telling(words: Sequence[str], cues: Cues) -> set[str]:
    return set(filter(str.isalpha, words)) - cues.fillers - cues.joins


def phrase_at(words: Sequence[str], index: int, values: Container[int], cues: Cues) -> str | None:
    """A cue word with what follows it ("or better"), or a range mark between numbers ("# to #")."""
    word = words[index]
    if word in _RANGE_MARKS and index - 1 in values and index + 1 in values:
        are_numbers = words[index - 1][0].isdigit() and words[index + 1][0].isdigit()
        return f"# {word} #" if are_numbers else None
    if word in cues.kinds:
        after = index + (3 if list(words[index + 1 : index + 3]) == ["'", "t"] else 1)
        return f"{word} {words[after] if after < len(words) and after not in values else '#'}"
    return None


def clause_heads(
    words: Sequence[str], values: Container[int], cues: Cues
) -> Iterator[tuple[int, int]]:
    """Each clause's first word and its head: the first that is neither a value nor a filler."""
    start, seeking = 0, True
    for index, word in enumerate(words):
        if index in values:
            continue
        if word in cues.joins:
            start, seeking = index + 1, True
        elif seeking and word not in cues.fillers and word.isalpha():
            yield start, index
            seeking = False
