"""Search Unicode for the legal text that costs most, beside 1,000 ordinary characters.

    python -m benchmarks.worst_text MODEL ...

It exits with 1 if any text takes over twice as long.
"""

import sys
import time
import tracemalloc

from hypothesis import HealthCheck, example, given, settings, target
from hypothesis import strategies as st

import sayso
from sayso.augment.neutral import neutral_sentences

_LIMIT = sayso.MAX_TEXT_LENGTH
_PARTS = [
    "1",
    "12",
    "one",
    "may",
    "$",
    "/",
    "-",
    ".",
    ",",
    " ",
    " ",
    "no",
    "and",
    "a",
    "qzxjk",
    "to",
]


def cost(model: sayso.Model, text: str) -> float:
    """CPU seconds, at best."""
    times = []
    for _ in range(3):
        start = time.process_time()
        model.parse(text)
        times.append(time.process_time() - start)
    return min(times)


def peak(model: sayso.Model, text: str) -> int:
    """Bytes that Python and NumPy allocate. The network's own follow its input's length."""
    tracemalloc.start()
    model.parse(text)
    most = tracemalloc.get_traced_memory()[1]
    tracemalloc.stop()
    return most


def worst_ratio(path: str) -> float:
    model = sayso.load(path)
    commands = [line for intent in model.schema.intents for line in model.examples(intent)]
    lines = commands or [line.text for line in neutral_sentences(model.schema.language)]
    ordinary = " ".join(lines * 50)[:_LIMIT]
    usual, costs = cost(model, ordinary), {}
    words = st.sampled_from([*_PARTS, *(f"{word} " for word in ordinary.split())])

    @settings(
        max_examples=150, deadline=None, derandomize=True, suppress_health_check=list(HealthCheck)
    )
    @given(
        st.lists(words | st.text(max_size=3), min_size=1, max_size=5),
        st.sampled_from([380, 760, _LIMIT]),
    )
    @example(["㍿"], _LIMIT)
    @example(["1", " "], 760)
    @example(["1", "/"], 380)
    def search(parts: list[str], length: int) -> None:
        text = ("".join(parts) * _LIMIT)[:length]
        costs[text] = cost(model, text)
        target(costs[text])

    search()
    worst = max(costs, key=costs.__getitem__)
    print(
        f"{path}: {1000 * usual:.1f} ms; at worst {costs[worst] / usual:.1f} times that, and "
        f"{peak(model, worst) / peak(model, ordinary):.1f} times the memory, for {worst[:30]!r}..."
    )
    return costs[worst] / usual


if __name__ == "__main__":
    sys.exit(max(map(worst_ratio, sys.argv[1:])) > 2)
