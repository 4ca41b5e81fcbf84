"""What one step of a conversation gives back."""

from typing import Any, Literal

from msgspec import Struct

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

    def __str__(self) -> str:
        return self.message
