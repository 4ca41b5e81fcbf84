"""A language's phrases that bear on decisions, in the form that a model file keeps them."""

from collections.abc import Container, Iterable, Iterator, Sequence

from msgspec import Struct

from sayso.languages import listed, load_language
from sayso.text.words import words_of

PAUSES = frozenset(",.:!…。、")
# Phrases with their labels, by first word, longest first.
Phrases = dict[str, tuple[tuple[list[str], str], ...]]


class Frame(Struct, frozen=True):
    """A way to ask in which the verb changes: "would you mind closing it"."""

    opening: Phrases
    verbs: dict[str, str]  # the form that it takes -> the imperative
    verb_is_first: bool


class Phrasebook(Struct, frozen=True):
    """docs/languages.md says what each field is for."""

    opening: Phrases  # labelled "opening" or "asking"
    closing: Phrases  # each back to front
    frames: tuple[Frame, ...]
    cues: Phrases  # labelled by kind
    verbs: Phrases  # labelled by class
    opposites: dict[str, frozenset[str]]
    follow_ups: Phrases  # labelled "follow_ups" or "amendments"
    pronouns: Phrases
    skipped: frozenset[str]  # articles, hesitations and pauses
    connectors: frozenset[str]
    money_words: frozenset[str]
    ones: frozenset[str]  # articles that may mean 1
    joins: frozenset[str]
    function_words: frozenset[str]  # with the skipped ones and the joins
    plural_ending: str
    verb_is_last: bool
    question_words: frozenset[str] = frozenset()
    possessive: tuple[str, ...] = ()

    def is_content(self, word: str) -> bool:
        return word[0].isalpha() and word not in self.function_words


def phrasebook_for(code: str, own_verbs: Container[str] = ()) -> Phrasebook:
    """Of the language's verb forms, it takes only those of `own_verbs`."""
    language = load_language(code)
    table = language.table("commands")

    def words(text: str) -> frozenset[str]:
        return frozenset(word for phrase in listed(text) for word in words_of(phrase))

    articles = words(table.get("articles", ""))
    skipped = articles | words(table.get("hesitations", "")) | PAUSES
    joins = words(table.get("joins", "")) | {*",;.&+。、"}

    def courtesies(source: dict[str, str], *labels: str, step: int = 1) -> Phrases:
        return _indexed(
            ([word for word in phrase if word not in skipped][::step], label)
            for phrase, label in _labelled({label: source.get(label, "") for label in labels})
        )

    forms = language.verb_forms() if own_verbs else {}
    opposites: dict[str, frozenset[str]] = {}
    for pair in table.get("opposites", ()):
        for one, other in (pair, pair[::-1]):
            opposites |= {
                word: opposites.get(word, frozenset()) | words(other) for word in words(one)
            }
    return Phrasebook(
        opening=courtesies(table, "opening", "asking"),
        closing=courtesies(table, "closing", step=-1),
        frames=tuple(
            Frame(
                courtesies(frame, "opening"),
                {
                    " ".join(words_of(own[frame["form"]])): v
                    for v, own in forms.items()
                    if v in own_verbs
                },
                frame["place"] == "first",
            )
            for frame in table.get("frames", ())
        ),
        cues=phrases_of(table.get("cues", {})),
        verbs=phrases_of(table.get("verbs", {})),
        opposites=opposites,
        follow_ups=phrases_of({key: table.get(key, "") for key in ("follow_ups", "amendments")}),
        pronouns=phrases_of({"": table.get("pronouns", "")}),
        skipped=skipped,
        connectors=words(table.get("connectors", "")),
        question_words=words(table.get("question_words", "")),
        possessive=tuple(words_of(table.get("possessive", ""))),
        money_words=words(table.get("money_words", "")),
        ones=words(table.get("ones", "")),
        joins=joins,
        function_words=words(table.get("function_words", "")) | skipped | joins,
        plural_ending=table.get("plural_ending", ""),
        verb_is_last=table.get("verb_is_last", False),
    )


def phrases_of(lists: dict[str, str]) -> Phrases:
    """From a data file's lists, by label."""
    return _indexed(_labelled(lists))


def phrases_at(phrases: Phrases, words: list[str], start: int) -> Iterator[tuple[int, str]]:
    """Where each phrase that begins at a word stops, longest first, and its label."""
    for phrase, label in phrases.get(words[start], ()) if start < len(words) else ():
        if words[start : start + len(phrase)] == phrase:
            yield start + len(phrase), label


def _labelled(lists: dict[str, str]) -> Iterator[tuple[list[str], str]]:
    return ((words_of(phrase), label) for label, text in lists.items() for phrase in listed(text))


def _indexed(entries: Iterable[tuple[Sequence[str], str]]) -> Phrases:
    index: Phrases = {}
    for phrase, label in sorted(entries, key=lambda entry: -len(entry[0])):
        if phrase:
            index[phrase[0]] = (*index.get(phrase[0], ()), (list(phrase), label))
    return index
