"""One step of a conversation: from a text and a state to a question, or commands ready to run."""

from collections.abc import Callable, Collection
from datetime import datetime

from sayso.errors import SaysoError
from sayso.files import FilePath
from sayso.interpreter.log import UseLog
from sayso.interpreter.reply import Command, Reply, Turn
from sayso.interpreter.step import Request, Step
from sayso.runtime.model import Model
from sayso.runtime.request_lists import Lists

EXPIRES_AFTER = 120.0


class Dialogue:
    """Asks and confirms, and hands back the commands that are ready. It runs nothing."""

    def __init__(
        self, model: Model, expires_after: float = EXPIRES_AFTER, log: FilePath | None = None
    ) -> None:
        if not expires_after > 0:
            raise SaysoError(f"expires_after is {expires_after}. Give a number of seconds above 0.")
        self.model = model
        self.expires_after = expires_after
        self.log = UseLog(log) if log else None

    def step(
        self,
        text: str,
        state: object = None,
        request_id: str | None = None,
        now: datetime | None = None,
        context: object = None,
        values: Lists | None = None,
    ) -> Reply:
        """The caller runs `reply.commands` in order, and keeps `state` and `context`."""
        return self.recorded(
            self.turn(Request(text, state, request_id, now, context, values))
        ).described()

    def recorded(self, turn: Turn) -> Turn:
        if self.log:
            self.log.record(turn.events)
        return turn

    def turn(
        self,
        request: Request,
        intents: Collection[str] | None = None,
        check: Callable[[Command], object] = lambda command: None,
    ) -> Turn:
        """`intents` are those that the caller can carry out; None for all.

        `check` sees each complete command before it is read back or released, and may raise.
        """
        parser = self.model.parser_for(request.values)
        return Step(parser, request, self.expires_after, intents, check).take()
