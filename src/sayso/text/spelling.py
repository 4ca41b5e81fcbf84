"""Finding the words or names that a misspelt one is near to."""

import re
from collections import defaultdict
from collections.abc import Collection, Iterable
from functools import cached_property

_SHORTEST = 3
_LONG = 7  # from this length on, two edits are allowed
_DIGITS = re.compile(r"\d+(?:[.,]\d+)*").findall


def within_edits(text: str, choices: Collection[str], max_edits: int) -> dict[str, int]:
    """The choices near `text`, with their edits. A swap is one edit, and digits must agree."""
    from rapidfuzz import distance, process  # late: most texts need no repair

    hits = process.extract(
        text, choices, scorer=distance.OSA.distance, score_cutoff=max_edits, limit=None
    )
    digits = _DIGITS(text)
    return {choice: int(edits) for choice, edits, _ in hits if _DIGITS(choice) == digits}


class Speller:
    def __init__(self, vocabulary: Iterable[str]) -> None:
        self._vocabulary = tuple(vocabulary)

    def near(self, word: str, max_edits: int) -> dict[str, int]:
        """The near entries that share the word's first or last letter, with their edits."""
        by_first, by_last = self._index
        pool: list[str] = []
        for length in range(len(word) - max_edits, len(word) + max_edits + 1):
            pool += by_first.get((length, word[:1]), ())
            pool += by_last.get((length, word[-1:]), ())
        return within_edits(word, pool, max_edits) if pool else {}

    def nearest(self, word: str, max_edits: int) -> list[str]:
        edits = self.near(word, max_edits)
        least = min(edits.values(), default=0)
        return [entry for entry, count in edits.items() if count == least]

    def repair(self, word: str) -> str:
        """The one clearly nearest word of the vocabulary, or `word` itself."""
        if len(word) < _SHORTEST:
            return word
        near = self.near(word, 2 if len(word) >= _LONG else 1)
        # Typists rarely miss the first letter, other than by swapping it with the second.
        if (swapped := word[1] + word[0] + word[2:]) in near:
            return swapped
        # Between equally near words, swapped letters are likeliest, and then a dropped one.
        ranks = {
            entry: (count, set(entry) != set(word), len(entry) <= len(word))
            for entry, count in near.items()
            if entry[0] == word[0] and len(entry) >= _SHORTEST and entry.isalpha()
        }
        nearest = [entry for entry, rank in ranks.items() if rank == min(ranks.values())]
        return nearest[0] if len(nearest) == 1 else word

    @cached_property
    def _index(self) -> tuple[dict[tuple[int, str], list[str]], ...]:
        """The entries by their length and first letter, and by their length and last."""
        by_first, by_last = defaultdict(list), defaultdict(list)
        for entry in self._vocabulary:
            by_first[len(entry), entry[:1]].append(entry)
            by_last[len(entry), entry[-1:]].append(entry)
        return by_first, by_last
