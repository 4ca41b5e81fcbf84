"""A review, key by key. It draws nothing, so any screen can show it."""

import string
from collections.abc import Callable, Sequence
from dataclasses import dataclass, field
from functools import partial

from sayso.evaluation.labelling import Labelling
from sayso.evaluation.picking import Candidate
from sayso.evaluation.reviewed import Reviewed
from sayso.runtime.model import Model
from sayso.text.document import WordSpan
from sayso.text.examples import Example

LETTERS = string.ascii_letters  # each names a word
_PAGE = 9  # a menu's items that have a digit


@dataclass
class Menu:
    title: str
    items: list[str]
    choose: Callable[[str], None]
    notes: dict[str, str] = field(default_factory=dict)  # on the items that are new
    typed: str = ""
    page: int = 0

    def shown(self) -> list[str]:
        """One page of the items that hold what was typed."""
        return self._matching()[_PAGE * self.page : _PAGE * (self.page + 1)]

    @property
    def has_more(self) -> bool:
        return len(self._matching()) > _PAGE * (self.page + 1)

    def _matching(self) -> list[str]:
        return [item for item in self.items if self.typed.casefold() in item.casefold()]


class ReviewSession:
    def __init__(self, model: Model, candidates: Sequence[Candidate], reviewed: Reviewed) -> None:
        self._model, self._candidates, self._reviewed = model, candidates, reviewed
        self.done, self.total = 0, len(candidates)
        self._open()

    def _open(self) -> None:
        self.is_over = self.done == self.total
        if not self.is_over:
            self.candidate = self._candidates[self.done]
            self.labelling = Labelling(self._model, self.candidate.parse)
        self.first_word = 0  # the one that "a" names
        self.selection: range | None = None
        self.is_choosing_words = False
        self.menu: Menu | None = None
        self.message = ""

    def press(self, key: str) -> None:
        """`key` is a character, or "enter", "tab", "escape", "backspace", "left" and so on."""
        self.message = ""
        if key == "escape":
            self._close_menu()
        elif key in ("left", "right"):
            first = self.first_word + len(LETTERS) // (2 if key == "right" else -2)
            if 0 <= first < len(self.labelling.sentence.words) - len(LETTERS) // 2:
                self.first_word = first
        elif self.menu:
            self._in_menu(self.menu, key)
        elif key == "backspace":
            self._undo()
        elif not self.is_over:
            self._on_line(key)

    def _on_line(self, key: str) -> None:
        labelling = self.labelling
        if key == "enter" and labelling.objections():
            self.message = "Mend it, or press ! to accept it all the same."
        elif key in ("enter", "!"):
            self._settle(labelling.example())
        elif key == "-":
            self._settle(Example(labelling.sentence.text, None))
        elif key == " ":
            self._settle(None)
        elif key == "tab":
            self.menu = Menu("Intent", labelling.intents(), labelling.set_intent)
        elif (word := self._word(key)) is not None:
            if labelling.intent is None:
                self.message = "Choose an intent first, with Tab."
            else:
                self.selection, self.is_choosing_words = range(word, word + 1), True
                slots, own = labelling.slots(), labelling.own_slots()
                notes = {slot: "of another intent" for slot in slots if slot not in own}
                self.menu = Menu("Slot", slots, self._mark, notes)

    def _in_menu(self, menu: Menu, key: str) -> None:
        digits = {str(number): item for number, item in enumerate(menu.shown(), 1)}
        if item := digits.get("1" if key == "enter" else key):
            self.menu = None
            menu.choose(item)
        elif key == "0" and self.selection:
            self._mark(None)
        elif self.is_choosing_words and self.selection and (word := self._word(key)) is not None:
            ends = self.selection.start, word
            self.selection, self.is_choosing_words = range(min(ends), max(ends) + 1), False
        elif key in ("up", "down"):
            menu.page = menu.page + menu.has_more if key == "down" else max(0, menu.page - 1)
        elif key == "backspace" and not menu.typed:
            self._close_menu()
        elif key == "backspace" or (
            len(key) == 1 and not (key.isdigit() or self.is_choosing_words)
        ):
            menu.typed, menu.page = menu.typed[:-1] if key == "backspace" else menu.typed + key, 0

    def _word(self, key: str) -> int | None:
        words = range(self.first_word, len(self.labelling.sentence.words))
        return dict(zip(LETTERS, words, strict=False)).get(key)

    def _mark(self, slot: str | None) -> None:
        assert self.selection
        start, stop = self.selection.start, self.selection.stop
        self.labelling.mark(start, stop, slot)
        self._close_menu()
        if slot and (values := self.labelling.values_for(span := WordSpan(slot, start, stop))):
            notes = {v: "a new value" for v in values if not self.labelling.is_listed(span, v)}
            self.menu = Menu("Value", values, partial(self.labelling.set_value, span), notes)

    def _close_menu(self) -> None:
        self.menu, self.selection, self.is_choosing_words = None, None, False

    def _settle(self, example: Example | None) -> None:
        if example:
            self._reviewed.approve(example)
        else:
            self._reviewed.skip(self.candidate.parse.text)
        self.done += 1
        self._open()

    def _undo(self) -> None:
        if self.done and self._reviewed.undo():
            self.done -= 1
            self._open()
            self.message = "Taken back."
        elif self.done:
            self.message = "The file has changed since, so that line stays."
