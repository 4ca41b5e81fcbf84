"""Writing a file so that it is either whole or untouched."""

import os
import signal
import threading
from collections.abc import Iterator, Mapping
from contextlib import contextmanager, suppress
from pathlib import Path
from typing import BinaryIO

from sayso.errors import Location, SaysoError

FilePath = str | os.PathLike[str]

_STOP_SIGNALS = [each for each in signal.Signals if each.name in ("SIGTERM", "SIGHUP")]


@contextmanager
def replacing(path: FilePath) -> Iterator[BinaryIO]:
    """Open a draft beside `path` that takes its place only once it is complete."""
    target = Path(path).resolve()
    draft = target.parent / f".sayso-{os.urandom(4).hex()}.part"
    with _cleaning_up_before_a_stop():
        try:
            _check_not_special(path)
            with draft.open("xb") as file:
                yield file
                file.flush()
                os.fsync(file.fileno())
            draft.replace(target)
        except OSError as error:
            raise SaysoError(
                f"cannot write the file ({error.strerror}). Check its folder and the free space.",
                Location(path),
            ) from error
        finally:
            with suppress(OSError):
                draft.unlink()


def write_new_files(folder: FilePath, contents: Mapping[str, bytes]) -> list[Path]:
    """Write every file or none, and touch none that is already there."""
    paths = {Path(folder, name): content for name, content in contents.items()}
    if taken := sorted(path.name for path in paths if os.path.lexists(path)):
        raise SaysoError(
            f"the folder already holds {', '.join(taken)}, so nothing was written. "
            "Choose another folder, or move what exists there.",
            Location(folder),
        )
    try:
        Path(folder).mkdir(parents=True, exist_ok=True)
    except OSError as error:
        raise SaysoError(
            f"cannot make the folder ({error.strerror}). Choose another.", Location(folder)
        ) from error
    with _cleaning_up_before_a_stop():
        try:
            for path, content in paths.items():
                with replacing(path) as file:
                    file.write(content)
        except BaseException:
            for path in paths:
                with suppress(OSError):
                    path.unlink()
            raise
    return list(paths)


def check_writable(path: FilePath, *inputs: FilePath) -> None:
    """Refuse, before any long work, an output that cannot be written or that is an input."""
    target = Path(path).resolve()
    if any(target == Path(each).resolve() for each in inputs):
        raise SaysoError(
            "this file is also an input. Give the output another name.", Location(path)
        )
    _check_not_special(path)
    if not os.access(target.parent, os.W_OK):
        raise SaysoError(
            "cannot write a file here. Name one in a folder that exists.", Location(path)
        )


def _check_not_special(path: FilePath) -> None:
    """A draft must not take the place of a folder, pipe or device."""
    if os.path.exists(path) and not os.path.isfile(path):  # noqa: PTH110, PTH113 (Path's may raise)
        raise SaysoError("cannot write here: this is not a plain file. Name one.", Location(path))


@contextmanager
def _cleaning_up_before_a_stop() -> Iterator[None]:
    """A signal that would end the process at once first unwinds this block, and then ends it.

    A program's own handlers are left alone. Python lets only the main thread set one.
    """
    is_main = threading.current_thread() is threading.main_thread()
    ours = [each for each in _STOP_SIGNALS if is_main and signal.getsignal(each) is signal.SIG_DFL]
    received: list[int] = []

    def unwind(number: int, _frame: object) -> None:
        received.append(number)
        if len(received) == 1:
            raise SystemExit(128 + number)

    try:
        for each in ours:
            signal.signal(each, unwind)
        yield
    finally:
        for each in ours:
            signal.signal(each, signal.SIG_DFL)
        if received:
            signal.raise_signal(received[0])
