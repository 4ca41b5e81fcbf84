"""What is unsafe in a domain's wording, since own wording runs without a question."""

from collections.abc import Iterator
from itertools import combinations

from sayso.domain.automaton import State, shortest_sentences
from sayso.domain.determinise import determinise
from sayso.domain.domain import Domain
from sayso.domain.phrasebook import phrasebook_for
from sayso.domain.templates import Template
from sayso.errors import Location
from sayso.text.examples import Example
from sayso.text.words import words_of

Problem = tuple[str, Location | None]


def wording_problems(domain: Domain) -> Iterator[Problem]:
    schema, book = domain.schema, phrasebook_for(domain.schema.language)
    lines: list[Template | Example] = [each for each in domain.templates if not each.is_made_up]
    # Examples that have the same words are reported as a contradiction already.
    distinct = {" ".join(words_of(each.text)).rstrip(" .!?"): each for each in domain.examples}
    lines += [each for each in distinct.values() if each.intent]

    def compiled(some: list[Template | Example]) -> tuple[State, ...]:
        """Slots are known by their type alone: a text does not say which slot a value is for."""
        return determinise(
            some, lambda intent, slot: (schema.type_of(intent, slot), ""), book.skipped
        )

    origins = {line.intent: line.origin for line in reversed(lines)}
    shared: dict[tuple[str, str], str] = {}
    for intents, words in shortest_sentences(compiled(lines)):
        for pair in combinations(intents, 2):
            shared.setdefault(pair, _shown(words))
    for (one, other), sentence in shared.items():
        yield (
            f"'{sentence}' is wording of both '{one}' and '{other}'. Keep it in one.",
            origins[other],
        )

    for line in lines:
        if schema.intents[str(line.intent)].risky:
            bare = shortest_sentences(compiled([line]), lambda word: not book.is_content(word))
            if found := next(bare, None):
                message = f"'{_shown(found[1])}' has no command word, yet asks for '{line.intent}'"
                yield (
                    f"{message}, which is risky. Give it a verb that cannot be left out.",
                    line.origin,
                )


def _shown(words: list[str]) -> str:
    return " ".join(words).replace(" ' ", "'")
