"""What a command would do as things stand, and the question to ask where that is not certain."""

import re
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass
from typing import Any, Literal

import sayso
from sayso.desk.refusal import RefusalError
from sayso.desk.wording import listed

# What to do with the things that fit: act on all, ask first, or, of several, ask for any or one.
Mode = Literal["run", "confirm", "any", "one"]

ALL = {"all", "both", "everything", "all of them", "both of them", "all of it"}
_YES = {"yes", "y", "yeah", "yep", "ok", "okay", "sure", "confirm"}
_NO = {"no", "n", "nope", "none", "neither", "cancel", "cancel it", "cancel that", "never mind"}
_IDLE = {"the", "and", "number", "please", "thanks"}


@dataclass
class Plan[Thing]:
    """Making one changes nothing, so it serves for previews and read-backs too."""

    verb: str  # "cancel"
    things: Mapping[str, Thing]  # each that fits, by the words that complete the verb
    run: Callable[[list[Thing]], str]
    mode: Mode = "run"
    note: str = ""  # what changes from second to second, such as the price

    @property
    def is_a_choice(self) -> bool:
        return self.mode in ("any", "one") and len(self.things) > 1

    @property
    def needs_an_answer(self) -> bool:
        return self.is_a_choice or self.mode == "confirm"

    @property
    def action(self) -> str:
        return f"{self.verb} {listed(self.things)}"

    @property
    def stakes(self) -> str:
        if self.is_a_choice:
            return f"That fits {listed(self.things)}, so I will ask which."
        return f"This will {self.action}. {self.note}".strip()

    @property
    def question(self) -> str:
        if not self.is_a_choice:
            asked = f"{self.verb.capitalize()} {listed(self.things)}? (yes or no)"
            return f"{asked}\n{self.note}".strip()
        if self.mode == "one":
            return f"{self.verb.capitalize()} which one? Type its number."
        return f"{self.verb.capitalize()} all of these, or which? Type “all”, or numbers."

    @property
    def numbered(self) -> list[str]:
        return [f"({n}) {label}" for n, label in enumerate(self.things, 1) if self.is_a_choice]

    @property
    def options(self) -> list[str]:
        if not self.is_a_choice:
            return ["yes", "no"]
        return [*["all"] * (self.mode == "any"), *self.numbered, "none"]

    def picked(self, answer: str, symbol: str | None) -> list[str] | None:
        """The things that an answer picks, or None. `symbol` is the instrument that it names."""
        labels, said = list(self.things), plain_answer(answer)
        if said in _NO:
            return []
        if not self.is_a_choice:
            return labels if said in _YES else None
        if said in ALL:
            return labels if self.mode == "any" else None
        named = [
            label
            for label, option in zip(labels, self.numbered, strict=True)
            if said in map(plain_answer, (label, option, *re.findall(r"#\d+", label)))
            or symbol in label.split()
        ]
        if len(named) == 1:
            return named
        places = [_place(word, len(labels)) for word in said.split()]
        if not places or not all(places) or (places[1:] and self.mode == "one"):
            return None
        return [label for n, label in enumerate(labels, 1) if n in places]

    def carry_out(self, labels: Sequence[str]) -> str:
        if gone := [label for label in labels if label not in self.things]:
            raise RefusalError(f"Nothing was done, since this has changed: {listed(gone)}.")
        return self.run([self.things[label] for label in labels])


def single(verb: str, label: str, run: Callable[[], str], note: str = "") -> Plan[Any]:
    """A plan that leaves nothing to choose."""
    return Plan(verb, {label: None}, lambda _: run(), note=note)


def plain_answer(answer: str) -> str:
    """The "second" of "The second one, please." A "?" stays, since "yes?" is no consent."""
    words = re.sub(r"[,!#()]|\.(?!\d)|(?<!and) one\b", " ", answer.casefold()).split()
    return " ".join([word for word in words if word not in _IDLE] or words)


def _place(word: str, count: int) -> int | None:
    place = count if word == "last" else sayso.resolve("ordinal", word).value
    return place if place in range(1, count + 1) else None
