"""The desk's handlers, registered with a `sayso.Interpreter`.

The interpreter settles what was typed. Which things that fits depends on the account, and may need
a question of the desk's own. So a step only collects the calls, and the conversation makes them.
"""

from collections.abc import Callable, Sequence
from datetime import datetime
from functools import partial, wraps
from typing import Any, NamedTuple

import sayso
from sayso.desk.plans import Plan

type _Handler = Callable[..., str | Plan[Any]]


class Call(NamedTuple):
    """A handler with a command's values."""

    make: Callable[[], str | Plan[Any]]
    only_plans: bool


class Step(NamedTuple):
    reply: sayso.Reply
    ready: list[Call]  # one for each of the reply's commands
    foreseen: list[Call]  # one for each complete command, though it still be read back


class Commands:
    def __init__(self, model: sayso.Model, patience: float) -> None:
        """A question can be answered for `patience` seconds."""
        self.model = model
        self.parses: Sequence[sayso.Parse] = ()  # of the last text that was not an answer
        self._interpreter = sayso.Interpreter(model, expires_after=patience)
        self._ready: list[Call] = []
        self._foreseen: list[Call] = []

    def runs[Handler: _Handler](
        self, intent: str, optional: bool = False
    ) -> Callable[[Handler], Handler]:
        """Register a handler that acts at once. An older model may lack an `optional` intent."""
        return partial(self._register, intent, optional, False)

    def plans[Handler: _Handler](
        self, intent: str, optional: bool = False
    ) -> Callable[[Handler], Handler]:
        """Register a handler that returns a `Plan`."""
        return partial(self._register, intent, optional, True)

    def step(self, text: str, state: object, context: object, id: str, now: datetime) -> Step:
        step = self._collect(lambda: self._interpreter.step(text, state, id, now, context))
        self.parses = step.reply.parses or self.parses
        return step

    def preview(self, text: str, state: object, context: object, now: datetime) -> Step:
        return self._collect(lambda: self._interpreter.preview(text, state, now, context))

    def _collect(self, take: Callable[[], sayso.Reply]) -> Step:
        self._ready.clear()
        self._foreseen.clear()
        return Step(take(), list(self._ready), list(self._foreseen))

    def _register[Handler: _Handler](
        self, intent: str, optional: bool, only_plans: bool, handler: Handler
    ) -> Handler:
        def collector(calls: list[Call]) -> Callable[..., str]:
            @wraps(handler)  # so the interpreter checks the handler's parameters against the slots
            def collect(**slots: Any) -> str:
                calls.append(Call(partial(handler, **slots), only_plans))
                return ""

            return collect

        if not optional or intent in self.model.schema.intents:
            self._interpreter.on(intent)(collector(self._ready))
            self._interpreter.check(intent)(collector(self._foreseen))
        return handler
