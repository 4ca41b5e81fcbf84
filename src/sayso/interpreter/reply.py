"""What one step of a conversation gives back."""

from collections.abc import Sequence
from typing import Any, Literal, NamedTuple

from msgspec import Struct
from msgspec.structs import replace

from sayso.decision.reasons import as_sentence
from sayso.interpreter.log import Event
from sayso.runtime.parse import Parse

Status = Literal["done", "ask", "confirm", "cancelled", "expired", "rejected", "failed"]


class Command(Struct, frozen=True):
    """A command that is complete, and confirmed if it needed to be."""

    id: str  # the same from the first message on, and when a request is repeated
    intent: str
    values: dict[str, Any]  # each slot given; one that repeats is a list
    text: str  # as it was typed
    description: str  # in plain words: "Buy 5 TSLA"


class Reply(Struct, frozen=True):
    status: Status
    message: str  # plain text for the person
    state: dict[str, Any] | None = None  # plain JSON, for the next step; None: nothing waits
    commands: tuple[Command, ...] = ()  # run, or ready to run, in order, whatever the status
    options: tuple[str, ...] = ()  # answers to offer as buttons
    parses: tuple[Parse, ...] = ()  # the text's parts, if it was not an answer
    results: tuple[Any, ...] = ()  # what each command's handler returned
    error: Exception | None = None  # what a handler raised
    context: dict[str, Any] | None = None  # plain JSON: the command that ran last, for follow-ups

    def __str__(self) -> str:
        return self.message


class Turn(NamedTuple):
    """A reply before any command has run."""

    reply: Reply  # its message holds only the question or the refusal
    dropped: str = ""  # says which commands this text has displaced
    waiting: tuple[str, ...] = ()  # the commands in the state, described
    events: tuple[Event, ...] = ()  # for the log
    is_unread: bool = False  # the text was rejected, and a fallback may try it

    def with_reply(self, **changes: Any) -> Turn:
        return self._replace(reply=replace(self.reply, **changes))

    def told(self, outcomes: Sequence[str]) -> Reply:
        """The reply, with a line for each command before the question."""
        lines = [self.dropped, *outcomes, self.reply.message]
        return replace(self.reply, message="\n".join(filter(None, lines)))

    def described(self) -> Reply:
        return self.told([as_sentence(each.description) for each in self.reply.commands])
