"""One step of a conversation: from a text and a state to a question, or commands ready to run."""

import json
import secrets
from collections.abc import Collection, Sequence
from datetime import datetime
from typing import Any, NamedTuple

import msgspec
from msgspec.structs import replace

from sayso.domain.schema import spoken
from sayso.errors import SaysoError
from sayso.interpreter import wording
from sayso.interpreter.answers import Amended, Confirmed, Declined, Replaced, meaning_of
from sayso.interpreter.draft import Draft
from sayso.interpreter.reply import Command, Reply, Status
from sayso.interpreter.signals import leading_signal
from sayso.interpreter.state import Pending, State, digest, instant, moment
from sayso.runtime.model import Model
from sayso.runtime.parse import Parse
from sayso.text.words import MAX_TEXT_LENGTH

EXPIRES_AFTER = 120.0
_CLOCK_SKEW = 5.0  # seconds by which another machine's clock may run ahead
_EXPIRED = "That question has expired, so nothing was done. Type the command again."


class Turn(NamedTuple):
    """A reply before any command has run."""

    reply: Reply  # its message holds only the question or the refusal
    dropped: str = ""  # says which commands this text has displaced
    waiting: tuple[str, ...] = ()  # the commands in the state, described

    def told(self, outcomes: Sequence[str]) -> Reply:
        """The reply, with a line for each command before the question."""
        lines = [self.dropped, *outcomes, self.reply.message]
        return replace(self.reply, message="\n".join(filter(None, lines)))

    def described(self) -> Reply:
        return self.told([wording.sentence(each.description) for each in self.reply.commands])


class Dialogue:
    """Asks and confirms, and hands back the commands that are ready. It runs and stores nothing."""

    def __init__(self, model: Model, expires_after: float = EXPIRES_AFTER) -> None:
        if not expires_after > 0:
            raise SaysoError(f"expires_after is {expires_after}. Give a number of seconds above 0.")
        self.model = model
        self.expires_after = expires_after

    def step(
        self,
        text: str,
        state: object = None,
        request_id: str | None = None,
        now: datetime | None = None,
    ) -> Reply:
        """The caller runs `reply.commands` in order, and keeps `reply.state` for the next step."""
        return self.turn(text, state, request_id, now).described()

    def turn(
        self,
        text: str,
        state: object,
        request_id: str | None,
        now: datetime | None,
        intents: Collection[str] | None = None,
    ) -> Turn:
        """`intents` are those that the caller can carry out; None for all."""
        return _Step(self, text, request_id, now or datetime.now(), intents).take(state)


class _Step:
    def __init__(
        self,
        dialogue: Dialogue,
        text: str,
        request_id: str | None,
        now: datetime,
        intents: Collection[str] | None,
    ) -> None:
        self._model, self._expires_after = dialogue.model, dialogue.expires_after
        self._text, self._request_id, self._intents = text, request_id, intents
        self._at = instant(now)
        self._now = moment(self._at, now)  # exactly what a later step will read the text by

    def take(self, given: object) -> Turn:
        if len(self._text) > MAX_TEXT_LENGTH:
            return _ended("rejected", f"That is over the limit of {MAX_TEXT_LENGTH:,} characters.")
        if not given:
            return self._unprompted()
        restored = self._restore(given)
        if restored is None:
            return self._after_lost_question()
        return self._prompted(*restored)

    def _after_lost_question(self) -> Turn:
        signal, alone = leading_signal(self._text, self._model.schema.base_language)
        if not alone and signal not in ("yes", "no"):
            turn = self._begin(secrets.token_hex(), may_be_an_answer=True)
            if turn.reply.status != "rejected":
                return turn
        return _ended("expired", _EXPIRED)

    def _unprompted(self) -> Turn:
        signal, alone = leading_signal(self._text, self._model.schema.base_language)
        if not alone:
            return self._begin(secrets.token_hex())
        # A late or doubled "yes" must do nothing, yet "stop" may be a command of the domain.
        parse = self._model.parse(self._text, now=self._now)
        risky = parse.intent and self._model.schema.intents[parse.intent].risky
        if parse.decision == "act" and not parse.slots and (signal == "cancel" or not risky):
            return self._begin(secrets.token_hex(), may_be_an_answer=True)
        return _ended("rejected", "No question is waiting for an answer.")

    def _prompted(self, state: State, drafts: list[Draft]) -> Turn:
        meaning = meaning_of(self._text, drafts[0], self._model, self._now)
        dropped = wording.not_done([draft.description for draft in drafts])
        if isinstance(meaning, Replaced):
            return self._begin(state.check, meaning.may_be_an_answer)._replace(dropped=dropped)
        if isinstance(meaning, Declined):
            return _ended("cancelled", f"{dropped} {meaning.advice}".strip())
        if not -_CLOCK_SKEW <= (self._at - state.asked) / 1000 <= self._expires_after:
            return _ended("expired", _EXPIRED)
        if isinstance(meaning, Confirmed):
            return self._advance(drafts[1:], confirmed=[drafts[0].command()])
        if isinstance(meaning, Amended):
            amended = self._draft(meaning.pending)
            assert amended is not None
            return self._advance([amended, *drafts[1:]])
        return self._ask(drafts, state.asked, meaning.problem)

    def _begin(self, fallback_seed: str, may_be_an_answer: bool = False) -> Turn:
        """Take the text as new commands."""
        parses = tuple(self._model.parse_all(self._text, now=self._now))
        drafts = []
        for index, parse in enumerate(parses):
            if parse.intent is None:
                return _ended("rejected", "That is not a command that I know.", parses)
            if self._intents is not None and parse.intent not in self._intents:
                name = spoken(parse.intent)
                return _ended("rejected", f"'{name}' is not available here.", parses)
            # A part of a compound has doubts that its text alone would not raise.
            doubts = parse.reasons[: len(parse.reasons) - len(parse.missing)] if parses[1:] else ()
            if may_be_an_answer and self._model.schema.intents[parse.intent].risky:
                doubts += ("this may have been meant as an answer",)
            identity = digest(self._request_id or fallback_seed, self._text, index)
            pending = Pending(identity, parse.text, self._at, doubts)
            drafts.append(Draft(self._model, pending, parse, self._now))
        turn = self._advance(drafts)
        return turn._replace(reply=replace(turn.reply, parses=parses))

    def _advance(self, drafts: list[Draft], confirmed: Sequence[Command] = ()) -> Turn:
        """Release commands up to the first that needs an answer."""
        count = next((index for index, d in enumerate(drafts) if not d.is_ready), len(drafts))
        ready = (*confirmed, *(draft.command() for draft in drafts[:count]))
        turn = self._ask(drafts[count:], self._at) if drafts[count:] else _ended("done", "")
        return turn._replace(reply=replace(turn.reply, commands=ready))

    def _ask(self, drafts: list[Draft], asked: int, problem: str = "") -> Turn:
        draft = drafts[0]
        if draft.gaps:
            gap = draft.gaps[0]
            options = draft.labels(gap)
            problem = problem or ("" if options else gap.problem or "")
            if options:
                question = wording.choice_between(options)
            else:
                question = wording.question_for(draft.contract, gap.slot)
        else:
            options = ("yes", "no")
            reasons = wording.sentence("; ".join(draft.doubts)) if draft.doubts else ""
            question = f"{draft.description}? (yes or no)\n{reasons}".strip()
        waiting = tuple(draft.description for draft in drafts)
        lines = [f"{wording.sentence(problem)} {question}" if problem else question]
        if waiting[1:]:
            lines.append(f"After that: {'; '.join(waiting[1:])}.")
        state = State(tuple(draft.pending for draft in drafts), asked, _check(drafts, asked))
        plain: dict[str, Any] = json.loads(json.dumps(msgspec.to_builtins(state)))
        reply = Reply("ask" if draft.gaps else "confirm", "\n".join(lines), plain, (), options)
        return Turn(reply, waiting=waiting)

    def _restore(self, given: object) -> tuple[State, list[Draft]] | None:
        """The waiting commands, unless the state was altered or they now mean something else."""
        try:
            state = msgspec.convert(given, State)
        except msgspec.ValidationError:
            return None
        drafts = [draft for pending in state.commands if (draft := self._draft(pending))]
        if _check(drafts, state.asked) != state.check or len(drafts) < len(state.commands):
            return None
        if self._intents is not None and any(d.intent not in self._intents for d in drafts):
            return None
        return state, drafts

    def _draft(self, pending: Pending) -> Draft | None:
        parse = self._model.parse(pending.text, now=moment(pending.at, self._now))
        return Draft(self._model, pending, parse, self._now) if parse.intent else None


def _check(drafts: Sequence[Draft], asked: int) -> str:
    meanings = [(d.pending, d.intent, d.values, [gap.options for gap in d.gaps]) for d in drafts]
    return digest(meanings, asked)


def _ended(status: Status, message: str, parses: tuple[Parse, ...] = ()) -> Turn:
    return Turn(Reply(status, message, parses=parses))
