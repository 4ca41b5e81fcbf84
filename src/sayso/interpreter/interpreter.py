"""Running an application's functions for what a person types."""

from __future__ import annotations  # so that inspect.signature needs no late import

import inspect
import logging
from collections.abc import Callable, Generator, Sequence
from datetime import datetime
from decimal import Decimal
from typing import TYPE_CHECKING, Any, cast

from msgspec.structs import replace

from sayso.domain.tools import Json, tool_for
from sayso.errors import SaysoError, suggest
from sayso.files import FilePath
from sayso.interpreter.dialogue import EXPIRES_AFTER, Dialogue
from sayso.interpreter.fallback import read_calls
from sayso.interpreter.handlers import Handler, name_of
from sayso.interpreter.reply import Command, Reply, Turn
from sayso.interpreter.step import Request
from sayso.interpreter.wording import not_done, say
from sayso.runtime.model import Model
from sayso.runtime.request_lists import Lists

if TYPE_CHECKING:
    from sayso.sources import App

Fallback = Callable[[str, list[Json]], object]
# A step is written once, as a generator. It yields what each of the application's functions
# returned, and is sent that back: as it is by `step`, and awaited by `astep`.
type Work[T] = Generator[Any, Any, T]

_log = logging.getLogger("sayso.interpreter")


class Interpreter:
    """It keeps nothing between steps, so one serves any number of conversations and threads."""

    def __init__(
        self,
        model: Model,
        expires_after: float = EXPIRES_AFTER,
        log: FilePath | None = None,
        fallback: Fallback | None = None,
        app: App | None = None,
    ) -> None:
        """A question can be answered for `expires_after` seconds. `log` is a file to record in.

        `fallback(text, tools)` gets text that the model rejects, and returns tool calls or None.
        `app` is what the model was trained from: its functions become the handlers and checks.
        """
        self.model, self._fallback = model, fallback
        self._dialogue = Dialogue(model, expires_after, log)
        self._handlers: dict[str, Handler] = {}
        self._checks: dict[str, Handler] = {}
        if app:
            self._adopt(app)

    def _adopt(self, app: App) -> None:
        for name, (function, settings, where) in app.commands.items():
            intent = self.model.schema.intents.get(name)
            limits = {
                slot: Decimal(str(n)) for slot, n in settings.get("confirm_above", {}).items()
            }
            policy = settings["risky"], settings.get("always_confirm", False), limits
            if not intent or policy != (intent.risky, intent.always_confirm, intent.confirm_above):
                raise SaysoError(f"'{name}' is not as the model knows it. Train again.", where)
            self.on(name)(function)
        for name, check in app.checks.items():
            self.check(name)(check)

    def on[Function: Callable[..., Any]](self, intent: str) -> Callable[[Function], Function]:
        """Register the function for an intent. It takes each slot by name.

        A parameter annotated `sayso.Command` gets the command itself, with its `id`. To refuse a
        command, raise a `SaysoError`: its message goes to the person, and later commands stop.
        """
        return self._registrar(intent, self._handlers, "handler")

    def check[Function: Callable[..., Any]](self, intent: str) -> Callable[[Function], Function]:
        """Register a function that may refuse a command before it is read back or run.

        It is written as a handler is, but takes only the slots that it needs, and changes nothing.
        """
        return self._registrar(intent, self._checks, "check")

    def _registrar[Function: Callable[..., Any]](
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
        return self._plainly(self._stepping(Request(text, state, request_id, now, context, values)))

    async def astep(
        self,
        text: str,
        state: object = None,
        request_id: str | None = None,
        now: datetime | None = None,
        context: object = None,
        values: Lists | None = None,
    ) -> Reply:
        """`step`, where any handler, check or fallback may be `async`."""
        return await _awaiting(
            self._stepping(Request(text, state, request_id, now, context, values))
        )

    def preview(
        self,
        text: str,
        state: object = None,
        now: datetime | None = None,
        context: object = None,
        values: Lists | None = None,
    ) -> Reply:
        """What `step` would do, with nothing run. Keep the state and context that you had."""
        request = Request(text, state, None, now, context, values)
        return self._plainly(self._previewing(request), "preview")

    async def apreview(
        self,
        text: str,
        state: object = None,
        now: datetime | None = None,
        context: object = None,
        values: Lists | None = None,
    ) -> Reply:
        """`preview`, where any check may be `async`."""
        return await _awaiting(self._previewing(Request(text, state, None, now, context, values)))

    def _plainly(self, work: Work[Reply], method: str = "step") -> Reply:
        """Refuse from the first message on, so that an async function is never found out late."""
        functions: list[object] = [check.function for check in self._checks.values()]
        if method == "step":
            functions += [self._fallback, *(each.function for each in self._handlers.values())]
        remedy = f"Call `await interpreter.a{method}(...)` in place of {method}."
        for function in filter(inspect.iscoroutinefunction, functions):
            raise SaysoError(f"{name_of(function)}() is async. {remedy}")
        try:
            result = next(work)
            while not inspect.isawaitable(result):
                result = work.send(result)
            getattr(result, "close", lambda: None)()
            work.throw(TypeError(f"a function returned an awaitable. {remedy}"))
        except StopIteration as stop:
            return cast(Reply, stop.value)
        raise AssertionError("a failure ends the step")

    def _stepping(self, request: Request) -> Work[Reply]:
        turn = yield from self._turn(request)
        if turn.is_unread and self._fallback:
            turn = yield from self._handed_over(request, turn, self._fallback)
        self._dialogue.recorded(turn)
        results: list[Any] = []
        for command in turn.reply.commands:
            try:
                results.append((yield self._handlers[command.intent](command)))
            except Exception as error:  # the caller must still learn what ran before it
                return self._failure(turn, results, error)
        return replace(turn.told(self._outcomes(turn, results)), results=tuple(results))

    def _previewing(self, request: Request) -> Work[Reply]:
        turn = yield from self._turn(request)
        return replace(turn.described(), state=None, context=None)

    def _turn(self, request: Request) -> Work[Turn]:
        """Working out a turn changes nothing, so its checks can follow it."""
        complete: list[Command] = []
        turn = self._dialogue.turn(request, self._handlers, complete.append)
        for command in complete:
            try:
                self._handlers[command.intent].arguments(command)
                if check := self._checks.get(command.intent):
                    yield check(command)
            except Exception as error:
                return Turn(Reply("failed", self._explained(command, error), error=error))
        return turn

    def _handed_over(self, request: Request, rejected: Turn, fallback: Fallback) -> Work[Turn]:
        """If the fallback fails, or gives what is no call of a tool, the text stays rejected."""
        schema = self.model.parser_for(request.values).manifest.schema
        try:
            returned = yield fallback(request.text, [tool_for(schema, n) for n in self._handlers])
            calls = read_calls(returned, schema, self._handlers)
        except Exception as error:  # its message may quote a customer's names
            _log.error("The fallback failed with %s. See reply.error.", type(error).__name__)
            return rejected.with_reply(error=error)
        return (yield from self._turn(request._replace(calls=calls))) if calls else rejected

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


async def _awaiting(work: Work[Reply]) -> Reply:
    try:
        result = next(work)
        while True:
            try:
                outcome = await result if inspect.isawaitable(result) else result
            except Exception as error:
                result = work.throw(error)
            else:
                result = work.send(outcome)
    except StopIteration as stop:
        return cast(Reply, stop.value)
