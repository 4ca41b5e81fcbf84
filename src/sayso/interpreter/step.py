"""What one message does to a conversation."""

import secrets
from collections.abc import Callable, Collection, Sequence
from datetime import datetime
from typing import NamedTuple

import msgspec
from msgspec.structs import replace

from sayso.decision.doubts import Code
from sayso.domain.schema import spoken
from sayso.interpreter import answers
from sayso.interpreter.amendments import amended, pronouns_in, refers_back, with_pronoun_replaced
from sayso.interpreter.draft import Draft
from sayso.interpreter.fallback import Call, may_hand_over, pending_for
from sayso.interpreter.log import Event, Outcome
from sayso.interpreter.questions import is_a_guess, likely_commands, question_about, subject_of
from sayso.interpreter.reply import Command, Reply, Status, Turn
from sayso.interpreter.signals import leading_signal
from sayso.interpreter.state import Context, Pending, State, as_json, digest, instant, moment
from sayso.interpreter.wording import not_done, say
from sayso.runtime.compound import parse_commands
from sayso.runtime.parse import Parse
from sayso.runtime.parser import Parser
from sayso.runtime.request_lists import Lists
from sayso.text.words import MAX_TEXT_LENGTH

_CLOCK_SKEW = 5.0  # seconds by which another machine's clock may run ahead


class Request(NamedTuple):
    text: str
    state: object = None
    request_id: str | None = None
    now: datetime | None = None
    context: object = None
    values: Lists | None = None
    calls: Sequence[Call] = ()  # what a fallback made of the text


class Step:
    def __init__(
        self,
        parser: Parser,
        request: Request,
        expires_after: float,
        intents: Collection[str] | None,
        check: Callable[[Command], object],
    ) -> None:
        self._parser, self._language = parser, parser.language
        self._request, self._text = request, request.text
        self._expires_after, self._intents, self._check = expires_after, intents, check
        now = request.now or datetime.now()
        self._at = instant(now)
        self._now = moment(self._at, now)  # exactly what a later step will read the text by
        self._events: list[Event] = []
        context = _as_record(request.context, Context)
        self._context = context if context and self._is_fresh(context.at) else None

    def take(self) -> Turn:
        turn = self._turn()._replace(events=tuple(self._events))
        if turn.reply.commands or not self._context:
            return turn
        return turn.with_reply(context=as_json(self._context))

    def _turn(self) -> Turn:
        if len(self._text) > MAX_TEXT_LENGTH:
            return self._ended("rejected", "over_the_limit", limit=MAX_TEXT_LENGTH)
        if not self._request.state:
            return self._unprompted()
        if state := _as_record(self._request.state, State):
            drafts, offers = self._drafts(state.commands), self._drafts(state.offers)
            if drafts and _checksum(drafts, offers, state.asked) == state.check:
                return self._prompted(state, drafts, offers)
        # The state was altered, or its commands now mean something else.
        signal, alone = leading_signal(self._text, self._language)
        if not alone and signal not in ("yes", "no"):
            turn = self._begin(secrets.token_hex(), may_be_an_answer=True)
            if turn.reply.status != "rejected":
                return turn
        return self._ended("expired", "expired")

    def _unprompted(self) -> Turn:
        signal, alone = leading_signal(self._text, self._language)
        if not alone:
            return self._begin(secrets.token_hex())
        parse = self._parser.parse(self._text, None, self._now)
        # "cancel it" may be about the last command's name.
        if signal == "cancel" and self._follow_ups(parse, ""):
            return self._begin(secrets.token_hex())
        # A late or doubled "yes" must do nothing, yet "stop" may be a command of the domain.
        risky = parse.intent and self._parser.manifest.schema.intents[parse.intent].risky
        if parse.decision == "act" and not parse.slots and (signal == "cancel" or not risky):
            return self._begin(secrets.token_hex(), may_be_an_answer=True)
        return self._ended("rejected", "nothing_waits")

    def _prompted(self, state: State, drafts: list[Draft], offers: list[Draft]) -> Turn:
        subject, given = subject_of(drafts), (self._parser, self._now)
        meaning: answers.Meaning
        if not self._text.strip():
            meaning = answers.Unclear()
        elif offers:
            meaning = answers.after_offers(self._text, offers, *given)
        elif subject is None:
            meaning = answers.after_a_read_back(self._text, drafts, *given)
        else:
            meaning = answers.after_a_question(self._text, drafts[subject], *given)

        dropped = not_done([draft.description for draft in drafts], self._language)
        if isinstance(meaning, answers.Replaced | answers.Declined):
            self._note(drafts, "declined")
        if isinstance(meaning, answers.Replaced):
            return self._begin(state.check, meaning.may_be_an_answer)._replace(dropped=dropped)
        if isinstance(meaning, answers.Declined):
            return Turn(Reply("cancelled", f"{dropped} {meaning.advice}".strip()))
        if not self._is_fresh(state.asked):
            return self._ended("expired", "expired")
        if isinstance(meaning, answers.Confirmed):
            return self._release(drafts, Turn(Reply("done", "")))
        if isinstance(meaning, answers.Unclear):
            return self._ask(drafts, offers, state.asked, meaning.problem)
        options, at = self._drafts(meaning.options), subject or 0
        if options[1:]:
            return self._ask(drafts, options, self._at)
        # An offer is a read-back too, if the question gave all its reasons.
        told = drafts[at].codes | {"verb", "unproven", "corrected", "borrowed"}
        is_confirmed = meaning.is_chosen and not drafts[1:] and options[0].codes <= told
        return self._advance([*drafts[:at], *options, *drafts[at + 1 :]], is_confirmed)

    def _begin(self, default_seed: str, may_be_an_answer: bool = False) -> Turn:
        """Take the text as new commands."""
        seed = self._request.request_id or default_seed
        parses = tuple(parse_commands(self._parser, self._text, None, self._now))
        if not parses[1:] and (options := self._follow_ups(parses[0], digest(seed, self._text, 0))):
            turn = (
                self._ask(options[:1], options, self._at) if options[1:] else self._advance(options)
            )
            return turn.with_reply(parses=parses)
        drafts = []
        for index, parse in enumerate(parses):
            if parse.intent is None:
                self._events.append(Event(parse, "rejected"))
                return self._unread(parses, parse, seed).with_reply(parses=parses)
            if self._intents is not None and parse.intent not in self._intents:
                turn = self._ended("rejected", "unavailable", intent=spoken(parse.intent))
                return turn.with_reply(parses=parses)
            doubts: list[Code] = [each.code for each in parse.doubts if each.code == "together"]
            doubts += ["crossed"] if may_be_an_answer else []
            pending = Pending(digest(seed, self._text, index), parse.text, self._at, tuple(doubts))
            drafts.append(Draft(self._parser, pending, parse, self._now))
        return self._advance(drafts).with_reply(parses=parses)

    def _unread(self, parses: Sequence[Parse], rejected: Parse, seed: str) -> Turn:
        if calls := self._request.calls:
            pending = pending_for(calls, rejected, self._parser, seed, self._at)
            return self._advance(self._drafts(pending))
        is_unread = not parses[1:] and may_hand_over(rejected, self._parser)
        return Turn(Reply("rejected", " ".join(rejected.reasons)), is_unread=is_unread)

    def _follow_ups(self, alone: Parse, identity: str) -> list[Draft]:
        """What the text may mean, given the command that ran last."""
        if not (context := self._context):
            return []
        parser, document = self._parser, self._parser.preprocessor.read(self._text)
        is_follow_up = refers_back(document, parser)
        lacks_a_name = alone.decision != "act" and pronouns_in(document, parser)
        last = self._drafts([context.command]) if is_follow_up or lacks_a_name else []
        if not last or _checksum(last, [], context.at) != context.check:
            return []
        options = amended(document, last[0], parser, self._at, "borrowed") if is_follow_up else []
        if options or not lacks_a_name:
            # The last command's doubts were settled when it ran.
            fresh = (replace(each, id=identity, typed=self._text) for each in options)
            return self._drafts([replace(each, doubts=("borrowed",)) for each in fresh])
        drafts = []
        for text, start in with_pronoun_replaced(document, last[0], parser):
            for draft in self._drafts(
                [Pending(identity, text, self._at, ("borrowed",), typed=self._text)]
            ):
                is_used = any(slot.start == start for slot in draft.parse.slots)
                drafts += [draft] * (is_used and not is_a_guess(draft))
        proven = [draft for draft in drafts if draft.codes <= {"borrowed"}]
        return proven or ([] if drafts[1:] else drafts)

    def _advance(self, drafts: list[Draft], is_confirmed: bool = False) -> Turn:
        """Release what is ready. A risky command waits until every command beside it is."""
        for draft in drafts:
            if not draft.gaps and not is_a_guess(draft):
                self._check(draft.command())
        if all(draft.is_ready or (is_confirmed and not draft.gaps) for draft in drafts):
            return self._release(drafts, Turn(Reply("done", "")))
        count = next(
            at for at, draft in enumerate(drafts) if draft.contract.risky or not draft.is_ready
        )
        waiting, offers = drafts[count:], []
        if (subject := subject_of(waiting)) is not None and is_a_guess(waiting[subject]):
            offers = likely_commands(waiting[subject], self._parser, self._intents, self._now)
        return self._release(drafts[:count], self._ask(waiting, offers, self._at))

    def _release(self, drafts: list[Draft], turn: Turn) -> Turn:
        contexts = [
            Context(each.pending, self._at, _checksum([each], [], self._at)) for each in drafts[-1:]
        ]
        commands = tuple(draft.command() for draft in drafts)
        for draft in drafts:
            is_changed = "corrected" in draft.pending.doubts or draft.pending.intent
            self._note(
                [draft], "corrected" if is_changed else "confirmed" if draft.doubts else "ran"
            )
        return turn.with_reply(
            commands=commands, context=as_json(contexts[-1]) if contexts else None
        )

    def _ask(self, drafts: list[Draft], offers: list[Draft], asked: int, problem: str = "") -> Turn:
        status, text, options = question_about(drafts, offers, self._parser, problem)
        pending, offered = (tuple(each.pending for each in group) for group in (drafts, offers))
        state = as_json(State(pending, asked, _checksum(drafts, offers, asked), offered))
        waiting = tuple(draft.description for draft in drafts)
        self._note([draft for draft in drafts if draft.pending.at == self._at], "asked")
        return Turn(Reply(status, text, state, (), options), waiting=waiting)

    def _drafts(self, commands: Sequence[Pending]) -> list[Draft]:
        """All of them, or none if one is no longer a command that the caller can carry out."""
        drafts = [Draft.of(self._parser, pending, self._now) for pending in commands]
        kept = [d for d in drafts if d and (self._intents is None or d.intent in self._intents)]
        return kept if len(kept) == len(drafts) else []

    def _note(self, drafts: Sequence[Draft], outcome: Outcome) -> None:
        """A follow-up or a fallback's call is left out: the model did not read it so."""
        self._events += [
            Event(d.parse, outcome, d.pending.id) for d in drafts if not d.pending.typed
        ]

    def _is_fresh(self, since: int) -> bool:
        return -_CLOCK_SKEW <= (self._at - since) / 1000 <= self._expires_after

    def _ended(self, status: Status, key: str, **fields: object) -> Turn:
        return Turn(Reply(status, say(self._language, key, **fields)))


def _as_record[Record: (State, Context)](given: object, kind: type[Record]) -> Record | None:
    try:
        return msgspec.convert(given, kind) if given else None
    except msgspec.ValidationError:
        return None


def _checksum(drafts: Sequence[Draft], offers: Sequence[Draft], at: int) -> str:
    meanings = [
        [(d.pending, d.intent, d.values, [gap.options for gap in d.gaps]) for d in group]
        for group in (drafts, offers)
    ]
    return digest(meanings, at)
