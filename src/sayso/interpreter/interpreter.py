"""Running an application's functions for what a person types."""

import logging
from collections.abc import Callable, Sequence
from datetime import datetime
from typing import Any, TypeVar

from msgspec.structs import replace

from sayso.errors import SaysoError, suggest
from sayso.interpreter import wording
from sayso.interpreter.dialogue import EXPIRES_AFTER, Dialogue, Turn
from sayso.interpreter.handlers import Handler
from sayso.interpreter.reply import Command, Reply
from sayso.runtime.model import Model

Function = TypeVar("Function", bound=Callable[..., Any])

_log = logging.getLogger("sayso.interpreter")


class Interpreter:
    """It keeps nothing between steps, so one serves any number of conversations and threads."""

    def __init__(self, model: Model, expires_after: float = EXPIRES_AFTER) -> None:
        """A question can be answered for `expires_after` seconds."""
        self.model = model
        self._dialogue = Dialogue(model, expires_after)
        self._handlers: dict[str, Handler] = {}

    def on(self, intent: str) -> Callable[[Function], Function]:
        """Register the function for an intent. It takes each slot by name.

        A parameter annotated `sayso.Command` gets the command itself, with its `id`. To refuse a
        command, raise a `SaysoError`: its message goes to the person, and later commands stop.
        """
        intents = self.model.schema.intents
        if not isinstance(intent, str):
            raise SaysoError('on() needs the name of an intent, as in @interpreter.on("buy").')
        if intent not in intents:
            raise SaysoError(f"the model has no intent '{intent}'. {suggest(intent, intents)}")

        def register(function: Function) -> Function:
            if intent in self._handlers:
                raise SaysoError(f"'{intent}' has a handler already. Register one for each intent.")
            self._handlers[intent] = Handler(function, self.model.schema, intent)
            return function

        return register

    def step(
        self,
        text: str,
        state: object = None,
        request_id: str | None = None,
        now: datetime | None = None,
    ) -> Reply:
        """Take one message, and run the commands that it makes ready.

        `state` is the last reply's. The same text with the same `request_id` gets the same command
        IDs. `now` is the clock for dates and for expiry.
        """
        turn = self._dialogue.turn(text, state, request_id, now, self._handlers)
        results: list[Any] = []
        for command in turn.reply.commands:
            try:
                results.append(self._handlers[command.intent](command))
            except Exception as error:  # the caller must still learn what ran before it
                return _failure(turn, results, error)
        return replace(turn.told(_outcomes(turn.reply.commands, results)), results=tuple(results))

    def preview(self, text: str, state: object = None, now: datetime | None = None) -> Reply:
        """What `step` would do, with nothing run. The reply has no state: keep the one you had."""
        turn = self._dialogue.turn(text, state, None, now, self._handlers)
        return replace(turn.described(), state=None)


def _outcomes(commands: Sequence[Command], results: Sequence[Any]) -> list[str]:
    return [
        result if isinstance(result, str) else f"Done: {command.description}."
        for command, result in zip(commands, results, strict=False)
    ]


def _failure(turn: Turn, results: Sequence[Any], error: Exception) -> Reply:
    """Later commands may depend on the one that failed, so they and their question are dropped."""
    commands, count = turn.reply.commands, len(results)
    if isinstance(error, SaysoError):
        lines = [str(error)]
    else:
        _log.error("The handler for '%s' failed", commands[count].intent, exc_info=error)
        lines = [f"Something went wrong with: {commands[count].description}."]
    if later := [*(command.description for command in commands[count + 1 :]), *turn.waiting]:
        lines.append(wording.not_done(later))
    reply = Reply(
        "failed",
        "\n".join(lines),
        commands=commands[:count],
        parses=turn.reply.parses,
        results=tuple(results),
        error=error,
    )
    return turn._replace(reply=reply).told(_outcomes(commands, results))
