"""The tables that are put together from several results."""

from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from statistics import fmean

from benchmarks.datasets import FEWSHOT, NAMES, OWN, TOPV2
from benchmarks.peers.engines import PEERS
from benchmarks.results import Result

TITLES = {"sayso": "Sayso", "compact": "compact"} | {key: p.title for key, p in PEERS.items()}
_WITH_SLOTS = ("sayso", "compact", "classic", "snips", "rasa")
_IN_README = ("sayso", "classic", "snips", "rasa", "setfit")
_SPEED = {
    "p50_ms": "median parse, ms",
    "p99_ms": "99th percentile, ms",
    "batch": "`parse_batch`, lines a second",
    "file": "`sayso parse` on a file, lines a second",
    "cold_s": "start to first parse, s",
    "cli_cold_s": "the same on the command line, s",
    "rss_mb": "resident memory, MB",
    "model_mb": "model, MB",
    "train_seconds": "training, CPU s",
}
Rows = Iterator[Sequence[str]]


class Figures:
    """Looks figures up, and notes which results a page has drawn on."""

    def __init__(self, results: Mapping[str, Result]) -> None:
        self.results = results
        self.used: dict[str, Result] = {}

    def get(self, name: str, key: str) -> float | None:
        if name not in self.results or key not in self.results[name].figures:
            return None
        self.used[name] = self.results[name]
        return self.used[name].figures[key]

    def percent(self, sets: str | Sequence[str], engine: str, key: str) -> str:
        """Of one set, or the mean of several. Empty unless all were measured."""
        names = [sets] if isinstance(sets, str) else sets
        values = [self.get(f"accuracy/{name}/{engine}", key) for name in names]
        known = [value for value in values if value is not None]
        return f"{100 * fmean(known):.1f}" if len(known) == len(values) else ""

    def number(self, name: str, key: str, form: str | None = None) -> str:
        value = self.get(name, key)
        return "" if value is None else format(value, form or (",.0f" if value >= 100 else ".3g"))

    def origin(self, name: str) -> list[str]:
        """How many seeds Sayso's figures on a set are from, and which commit."""
        result = self.results.get(f"accuracy/{name}/sayso")
        return [str(len(result.seeds)), result.commit] if result else ["", ""]


def _titles(engines: Iterable[str]) -> list[str]:
    return [TITLES[engine] for engine in engines]


def headline(figures: Figures) -> Rows:
    yield ["on people's own text", *_titles(_IN_README)]
    rows = {
        "TOPv2, 20 lines an intent, mean of four domains: exact match, %": (TOPV2, "exact_match"),
        "the same: intent, %": (TOPV2, "intent_accuracy"),
        "MIT Restaurant, 100 lines: exact match, %": ("mit-restaurant", "exact_match"),
        "BANKING77, 10 lines an intent: intent, %": ("banking77-10", "intent_accuracy"),
    }
    for label, (sets, key) in rows.items():
        yield [label, *(figures.percent(sets, engine, key) for engine in _IN_README)]


def headline_speed(figures: Figures) -> Rows:
    engines = ("sayso", "compact", *_IN_README[1:])
    yield ["trading commands, one core", *_titles(engines)]
    for key in ("p50_ms", "model_mb"):
        yield [_SPEED[key], *(figures.number(f"speed/{engine}", key) for engine in engines)]


def exact(figures: Figures) -> Rows:
    yield ["exact match (slot F1)", *_titles(_WITH_SLOTS)]
    for name in NAMES:
        pairs = [
            [figures.percent(name, engine, key) for key in ("exact_match", "slot_f1")]
            for engine in _WITH_SLOTS
        ]
        if name not in ("banking77-10", "trec", "clinc150"):  # they have no slots
            yield [name, *(f"{whole} ({slots})" if slots else whole for whole, slots in pairs)]


def intents(figures: Figures) -> Rows:
    engines = (*_WITH_SLOTS, "setfit")
    special = {
        "mit-restaurant": {},  # it has one intent
        "trec": {", 6 parents": "parent_accuracy", ", 50 intents": "intent_accuracy"},
        "clinc150": {", in scope": "in_scope_accuracy", ", out of scope": "out_of_scope_recall"},
    }
    yield ["intent accuracy", *_titles(engines)]
    for name in NAMES:
        for part, key in special.get(name, {"": "intent_accuracy"}).items():
            yield [name + part, *(figures.percent(name, engine, key) for engine in engines)]


def decisions(figures: Figures) -> Rows:
    yield ["set", "acted on, %", "acts that are wrong, %", "calibration error", "seeds", "commit"]
    for name in NAMES:
        shares = (figures.percent(name, "sayso", key) for key in ("acted", "wrong_acts"))
        error = figures.number(f"accuracy/{name}/sayso", "calibration_error", ".3f")
        yield [name, *shares, error, *figures.origin(name)]


def by_value(figures: Figures) -> Rows:
    own = [figures.results.get(f"accuracy/{name}/sayso") for name in OWN]
    keys = {key for result in own if result for key in result.figures if "by_value/" in key}
    yield ["", *OWN]
    yield ["exact match", *(figures.percent(name, "sayso", "by_value/all") for name in OWN)]
    yield ["the same, compact", *(figures.percent(n, "compact", "by_value/all") for n in OWN)]
    for key in sorted(keys - {"by_value/all"}):
        yield [key.replace("by_value/", "kind: "), *(figures.percent(n, "sayso", key) for n in OWN)]
    acted = (figures.percent(name, "sayso", "risky_acted") for name in OWN)
    yield ["right, complete risky commands that get `act`", *acted]
    wrong = (figures.number(f"accuracy/{name}/sayso", "risky_wrongly_acted") for name in OWN)
    yield ["wrong risky acts, a count", *wrong]


def safety(figures: Figures) -> Rows:
    def cell(name: str, keys: Sequence[str]) -> str:
        counts = (figures.number(f"accuracy/{name}/sayso", f"safety/{key}") for key in keys)
        return " of ".join(filter(None, counts)).removesuffix("0 of 0")

    rows = {
        "lines": ["lines"],
        "wrong risky acts": ["wrong_risky"],
        "other wrong acts": ["wrong_harmless"],
        "acts with an intent or slot that the labels predate": ["added"],
        "clear risky commands that run": ["risky_run", "risky"],
        "other clear commands that run": ["harmless_run", "harmless"],
    }
    yield ["", *OWN]
    for label, keys in rows.items():
        yield [label, *(cell(name, keys) for name in OWN)]


def speed(figures: Figures) -> Rows:
    yield ["", *TITLES.values()]
    for key, label in _SPEED.items():
        yield [label, *(figures.number(f"speed/{engine}", key) for engine in TITLES)]
    seconds = (figures.number(f"accuracy/snips-70/{engine}", "train_seconds") for engine in TITLES)
    yield ["training on snips-70, CPU s", *seconds]


def speed_on_new_text(figures: Figures) -> Rows:
    yield ["ms", "median: Sayso", "classic", "99th percentile: Sayso", "classic"]
    keys = [f"{engine}/{key}" for key in ("p50_ms", "p99_ms") for engine in ("sayso", "classic")]
    for name in FEWSHOT:
        yield [name, *(figures.number(f"speed/{name}", key) for key in keys)]


TABLES: dict[str, Callable[[Figures], Rows]] = {
    table.__name__.replace("_", "-"): table
    for table in (
        headline,
        headline_speed,
        exact,
        intents,
        decisions,
        by_value,
        safety,
        speed,
        speed_on_new_text,
    )
}
