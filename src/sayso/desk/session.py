"""The conversation between one trader and the desk."""

import time
from collections.abc import Callable, Sequence
from datetime import UTC, datetime
from typing import Any

import sayso
from sayso.desk.handlers import interpreter_for
from sayso.desk.handlers.trading import stakes
from sayso.desk.view import picture
from sayso.desk.workspace import Workspace

_PATIENCE = 120  # seconds for which a question stays open


class Session:
    """Not thread-safe: the web app calls it from its event loop alone."""

    def __init__(
        self, model: sayso.Model, seed: int = 0, clock: Callable[[], float] = time.time
    ) -> None:
        self.desk = Workspace(seed, int(clock()))
        self._clock = clock
        self._arch = model.arch
        self._interpreter = interpreter_for(model, self.desk, _PATIENCE)
        self._reply = sayso.Reply("done", "")
        self._replied = self.desk.now
        self._requests: set[str] = set()

    def say(self, text: str, request_id: str) -> None:
        """Take one message and log the answer. A request that comes again does nothing more."""
        if request_id in self._requests:
            return
        self._requests.add(request_id)
        desk, now = self.desk, self._catch_up()
        desk.spotlight = []
        desk.record("typed", desk.now, text[: sayso.MAX_TEXT_LENGTH])
        reply = self._interpreter.step(text, self._reply.state, request_id, now)
        self._reply, self._replied = reply, desk.now
        lines = [reply.message, self._stakes_of_question(reply)]
        desk.record(reply.status, desk.now, "\n".join(filter(None, lines)))

    def preview(self, text: str) -> dict[str, Any]:
        """What Enter would do with `text`, and the text cut into slots and the words between."""
        reply = self._interpreter.preview(text, self._reply.state, self._catch_up())
        # Later commands would find things changed by the first, so only its stakes are known.
        note = (
            stakes(self.desk, reply.commands[0])
            if reply.commands
            else self._stakes_of_question(reply)
        )
        return {
            "status": reply.status,
            "message": reply.message,
            "runs": len(reply.commands),
            "note": note,
            "pieces": _pieces(text, reply.parses),
        }

    def picture(self) -> dict[str, Any]:
        """All that the page shows."""
        self._catch_up()
        reply, question = self._reply, None
        if reply.state and self.desk.now - self._replied <= _PATIENCE:
            question = {"options": reply.options}
        return {**picture(self.desk), "question": question, "arch": self._arch}

    def _catch_up(self) -> datetime:
        self.desk.advance(int(self._clock()))
        return datetime.fromtimestamp(self.desk.now, UTC)

    def _stakes_of_question(self, reply: sayso.Reply) -> str:
        waiting = reply.parses[len(reply.commands) :]
        return stakes(self.desk, waiting[0]) if waiting and reply.status == "confirm" else ""


def _pieces(text: str, parses: Sequence[sayso.Parse]) -> list[tuple[str, str | None]]:
    """The whole text in order, each piece with its slot's name if it is one."""
    pieces: list[tuple[str, str | None]] = []
    position = end_of_part = 0
    for parse in parses:
        offset = text.index(parse.text, end_of_part)
        end_of_part = offset + len(parse.text)
        for slot in parse.slots:
            pieces += [(text[position : offset + slot.start], None), (slot.text, slot.name)]
            position = offset + slot.end
    return [*pieces, (text[position:], None)]
