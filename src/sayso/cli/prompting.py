"""The shell's line editor: history, completion of listed names, and slots coloured as you type."""

import re
from bisect import bisect_left
from collections.abc import Callable, Iterator, Mapping
from itertools import cycle
from pathlib import Path

import click
from prompt_toolkit import PromptSession
from prompt_toolkit.completion import CompleteEvent, Completer, Completion
from prompt_toolkit.document import Document
from prompt_toolkit.formatted_text import StyleAndTextTuples
from prompt_toolkit.history import FileHistory, History, InMemoryHistory
from prompt_toolkit.lexers import Lexer

import sayso
from sayso.cli.display import SLOT_COLOURS
from sayso.domain.schema import Schema
from sayso.values.specs import ListSpec

_MOST_OFFERED = 50
_LONGEST_NAME = 6  # in words


class NameCompleter(Completer):
    def __init__(self, schema: Schema, commands: Mapping[str, str]) -> None:
        notes = {
            name: kind if name == value else f"{kind} {value}"
            for kind, spec in schema.types.items()
            if isinstance(spec, ListSpec)
            for value, names in spec.values.items()
            for name in (value, *names)
        }
        self._entries = sorted(
            (name.casefold(), name, note) for name, note in {**notes, **commands}.items()
        )

    def get_completions(
        self, document: Document, complete_event: CompleteEvent
    ) -> Iterator[Completion]:
        """Names that begin with the last words typed, the most words first: "bank of am"."""
        typed = document.text_before_cursor
        starts = [word.start() for word in re.finditer(r"^:|\b\w", typed)]
        for start in starts[-_LONGEST_NAME:]:
            prefix = typed[start:].casefold()
            first = bisect_left(self._entries, (prefix,))
            nearby = self._entries[first : first + _MOST_OFFERED]
            if found := [entry for entry in nearby if entry[0].startswith(prefix)]:
                for _, name, note in found:
                    yield Completion(name, start - len(typed), display_meta=note)
                return


class SlotLexer(Lexer):
    def __init__(self, model: sayso.Model) -> None:
        self._model = model

    def lex_document(self, document: Document) -> Callable[[int], StyleAndTextTuples]:
        return lambda number: self._coloured(document.lines[number])

    def _coloured(self, line: str) -> StyleAndTextTuples:
        if line.startswith(":") or len(line) > sayso.MAX_TEXT_LENGTH:
            return [("", line)]
        pieces: StyleAndTextTuples = []
        position = 0
        for parse in self._model.parse_all(line):
            offset = line.index(parse.text, position)
            for slot, colour in zip(parse.slots, cycle(SLOT_COLOURS)):
                pieces += [("", line[position : offset + slot.start]), (f"ansi{colour}", slot.text)]
                position = offset + slot.end
        return [*pieces, ("", line[position:])]


def typed_lines(
    model: sayso.Model, commands: Mapping[str, str], history: Path | None
) -> Iterator[str]:
    """Each line until Ctrl+D. Ctrl+C drops the line being typed."""
    session: PromptSession[str] = PromptSession(
        "sayso> ",
        history=_history(history),
        completer=NameCompleter(model.schema, commands),
        complete_while_typing=False,
        lexer=SlotLexer(model),
    )
    while True:
        try:
            yield session.prompt()
        except KeyboardInterrupt:
            continue
        except EOFError:
            return


def _history(path: Path | None) -> History:
    if path is None:
        return InMemoryHistory()
    try:
        path.parent.mkdir(parents=True, exist_ok=True)
        path.touch(mode=0o600)  # commands are private
    except OSError as error:
        click.echo(f"History is not kept in {path}: {error.strerror}.", err=True)
        return InMemoryHistory()
    return FileHistory(path)
