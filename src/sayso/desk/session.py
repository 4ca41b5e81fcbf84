"""One trader at the desk: what they type, and what the page shows them."""

import time
from collections.abc import Callable, Sequence
from typing import Any

import sayso
from sayso.desk.conversation import Conversation
from sayso.desk.view import picture
from sayso.desk.workspace import Workspace


class Session:
    """Not thread-safe: the web app calls it from its event loop alone."""

    def __init__(
        self, model: sayso.Model, seed: int = 0, clock: Callable[[], float] = time.time
    ) -> None:
        self.desk = Workspace(seed, int(clock()))
        self._clock = clock
        self._arch = model.arch
        self._conversation = Conversation(model, self.desk)
        self._requests: set[str] = set()

    def say(self, text: str, request_id: str) -> None:
        """Take one message and log the answer. A request that comes again does nothing more."""
        if request_id in self._requests:
            return
        self._requests.add(request_id)
        self._catch_up()
        desk = self.desk
        desk.spotlight = []
        desk.record("typed", desk.now, text[: sayso.MAX_TEXT_LENGTH])
        status, message = self._conversation.say(text, request_id)
        desk.record(status, desk.now, message)

    def preview(self, text: str) -> dict[str, Any]:
        """What Enter would do with `text`, and the text cut into slots and the words between."""
        self._catch_up()
        reply, note = self._conversation.preview(text)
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
        asked = self._conversation.question
        question = {"text": asked.text, "options": asked.options} if asked else None
        return {**picture(self.desk), "question": question, "arch": self._arch}

    def _catch_up(self) -> None:
        self.desk.advance(int(self._clock()))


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
