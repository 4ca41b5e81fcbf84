"""Walking the automaton of own wording over a text's words and candidates."""

from collections.abc import Callable, Iterator, Sequence
from typing import NamedTuple

from sayso.decision.proof import cuts
from sayso.domain.automaton import Automaton, State
from sayso.domain.phrasebook import Phrasebook
from sayso.text.document import WordSpan

_MOST_STEPS_A_WORD = 16


class Walk(NamedTuple):
    """One way through the automaton, as far as it has come."""

    state: int
    at: int  # the next word
    spans: tuple[WordSpan, ...]
    said: int  # how many of the wording's own words it has passed


def walks(
    automaton: Automaton,
    words: list[str],
    book: Phrasebook,
    stops_of: Callable[[str, int], Sequence[int]],
) -> tuple[list[Walk], set[int]]:
    """Every step of every walk, and the words at which a command may end.

    `stops_of` tells where the values of a type that begin at a word stop.
    """
    kept = [index for index, word in enumerate(words) if word not in book.skipped]
    starts, stops = cuts([words[index] for index in kept], book, may_ask=True)
    ends = {kept[stop] if stop < len(kept) else len(words) for stop in stops}
    # After a courtesy, a bare value is no command: "hello" may be its first word.
    steps = [
        Walk(len(automaton) - 1, kept[at - 1] + 1 if at else 0, (), -bool(at)) for at in starts
    ]
    for number, index, spans, said in steps:
        if len(steps) > _MOST_STEPS_A_WORD * (len(words) + 4):
            return [], ends  # too many to tell apart
        if index == len(words):
            continue
        state, word = automaton[number], words[index]
        if word in book.skipped:
            steps.append(Walk(number, index + 1, spans, said))
        elif word in state.words:
            steps.append(Walk(state.words[word], index + 1, spans, max(said, 0) + 1))
        for slot, kind, to in state.slots:
            for stop in stops_of(kind, index):
                steps.append(Walk(to, stop, (*spans, WordSpan(slot, index, stop)), said))
    return steps, ends


def last_slots(automaton: Automaton, state: State) -> Iterator[tuple[str, str]]:
    """Each intent and slot that would end a sentence from here, alone or after one word."""
    for before in (state, *(automaton[to] for to in state.words.values())):
        for slot, _, to in before.slots:
            yield from ((intent, slot) for intent in automaton[to].intents)
