"""Scoring a responder on questions whose answers are known."""

from collections.abc import Iterable
from typing import TYPE_CHECKING

from msgspec import Struct

from sayso.evaluation.intervals import Score, share

if TYPE_CHECKING:
    from sayso.responder import Responder
    from sayso.responder.pairs import Trial

ANSWER_LABELS = {
    "answered_rightly": "answered rightly",
    "answered_or_suggested": "answered rightly, or suggested",
    "precision": "answers that are right",
    "declined": "left unanswered, of those with no answer",
}


class WrongAnswer(Struct, frozen=True):
    question: str
    answer: str
    source: str | None
    confidence: float
    expected: tuple[str, ...]


class AnswerEvaluation(Struct, frozen=True):
    """A score is None if no question bears on it."""

    questions: int
    answered: int
    answered_rightly: Score | None  # of the questions that have an answer
    answered_or_suggested: Score | None
    precision: Score | None
    declined: Score | None
    wrong: list[WrongAnswer]  # most confident first
    notes: list[str]


def evaluate_answers(responder: Responder, trials: Iterable[Trial]) -> AnswerEvaluation:
    answers: dict[str | None, set[str]] = {None: set()}
    for pair in responder.pairs:
        answers.setdefault(pair.question, set()).add(_plain(pair.answer))
    stored = set().union(*answers.values())
    rightly, found, given, declined, wrong, verbatim, foreign = [], [], [], [], [], 0, 0
    for question, expected in trials:
        reply, accepted = responder.answer(question), set(map(_plain, expected))
        is_right = bool(accepted & answers[reply.source]) or _plain(reply.answer or "") in accepted
        if expected:
            rightly.append(is_right)
            found.append(is_right or any(accepted & answers[each] for each in reply.suggestions))
            foreign += not (is_right or accepted & stored)
        else:
            declined.append(reply.answer is None)
        verbatim += question in answers
        if reply.answer is not None:
            given.append(is_right)
            if not is_right:
                fields = reply.answer, reply.source, reply.confidence, expected
                wrong.append(WrongAnswer(question, *fields))
    notes = {
        "questions that are stored word for word, which flatters the scores": verbatim,
        "questions whose answer is not a stored one, so that none can be right": foreign,
    }
    return AnswerEvaluation(
        len(rightly) + len(declined),
        len(given),
        share(rightly),
        share(found),
        share(given),
        share(declined),
        sorted(wrong, key=lambda each: -each.confidence),
        [f"{note}: {count:,}." for note, count in notes.items() if count],
    )


def _plain(answer: str) -> str:
    return " ".join(answer.casefold().split())
