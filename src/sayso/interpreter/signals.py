"""The words that answer a question without giving a value: yes, no, cancel, "the second"."""

from functools import cache
from typing import Literal

from sayso.text.words import Sentence

Signal = Literal["yes", "no", "cancel"]

# English counts in every language. Phrases are separated by commas.
_PHRASES: dict[str, dict[Signal, str]] = {
    "en": {
        "yes": "yes, y, yeah, yep, yup, ok, okay, sure, confirm, confirmed, correct, do it, "
        "go ahead, proceed, that's right",
        "no": "no, n, nope, nah, don't, do not, wrong, neither, none",
        "cancel": "cancel, cancel that, cancel it, abort, stop, never mind, nevermind, forget it, "
        "forget that, scratch that",
    },
    "de": {"yes": "ja, jawohl, bestätigen", "no": "nein", "cancel": "abbrechen, vergiss es"},
    "es": {"yes": "sí, si, vale, confirmar", "no": "no", "cancel": "cancelar, cancela, olvídalo"},
    "fr": {"yes": "oui, d'accord, confirmer", "no": "non", "cancel": "annuler, annule"},
    "it": {"yes": "sì, si, va bene, conferma", "no": "no", "cancel": "annulla, lascia stare"},
    "nl": {"yes": "ja, bevestig", "no": "nee", "cancel": "annuleer, annuleren, laat maar"},
    "pt": {"yes": "sim, confirmar", "no": "não, nao", "cancel": "cancelar, cancela, esquece"},
    "tr": {"yes": "evet, tamam, onayla", "no": "hayır, hayir", "cancel": "iptal, vazgeç"},
    "zh": {"yes": "是, 是的, 好, 好的, 确认", "no": "不, 不是, 不要, 否", "cancel": "取消, 算了"},
}
_COURTESIES = frozenset({"please", "pls", "thanks", "bitte", "danke", "merci", "gracias", "grazie"})
_MARKS = frozenset(".,!。")  # not "?": "yes?" is no consent
_ORDINALS = ("first", "second", "third", "fourth", "fifth")


@cache
def _phrases(language: str) -> dict[tuple[str, ...], Signal]:
    return {
        tuple(Sentence(phrase).words): signal
        for table in (_PHRASES["en"], _PHRASES.get(language, {}))
        for signal, phrases in table.items()
        for phrase in phrases.split(",")
    }


def _words(text: str) -> tuple[str, ...]:
    return tuple(w for w in Sentence(text).words if w not in _COURTESIES and w not in _MARKS)


def leading_signal(text: str, language: str) -> tuple[Signal | None, bool]:
    """The signal that `text` opens with, and whether it says nothing else, as "yes, do it"."""
    words, phrases = _words(text), _phrases(language)
    found: list[Signal] = []
    while size := next((size for size in (3, 2, 1) if words[:size] in phrases), 0):
        found.append(phrases[words[:size]])
        words = words[size:]
    if not found:
        return None, False
    return found[0], not words and len({signal == "yes" for signal in found}) == 1


def position_in(text: str, count: int) -> int | None:
    """Which of `count` numbered options "2" or "the second one" picks, from 0."""
    words = [word for word in _words(text) if word not in ("the", "one", "option")]
    for index in range(count):
        if len(words) == 1 and words[0] in (str(index + 1), *_ORDINALS[index : index + 1]):
            return index
    return None


def without_courtesies(text: str) -> str:
    """The "20" of "20, please."."""
    sentence = Sentence(text)
    words = sentence.words
    start, stop = 0, len(words)
    while start < stop and words[start] in _COURTESIES:
        start += 1
    while start < stop and (words[stop - 1] in _COURTESIES or words[stop - 1] in _MARKS):
        stop -= 1
    return sentence.typed(start, stop) if start < stop else text
