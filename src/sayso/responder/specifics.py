"""Names and numbers, which no likeness makes up for.

"When was Acme founded?" and "When was Acme Europe founded?" are near by any measure, and have
different answers.
"""

from collections.abc import Container, Iterable, Sequence
from typing import NamedTuple

from sayso.responder.questions import Question, Terms


class Mentions(NamedTuple):
    """What a stored answer mentions, which a question may repeat: "do you take Visa"."""

    words: frozenset[str]
    numbers: tuple[str, ...]


def contradicts(asked: Question, stored: Terms, answer: Mentions, plural: str) -> bool:
    """Whether `asked` has a name or number that the pair lacks, or one in place of the pair's."""
    terms = asked.terms
    if any(number not in (stored.numbers or answer.numbers) for number in terms.numbers):
        return True
    new = _lacking(asked.maybe_names, stored.words, plural)
    if new and _lacking(stored.names, terms.words, plural):
        return True
    return any(name in terms.names for name in _lacking(new, answer.words, plural))


def omits(asked: Terms, stored: Sequence[Terms], plural: str) -> bool:
    """Whether `asked` leaves out a number that all of `stored` have, or some of their names.

    It may leave out all the names: "i forgot my password" for "How do I reset my Acme password?".
    """
    if {*stored[0].numbers}.intersection(*(each.numbers for each in stored)) - {*asked.numbers}:
        return True
    names = {*stored[0].names}.intersection(*(each.words for each in stored))
    return 0 < len(_lacking(names, asked.words, plural)) < len(names)


def _lacking(names: Iterable[str], words: Container[str], plural: str) -> list[str]:
    return [
        name
        for name in names
        if not (name in words or name + plural in words or name.removesuffix(plural) in words)
    ]
