"""How a domain's own examples are worded. What departs from it is asked about, not dropped."""

from collections.abc import Container, Iterator, Sequence

from msgspec import Struct

from sayso.runtime.cues import Cues


class IntentHabits(Struct, frozen=True, omit_defaults=True):
    words: frozenset[str] = frozenset()  # all that it says outside slots; kept if it is risky
    loose: frozenset[str] = frozenset()  # the cue kinds and types that it leaves outside slots
    continuations: frozenset[str] = frozenset()  # words that head its later clauses
    heralds: dict[str, str] = {}  # word -> the slot that it always brings in; kept if it is risky


class Habits(Struct, frozen=True):
    intents: dict[str, IntentHabits]
    vocabulary: frozenset[str]  # the words that spelling is repaired to
    ordinary: frozenset[str]  # words that may be meant plainly even if a list holds them
    harmless: frozenset[str] = frozenset()  # everyday words that change no command
    openers: frozenset[str] = frozenset()  # words that head a command
    priced: frozenset[str] = frozenset()  # slots that are written with a currency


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
