"""An author's own wording, as training records it for the checks."""

from hashlib import blake2b

from msgspec import Struct

from sayso.domain.automaton import State
from sayso.text.document import WordSpan

DEFINITE, INDEFINITE = "(the)", "(a)"  # among a slot's signs: the article before it
HOME_CURRENCY = "¤"  # among a slot's signs: any word for it


class Recombination(Struct, frozen=True):
    """The parts of a risky intent's sentences that may be put together anew. Slots are "{name}"."""

    heads: dict[str, frozenset[str]]  # the words up to a slot -> optional slots that they need
    links: frozenset[str]  # "{slot} words {next}", or "{slot} words" at the end
    leads: frozenset[str]  # "words {slot}", which may follow any slot
    units: frozenset[str]  # "{slot} word", which any lead may follow
    fewest_slots: int = 0  # in a complete sentence: all may need one of their optional slots


class IntentWording(Struct, frozen=True, omit_defaults=True):
    words: frozenset[str] = frozenset()  # all that it says outside slots
    loose: frozenset[str] = frozenset()  # the cue kinds and types that it leaves outside slots
    commands: frozenset[str] = frozenset()  # its command words
    continuations: frozenset[str] = frozenset()  # words that head its later clauses
    verb_classes: tuple[str, ...] = ()  # commonest first
    # By slot: signs and currencies beside it; an `oddity` or a function word as its value.
    signs: dict[str, frozenset[str]] = {}
    places: dict[str, frozenset[str]] = {}  # by slot, unless it is free text: "word _" and "_ word"
    leads: dict[str, frozenset[str]] = {}  # by slot: words, one of which always announces it
    recombination: Recombination | None = None  # None: it is not risky, or is from format 1
    shown: tuple[str, ...] = ()  # a few commands, for help


class Wording(Struct, frozen=True):
    intents: dict[str, IntentWording]
    vocabulary: frozenset[str]  # the words that spelling is repaired to
    ordinary: frozenset[str]  # words that may be meant plainly even if a list holds them
    openers: frozenset[str]  # words that head a command
    automaton: tuple[State, ...] = ()  # of the templates, and of risky intents' examples
    examples: dict[str, tuple[str | None, tuple[WordSpan, ...]]] = {}  # by `example_key`
    # By type: words that could be part of a value, but that own wording keeps outside its slots.
    separators: dict[str, frozenset[str]] = {}
    texts: dict[str, frozenset[str]] = {}  # by free-text type: the keys of its examples' values


def example_key(words: list[str]) -> str:
    """A digest, so that a shipped model does not spell out the lines that it was trained on."""
    return blake2b(" ".join(words).rstrip(" .!。").encode(), digest_size=8).hexdigest()
