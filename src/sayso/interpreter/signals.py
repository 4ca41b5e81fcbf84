"""The words that answer a question without giving a value: yes, no, cancel, "the second"."""

from functools import cache
from typing import Literal, cast

from sayso.domain.phrasebook import PAUSES, Phrases, phrases_at, phrases_of
from sayso.languages import FALLBACK, Language, listed, load_language
from sayso.text.words import Sentence, words_of
from sayso.values.registry import resolve

Signal = Literal["yes", "no", "cancel"]


@cache
def _phrases(language: Language, table: str, *labels: str) -> Phrases:
    """The fallback language's answers and courtesies count in every language."""
    tables = [each.table(table) for each in (load_language(FALLBACK), language)]
    lists = [each.get("answers", each) for each in tables]
    return phrases_of({label: ",".join(each.get(label, "") for each in lists) for label in labels})


def _skip(words: list[str], start: int, language: Language) -> int:
    """Past any courtesies and pauses. A "?" is none: "yes?" is no consent."""
    while start < len(words):
        stops = [
            stop for stop, _ in phrases_at(_phrases(language, "commands", "closing"), words, start)
        ]
        if not stops and words[start] not in PAUSES:
            break
        start = stops[0] if stops else start + 1
    return start


def leading_signal(text: str, language: Language) -> tuple[Signal | None, bool]:
    """The signal that `text` opens with, and whether it says nothing else, as "yes, do it"."""
    words, phrases = words_of(text), _phrases(language, "dialogue", "yes", "no", "cancel")
    if len(words) == 1 and words[0] in listed(language.table("commands").get("joins", "")):
        return None, False  # Spanish "y" is no yes
    found, at = [], _skip(words, 0, language)
    while match := next(phrases_at(phrases, words, at), None):
        found.append(cast(Signal, match[1]))
        at = _skip(words, match[0], language)
    if not found:
        return None, False
    return found[0], at == len(words) and len({signal == "yes" for signal in found}) == 1


def position_in(text: str, count: int, language: Language) -> int | None:
    """Which of `count` numbered options "2" or "the second one" picks, from 0."""
    around = language.table("dialogue").get("answers", {}).get("around_a_position", "")
    idle = {*PAUSES, *"()", *words_of(" ".join(listed(around)))}
    words = [word for word in words_of(without_courtesies(text, language)) if word not in idle]
    if words and words != [words[0]] * words[0].isdecimal():
        words = [str(resolve("ordinal", " ".join(words), language.code).value)]
    return next((index for index in range(count) if words == [str(index + 1)]), None)


def without_courtesies(text: str, language: Language) -> str:
    """The "20" of "20, please."."""
    sentence = Sentence(text)
    words = sentence.words
    start = _skip(words, 0, language) if words[:1] and words[0] not in PAUSES else 0  # not ".5"
    stop = next(
        (at for at in range(start + 1, len(words)) if _skip(words, at, language) == len(words)),
        len(words),
    )
    return sentence.typed(start, stop) if start < stop else text
