"""A simulated news wire: model-written headlines, dealt in a seeded order."""

import re
from collections.abc import Iterator
from itertools import islice
from random import Random
from typing import NamedTuple

from sayso.desk.listings import LISTINGS, read_table

_GAP = 40  # seconds between stories
_FILLER = {"a", "an", "the", "of", "in", "on", "for", "to", "about", "news", "latest"}


class Story(NamedTuple):
    symbol: str | None
    topic: str
    headline: str
    stems: frozenset[str]


class NewsFilter(NamedTuple):
    symbols: tuple[str, ...] = ()
    topic: str | None = None

    def __str__(self) -> str:
        return " · ".join(filter(None, (", ".join(self.symbols), self.topic)))


class Wire:
    def __init__(self, seed: int, opening: int) -> None:
        self._opening = opening
        rng = Random(seed)
        companies: list[Story] = []
        markets: list[Story] = []
        economy: list[Story] = []
        for row in read_table("headlines.csv"):
            deck = {"stock": companies, "economy": economy}.get(row["kind"], markets)
            named = {
                each.symbol: each.name for each in LISTINGS.values() if each.kind == row["kind"]
            }
            for symbol, name in named.items() or [(None, "")]:
                headline = row["headline"].format(name=name, n=rng.randint(2, 9))
                stems = _stems(f"{headline} {row['topic']} {row['keywords']}")
                deck.append(Story(symbol, row["topic"], headline, stems))
        self._decks = (companies, markets, economy)
        for deck in self._decks:
            rng.shuffle(deck)

    def latest(self, now: int, wanted: NewsFilter, count: int) -> list[tuple[int, Story]]:
        """The newest stories that pass the filter, each with its time."""
        choices = [_stems(part) for part in re.split(r",| and | or | & ", wanted.topic or "")]
        passing = (
            (time, story)
            for time, story in self._stories(now)
            if (not wanted.symbols or story.symbol in wanted.symbols)
            and (not wanted.topic or any(stems and stems <= story.stems for stems in choices))
        )
        return list(islice(passing, count))

    def _stories(self, now: int) -> Iterator[tuple[int, Story]]:
        """Every story once, newest first. The decks take turns, and start again when spent."""
        newest, turns = (now - self._opening) // _GAP, len(self._decks)
        for age in range(turns * max(map(len, self._decks))):
            place, turn = divmod(newest - age, turns)
            deck = self._decks[turn]
            if age // turns < len(deck):
                yield self._opening + (newest - age) * _GAP, deck[place % len(deck)]


def _stems(text: str) -> frozenset[str]:
    """Words cut short, so that "regulators" finds "regulation" and "rates" finds "rate"."""
    words = re.findall(r"[\w&]+", text.casefold())
    return frozenset(word.removesuffix("s")[:7] for word in words if word not in _FILLER)
