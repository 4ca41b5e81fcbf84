"""Working through a stream of lines in flat memory, in order, without waiting for more input."""

import codecs
import io
import os
import signal
from collections.abc import Callable, Iterator
from typing import Any

_CHUNK_BYTES = 8192
_work: Callable[[list[str]], Any]  # set once in each worker process


def line_chunks(stream: io.RawIOBase, keep: int) -> Iterator[list[str]]:
    """The whole lines that have arrived so far. A line is held only up to `keep` characters."""
    decoder = codecs.getincrementaldecoder("utf-8-sig")()
    begun = ""
    while data := stream.read(_CHUNK_BYTES):
        *lines, begun = (begun[: keep + 1] + decoder.decode(data)).split("\n")
        if lines:
            yield [line.removesuffix("\r")[:keep] for line in lines]
    if last := begun + decoder.decode(b"", final=True):
        yield [last.removesuffix("\r")[:keep]]


def map_in_order[Result](
    work: Callable[[list[str]], Result], chunks: Iterator[list[str]], jobs: int
) -> Iterator[tuple[int, Result]]:
    """Each chunk's length and result. With 0 jobs there is one process for each core."""
    jobs = jobs or os.process_cpu_count() or 1
    if jobs == 1:
        yield from ((len(chunk), work(chunk)) for chunk in chunks)
        return
    from concurrent.futures import Future, ProcessPoolExecutor
    from multiprocessing import get_context
    from queue import Queue
    from threading import Thread

    # A thread reads ahead, so that a result is printed while the next line is still awaited.
    pending: Queue[tuple[int, Future[Result]] | Exception | None] = Queue(maxsize=2 * jobs)

    def submit_all() -> None:
        if hasattr(signal, "pthread_sigmask"):  # workers inherit it: no Ctrl-C while they start
            signal.pthread_sigmask(signal.SIG_BLOCK, [signal.SIGINT])
        try:
            for chunk in chunks:
                pending.put((len(chunk), pool.submit(_do_work, chunk)))
            pending.put(None)
        except Exception as error:
            pending.put(error)

    with ProcessPoolExecutor(jobs, get_context("spawn"), _keep_work, (work,)) as pool:
        Thread(target=submit_all, daemon=True).start()
        while submitted := pending.get():
            if isinstance(submitted, Exception):
                raise submitted
            yield submitted[0], submitted[1].result()


def _keep_work(work: Callable[[list[str]], Any]) -> None:
    from multiprocessing import parent_process
    from threading import Thread

    def end_with_parent() -> None:
        if parent := parent_process():
            parent.join()
            os._exit(1)

    global _work
    _work = work
    signal.signal(signal.SIGINT, signal.SIG_IGN)  # Ctrl-C is for the parent to handle
    Thread(target=end_with_parent, daemon=True).start()


def _do_work(chunk: list[str]) -> Any:
    return _work(chunk)
