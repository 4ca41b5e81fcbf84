"""Running an application's functions for what a person types."""

import logging
from collections.abc import Callable, Sequence
from datetime import datetime
from typing import Any, TypeVar

from msgspec.structs import replace

from sayso.errors import SaysoError, suggest
from sayso.files import FilePath
from sayso.interpreter.dialogue import EXPIRES_AFTER, Dialogue
from sayso.interpreter.handlers import Handler
from sayso.interpreter.reply import Command, Reply, Turn
from sayso.interpreter.step import Request
from sayso.interpreter.wording import not_done, say
from sayso.runtime.model import Model
from sayso.runtime.request_lists import Lists

Function = TypeVar("Function", bound=Callable[..., Any])

_log = logging.getLogger("sayso.interpreter")


class _RefusedError(Exception):
    """A check raised `error` for `command`."""

    def __init__(self, command: Command, error: Exception) -> None:
        self.command, self.error = command, error


class Interpreter:
    """It keeps nothing between steps, so one serves any number of conversations and threads."""

    def __init__(
        self, model: Model, expires_after: float = EXPIRES_AFTER, log: FilePath | None = None
    ) -> None:
        """A question can be answered for `expires_after` seconds. `log` is a file to record in."""
        self.model = model
        self._dialogue = Dialogue(model, expires_after, log)
        self._handlers: dict[str, Handler] = {}
        self._checks: dict[str, Handler] = {}

    def on(self, intent: str) -> Callable[[Function], Function]:
        """Register the function for an intent. It takes each slot by name.

        A parameter annotated `sayso.Command` gets the command itself, with its `id`. To refuse a
        command, raise a `SaysoError`: its message goes to the person, and later commands stop.
        """
        return self._registrar(intent, self._handlers, "handler")

    def check(self, intent: str) -> Callable[[Function], Function]:
        """Register a function that may refuse a command before it is read back or run.

        It is written as a handler is, but takes only the slots that it needs, and changes nothing.
        """
        return self._registrar(intent, self._checks, "check")

    def _registrar(
        self, intent: str, registry: dict[str, Handler], noun: str
    ) -> Callable[[Function], Function]:
        intents = self.model.schema.intents
        if not isinstance(intent, str):
            raise SaysoError('this needs the name of an intent, as in @interpreter.on("buy").')
        if intent not in intents:
            raise SaysoError(f"the model has no intent '{intent}'. {suggest(intent, intents)}")

        def register(function: Function) -> Function:
            if intent in registry:
                raise SaysoError(f"'{intent}' has a {noun} already. Register one for each intent.")
            registry[intent] = Handler(
                function, self.model.schema, intent, registry is self._checks
            )
            return function

        return register

    def step(
        self,
        text: str,
        state: object = None,
        request_id: str | None = None,
        now: datetime | None = None,
        context: object = None,
        values: Lists | None = None,
    ) -> Reply:
        """Take one message, and run the commands that it makes ready.

        `state` and `context` are the last reply's. The same text with the same `request_id` gets
        the same command IDs. `now` is the clock for dates and for expiry. `values` replaces lists.
        """
        request = Request(text, state, request_id, now, context, values)
        turn = self._dialogue.recorded(self._turn(request))
        results: list[Any] = []
        for command in turn.reply.commands:
            try:
                results.append(self._handlers[command.intent](command))
            except Exception as error:  # the caller must still learn what ran before it
                return self._failure(turn, results, error)
        return replace(turn.told(self._outcomes(turn, results)), results=tuple(results))

    def preview(
        self,
        text: str,
        state: object = None,
        now: datetime | None = None,
        context: object = None,
        values: Lists | None = None,
    ) -> Reply:
        """What `step` would do, with nothing run. Keep the state and context that you had."""
        turn = self._turn(Request(text, state, None, now, context, values))
        return replace(turn.described(), state=None, context=None)

    def _turn(self, request: Request) -> Turn:
        try:
            return self._dialogue.turn(request, self._handlers, self._run_check)
        except _RefusedError as refusal:
            error = refusal.error
            return Turn(Reply("failed", self._explained(refusal.command, error), error=error))

    def _run_check(self, command: Command) -> None:
        try:
            if check := self._checks.get(command.intent):
                check(command)
        except Exception as error:
            raise _RefusedError(command, error) from error

    def _explained(self, command: Command, error: Exception) -> str:
        if isinstance(error, SaysoError):
            return str(error)
        _log.error("The handler for '%s' failed", command.intent, exc_info=error)
        return say(self.model.parser.language, "went_wrong", command=command.description)

    def _outcomes(self, turn: Turn, results: Sequence[Any]) -> list[str]:
        language = self.model.parser.language
        return [
            result
            if isinstance(result, str)
            else say(language, "done", command=command.description)
            for command, result in zip(turn.reply.commands, results, strict=False)
        ]

    def _failure(self, turn: Turn, results: Sequence[Any], error: Exception) -> Reply:
        """Later commands may depend on the one that failed, so they and their question go."""
        commands, count = turn.reply.commands, len(results)
        lines = [self._explained(commands[count], error)]
        if later := [*(command.description for command in commands[count + 1 :]), *turn.waiting]:
            lines.append(not_done(later, self.model.parser.language))
        reply = Reply(
            "failed",
            "\n".join(lines),
            commands=commands[:count],
            parses=turn.reply.parses,
            results=tuple(results),
            error=error,
        )
        return turn._replace(reply=reply).told(self._outcomes(turn, results))
