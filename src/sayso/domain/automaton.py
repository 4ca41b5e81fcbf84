"""Every sentence of some templates, as one automaton over words and slots."""

from collections.abc import Callable, Iterator, Mapping, Sequence

from msgspec import Struct

SlotEdge = tuple[str, str, int]  # the slot, its type, and the next state


class State(Struct, frozen=True, array_like=True, omit_defaults=True):
    words: dict[str, int] = {}
    slots: tuple[SlotEdge, ...] = ()
    intents: tuple[str, ...] = ()  # those that have a sentence that ends here


Automaton = Sequence[State]  # it has no cycle, and begins at its last state


def intents_of(
    automaton: Automaton, symbols: Sequence[str], types: Mapping[str, str]
) -> tuple[str, ...]:
    """Whose sentence the symbols are. `types` has the type of each symbol that is a "{slot}"."""
    if not automaton:
        return ()
    state = automaton[-1]
    for symbol in symbols:
        if symbol in types:
            following = None
            for slot, kind, to in state.slots:
                if slot == symbol[1:-1] and kind == types[symbol]:
                    following = to
                    break
        else:
            following = state.words.get(symbol)
        if following is None:
            return ()
        state = automaton[following]
    return state.intents


def shortest_sentences(
    automaton: Automaton, allows: Callable[[str], bool] = bool
) -> Iterator[tuple[tuple[str, ...], list[str]]]:
    """For each state where sentences end: their intents, and the shortest of allowed symbols."""
    queue: list[tuple[int, list[str]]] = [(len(automaton) - 1, [])] if automaton else []
    seen = set()
    for number, path in queue:
        state = automaton[number]
        if state.intents:
            yield state.intents, path
        for symbol, to in [*state.words.items(), *((f"{{{s}}}", to) for s, _, to in state.slots)]:
            if to not in seen and allows(symbol):
                seen.add(to)
                queue.append((to, [*path, symbol]))
