"""The screen of `sayso review`. Logged text reaches it only as printable fragments."""

from collections.abc import Callable, Iterator
from functools import partial
from itertools import cycle
from textwrap import wrap

from prompt_toolkit import Application
from prompt_toolkit.application import get_app
from prompt_toolkit.key_binding import KeyBindings, KeyPressEvent
from prompt_toolkit.layout import FormattedTextControl, HSplit, Layout, Window
from prompt_toolkit.utils import get_cwidth

from sayso.cli.display import SLOT_COLOURS
from sayso.errors import SaysoError, printable
from sayso.evaluation.review_session import LETTERS, Menu, ReviewSession

Fragments = Iterator[tuple[str, str]]
_NAMED_KEYS = ("enter", "tab", "escape", "backspace", "left", "right", "up", "down")
_DIM, _KEY, _ALERT = "ansibrightblack", "bold", "ansired bold"


def run_screen(session: ReviewSession) -> None:
    """Until the reviewer leaves. After the last line they may still take it back."""
    keys = KeyBindings()

    def press(key: str, event: KeyPressEvent) -> None:
        if session.is_over and key == "enter":
            event.app.exit()
            return
        try:
            session.press(key)
        except SaysoError as error:
            event.app.exit(exception=error)

    for name in _NAMED_KEYS:
        keys.add(name, eager=name == "escape")(partial(press, name))

    @keys.add("<any>")
    def _(event: KeyPressEvent) -> None:
        if len(event.data) == 1 and event.data.isprintable():
            press(event.data, event)

    keys.add("<bracketed-paste>")(lambda _: None)
    for name in ("c-c", "c-d"):
        keys.add(name)(lambda event: event.app.exit())

    screen = _Screen(session)
    parts = screen.heading, screen.words, screen.reading, screen.choices
    app: Application[None] = Application(
        Layout(HSplit([*map(_window, parts), Window()])), key_bindings=keys, full_screen=True
    )
    app.ttimeoutlen = 0.05  # how long Esc waits to be the start of an arrow key
    app.input.read_keys()  # an Enter pressed while the log was read must approve nothing
    app.run()


def _window(part: Callable[[], Fragments]) -> Window:
    control = FormattedTextControl(lambda: [*part()], show_cursor=False)
    return Window(control, wrap_lines=True, dont_extend_height=True)


class _Screen:
    def __init__(self, session: ReviewSession) -> None:
        self._session = session

    def heading(self) -> Fragments:
        session = self._session
        if session.is_over:
            yield _KEY, f"All {session.done:,} are done.\n"
            return
        logged, labelling = session.candidate.logged, session.labelling
        facts = [f"typed {logged.count:,} times"] * (logged.count > 1)
        facts += [f"{count:,} {name}" for name, count in logged.outcomes.items() if name]
        facts.append(f"{session.candidate.parse.confidence:.0%} sure")
        yield _KEY, f"{session.done + 1:,} of {session.total:,}"
        yield _DIM, printable(f"   {', '.join(facts)}") + "\n"
        if labelling.is_risky:
            yield _ALERT, "Risky: "
            yield "ansired", "once you accept it, this wording can run without a question.\n"

    def words(self) -> Fragments:
        """Rows of words, each over its letter."""
        session = self._session
        if session.is_over:
            return
        sentence, room = session.labelling.sentence, _room()
        styles = {
            index: f"ansi{colour} underline"
            for span, colour in zip(session.labelling.spans, cycle(SLOT_COLOURS))
            for index in range(span.start, span.stop)
        } | dict.fromkeys(session.selection or (), "reverse")
        letters = dict(enumerate(LETTERS, session.first_word))
        below = ""
        yield "", "  "
        for index in range(len(sentence.words)):
            word = printable(sentence.typed(index, index + 1))
            gap = " " * (bool(below) and not sentence.is_glued(index))
            width = max(1, get_cwidth(word))
            if below and len(below + gap) + width > room:
                yield _DIM, f"\n  {below}\n  "
                below = gap = ""
            if index == session.first_word:
                yield "[SetCursorPosition]", ""
            yield "", gap
            yield styles.get(index, ""), word if get_cwidth(word) else f" {word}"
            below += gap + letters.get(index, "").ljust(width)
        yield _DIM, f"\n  {below}\n"

    def reading(self) -> Fragments:
        if self._session.is_over:
            return
        labelling = self._session.labelling
        yield _KEY, printable(f"  {labelling.intent or 'no command'}") + "\n"
        values, width = labelling.read(), max((len(s.slot) for s in labelling.spans), default=0)
        for span, colour in zip(labelling.spans, cycle(SLOT_COLOURS)):
            typed = labelling.sentence.typed(span.start, span.stop)
            value = values.get(span, typed)
            shown = "?" if value is None else labelling.described(span, value)
            yield f"ansi{colour}", printable(f"    {span.slot:<{width}}  {typed}")
            yield "", printable(f" = {shown}") * (shown.casefold() != typed.casefold()) + "\n"
        for objection in labelling.objections():
            yield (
                "ansiyellow",
                "  ! " + "\n    ".join(wrap(printable(objection), _room() - 2)) + "\n",
            )

    def choices(self) -> Fragments:
        session = self._session
        if session.menu:
            yield from self._menu(session.menu)
        elif session.is_over:
            yield from _legend({"Enter": "leave", "Backspace": "take the last one back"})
        else:
            accept = "!" if session.labelling.objections() else "Enter"
            yield from _legend(
                {accept: "accept", "-": "no command", "Tab": "intent", "a-z": "mark words"}
            )
            more = (
                {"←→": "move the letters"}
                if len(session.labelling.sentence.words) > len(LETTERS)
                else {}
            )
            yield from _legend({"Space": "skip", "Backspace": "undo", "Ctrl+C": "leave"} | more)
        yield "ansiyellow", session.message

    def _menu(self, menu: Menu) -> Fragments:
        session = self._session
        legend = {"1-9": "choose"} | ({"0": "no slot"} if session.selection else {})
        legend["a-z"] = "last word" if session.is_choosing_words else "search"
        yield from _legend(legend | ({"↓": "more"} if menu.has_more else {}) | {"Esc": "back"})
        yield _KEY, printable(f"{menu.title}: {menu.typed}") + "\n"
        for number, item in enumerate(menu.shown(), 1):
            yield _KEY, f"  {number} "
            yield "", printable(item)
            yield _DIM, f"  {menu.notes.get(item, '')}\n"


def _room() -> int:
    return max(20, get_app().output.get_size().columns - 3)


def _legend(actions: dict[str, str]) -> Fragments:
    for key, action in actions.items():
        yield _KEY, key
        yield _DIM, f" {action}   "
    yield "", "\n"
