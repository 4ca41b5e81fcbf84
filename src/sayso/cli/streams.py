"""Every command's standard streams: UTF-8 whatever the locale, and a plain error if they fail."""

import codecs
import errno
import io
import os
import re
import sys
from collections.abc import Iterator
from contextlib import contextmanager
from typing import Any, TextIO

import click

from sayso.errors import Location, SaysoError, printable

# It is told by its first bytes, since it may otherwise pass as UTF-8.
_UTF_16 = re.compile(rb"\xff\xfe|\xfe\xff|(?:[^\0]\0){2}|(?:\0[^\0]){2}")


class Mistake(click.ClickException):
    """A SaysoError, as click shows it."""

    exit_code = 2

    def __init__(self, error: SaysoError) -> None:
        super().__init__("\n".join(map(printable, str(error).split("\n"))))


@contextmanager
def utf8_streams() -> Iterator[None]:
    before = sys.stdin, sys.stdout
    if isinstance(sys.stderr, io.TextIOWrapper):
        sys.stderr.reconfigure(encoding="utf-8", errors="backslashreplace")
    if isinstance(sys.stdin, io.TextIOWrapper | None):
        sys.stdin = io.TextIOWrapper(io.BufferedReader(_Input(sys.stdin)), "utf-8")
    if isinstance(sys.stdout, io.TextIOWrapper | None):
        output = io.BufferedWriter(_Output(sys.stdout))
        sys.stdout = io.TextIOWrapper(output, "utf-8", "backslashreplace", line_buffering=True)
    try:
        yield
    finally:
        sys.stdin, sys.stdout = before


class _Stream(io.RawIOBase):
    """The unbuffered bytes under a standard stream, which is None if it was closed."""

    def __init__(self, stream: TextIO | None) -> None:
        self._raw: Any = stream and getattr(stream.buffer, "raw", stream.buffer)

    def _opened(self) -> Any:
        if self._raw is None:
            raise OSError(errno.EBADF, "it is closed")
        return self._raw

    def fileno(self) -> int:
        return int(self._opened().fileno())

    def isatty(self) -> bool:
        return self._raw is not None and self._raw.isatty()


class _Input(_Stream):
    """Gives every line before the first that is not UTF-8, and then fails."""

    def __init__(self, stream: TextIO | None) -> None:
        super().__init__(stream)
        self._decoder = codecs.getincrementaldecoder("utf-8")()
        self._line = 1
        self._is_begun = False
        self._misfit: str | None = None

    def readable(self) -> bool:
        return True

    def readinto(self, buffer: Any) -> int:
        data = b"" if self._misfit else self._valid(self._next(len(buffer)))
        if self._misfit and not data:
            raise SaysoError(
                f"the encoding is not UTF-8, but perhaps {self._misfit}. Convert it to UTF-8.",
                Location("standard input", self._line),
            )
        self._line += data.count(b"\n")
        buffer[: len(data)] = data
        return len(data)

    def _next(self, size: int) -> bytes:
        try:
            return bytes(self._opened().read(size))
        except OSError as error:
            raise SaysoError(
                f"cannot read it ({error.strerror}). Pipe the lines in, or redirect a file.",
                Location("standard input"),
            ) from error

    def _valid(self, data: bytes) -> bytes:
        if not self._is_begun and _UTF_16.match(data):
            self._misfit = "UTF-16"
            return b""
        self._is_begun = True
        try:
            self._decoder.decode(data, final=not data)
        except UnicodeDecodeError as error:
            self._misfit = "Latin-1"
            start = max(0, error.start - (len(error.object) - len(data)))  # less what it held
            return data[: data.rfind(b"\n", 0, start) + 1]
        return data


class _Output(_Stream):
    """Fails once. What is still buffered is then dropped, so that the exit is quiet."""

    _has_failed = False

    def writable(self) -> bool:
        return True

    def write(self, data: Any) -> Any:
        if self._has_failed:
            return len(data)
        try:
            return self._opened().write(data)
        except OSError as error:
            self._has_failed = True
            if error.errno == errno.EPIPE:  # the reader has all it wants, and click ends quietly
                raise
            message = f"cannot write to it ({error.strerror}). Check where it leads, and the space."
            raise Mistake(SaysoError(message, Location("standard output"))) from error


def say(line: str) -> None:
    """Tell the person, on standard error."""
    click.echo(printable(line), err=True)


def utf8_argument(text: str) -> str:
    """A text from the command line, which Python has decoded by the locale."""
    try:
        return os.fsencode(text).decode()
    except UnicodeError as error:
        raise SaysoError("the text's encoding is not UTF-8. Set the terminal to UTF-8.") from error
