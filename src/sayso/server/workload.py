"""Sharing one core between requests, and refusing those that would wait too long."""

import asyncio
from collections import deque
from collections.abc import Callable, Iterator
from concurrent.futures import ThreadPoolExecutor
from contextlib import contextmanager
from time import perf_counter
from typing import Any

from starlette.exceptions import HTTPException

MAX_TEXTS = 4000
_SLICE = 0.02  # seconds of jobs between two looks at the sockets


def overloaded() -> HTTPException:
    cause = "The server has too much to do. Try again in a moment."
    return HTTPException(503, cause, {"Retry-After": "1"})


class Workload:
    def __init__(self) -> None:
        self._texts = 0
        self._jobs: deque[tuple[Callable[[], Any], asyncio.Future[Any]]] = deque()
        self._thread = ThreadPoolExecutor(1)

    @contextmanager
    def admitting(self, texts: int = 1) -> Iterator[None]:
        if self._texts + texts > MAX_TEXTS:
            raise overloaded()
        self._texts += texts
        try:
            yield
        finally:
            self._texts -= texts

    def aside[Result](self, job: Callable[[], Result]) -> asyncio.Future[Result]:
        """Queue a long job for the one other thread, so that the event loop goes on answering."""
        return asyncio.get_running_loop().run_in_executor(self._thread, job)

    def in_turn[Result](self, job: Callable[[], Result]) -> asyncio.Future[Result]:
        """Queue a short job for the event loop, which is cheaper than a thread.

        A batch queues again for each text, so a single command never waits for all of it.
        """
        loop = asyncio.get_running_loop()
        if not self._jobs:
            loop.call_soon(self._work, perf_counter())
        outcome: asyncio.Future[Result] = loop.create_future()
        self._jobs.append((job, outcome))
        return outcome

    def _work(self, paused: float) -> None:
        """Run jobs for at least as long as the sockets had, so that refusals cannot starve them."""
        started = perf_counter()
        deadline = started + max(_SLICE, started - paused)
        while self._jobs and perf_counter() < deadline:
            job, outcome = self._jobs.popleft()
            if not outcome.cancelled():
                try:
                    outcome.set_result(job())
                except Exception as error:
                    outcome.set_exception(error)
        if self._jobs:
            asyncio.get_running_loop().call_soon(self._work, perf_counter())
