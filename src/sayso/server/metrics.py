"""Prometheus metrics. Their labels come from the routes and the model, never from a request."""

import os
from collections.abc import Collection
from functools import cache
from time import perf_counter

from prometheus_client import (
    CollectorRegistry,
    Counter,
    Histogram,
    ProcessCollector,
    generate_latest,
)
from prometheus_client.multiprocess import MultiProcessCollector
from starlette.types import ASGIApp, Message, Receive, Scope, Send

from sayso.runtime.parse import Parse

SHARED_FOLDER = "PROMETHEUS_MULTIPROC_DIR"  # where workers add up their metrics, if set
_BUCKETS = (0.0005, 0.001, 0.0025, 0.005, 0.01, 0.025, 0.05, 0.1, 0.25, 0.5, 1, 2.5, 10)


class Metrics:
    def __init__(self) -> None:
        self._registry = registry = CollectorRegistry()
        ProcessCollector(registry=registry)
        requests = Counter("sayso_requests", "Requests.", ["route", "status"], registry=registry)
        seconds = Histogram(
            "sayso_request_seconds",
            "Time to answer.",
            ["route"],
            buckets=_BUCKETS,
            registry=registry,
        )
        parses = Counter("sayso_parses", "Texts read.", ["intent", "decision"], registry=registry)
        self._requests, self._seconds = cache(requests.labels), cache(seconds.labels)
        self._parses = cache(parses.labels)

    def count(self, parse: Parse) -> None:
        self.count_decision(parse.decision, parse.intent)

    def count_decision(self, decision: str, intent: str | None = None) -> None:
        self._parses(intent or "", decision).inc()

    def text(self) -> bytes:
        if SHARED_FOLDER not in os.environ:
            return generate_latest(self._registry)
        return generate_latest(MultiProcessCollector(None))

    def timing(self, app: ASGIApp, routes: Collection[str]) -> ASGIApp:
        """`app`, with each request counted and timed."""

        async def timed(scope: Scope, receive: Receive, send: Send) -> None:
            started = perf_counter()

            async def recording(message: Message) -> None:
                if message["type"] == "http.response.start":
                    route = scope["path"] if scope["path"] in routes else "other"
                    self._requests(route, message["status"]).inc()
                    self._seconds(route).observe(perf_counter() - started)
                await send(message)

            await app(scope, receive, recording)

        return timed
