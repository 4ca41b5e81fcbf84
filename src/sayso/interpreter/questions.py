"""What to ask about the commands that wait."""

from collections.abc import Collection, Sequence
from datetime import datetime
from typing import NamedTuple

from msgspec.structs import replace

from sayso.domain.schema import spoken
from sayso.interpreter.draft import Draft
from sayso.interpreter.reply import Status
from sayso.interpreter.wording import numbered, say
from sayso.runtime.parser import Parser
from sayso.text.words import words_of

_WEAK = 0.4  # a parse less confident than this is a guess
_MOST_OFFERS, _WORTH_OFFERING = 3, 0.02
# These lower the confidence by themselves, and a read-back names them.
_QUALIFIERS = {"condition", "time", "exception", "part", "choice", "second_command", "corrected"}


class Question(NamedTuple):
    status: Status
    text: str
    options: tuple[str, ...]


def is_a_guess(draft: Draft) -> bool:
    """Whether its intent is too uncertain to put as a yes-or-no."""
    is_weak = draft.parse.confidence < _WEAK and _QUALIFIERS.isdisjoint(draft.codes)
    return draft.pending.intent is None and (is_weak or "verb" in draft.codes)


def subject_of(drafts: Sequence[Draft]) -> int | None:
    """Which command the next question is about. None: all of them, read back together."""
    return next((at for at, each in enumerate(drafts) if each.gaps or is_a_guess(each)), None)


def likely_commands(
    guess: Draft, parser: Parser, intents: Collection[str] | None, now: datetime
) -> list[Draft]:
    """The guess, an intent whose verb the text has, and runners-up that use as many values."""
    words, wording = set(words_of(guess.parse.text)), parser.manifest.wording.intents
    named = [name for name, _ in guess.parse.ranking if wording[name].commands & words]
    ranking = [(name, 1.0) for name in dict.fromkeys([guess.intent, *named[:1]])]
    ranking += [each for each in guess.parse.ranking if each[0] not in dict(ranking)]
    offers: list[Draft] = []
    for intent, probability in ranking[: 2 * _MOST_OFFERS]:
        if (intents is None or intent in intents) and (
            probability > _WORTH_OFFERING or ("verb" in guess.codes and not offers[1:])
        ):
            offer = Draft.of(parser, replace(guess.pending, intent=intent), now)
            if offer and (not offers or len(offer.parse.slots) >= len(guess.parse.slots)):
                offers.append(offer)
    return offers[:_MOST_OFFERS]


def question_about(
    drafts: Sequence[Draft], offers: Sequence[Draft], parser: Parser, problem: str
) -> Question:
    language, subject = parser.language, subject_of(drafts)
    if offers:
        options = tuple(offer.description for offer in offers)
        reasons = _reasons(drafts[subject or 0 :][:1])
        text = f"{reasons} {say(language, 'offer', options=numbered(options, language))}"
    elif subject is None:
        is_early = any({"condition", "time"} & draft.codes for draft in drafts)
        commands = "; ".join(draft.description for draft in drafts)
        asked = say(language, "confirm_now" if is_early else "confirm", command=commands)
        text = f"{asked}\n{_reasons(drafts)}"
        options = (say(language, "yes"), say(language, "no"))
        return Question("confirm", f"{problem} {text}".strip(), options)
    else:
        draft = drafts[subject]
        gap = draft.gaps[0]
        if options := draft.labels(gap):
            listed = numbered(options, language) if options[1:] else options[0]
            text = say(language, "did_you_mean", options=listed)
        else:
            usual = say(language, "ask", slot=spoken(gap.slot))
            problem, text = problem or gap.problem, draft.contract.ask.get(gap.slot) or usual
        text = f"{draft.description}: {text}" if subject else text
    if others := [draft.description for at, draft in enumerate(drafts) if at != (subject or 0)]:
        text += "\n" + say(language, "after_that", commands="; ".join(others))
    return Question("ask", f"{problem} {text}".strip(), options)


def _reasons(drafts: Sequence[Draft]) -> str:
    """Being unsure goes without saying beside any other reason."""
    doubts = [doubt for draft in drafts for doubt in draft.doubts]
    telling = [why for code, why in doubts if code != "unsure"]
    return " ".join(dict.fromkeys(telling or [why for _, why in doubts]))
