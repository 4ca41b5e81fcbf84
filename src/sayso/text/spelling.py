"""Repairing a misspelt word to one of the domain's own."""

from collections import defaultdict
from collections.abc import Iterable

_SHORTEST = 3
_LONG = 7  # from this length on, two edits are allowed


class Speller:
    def __init__(self, vocabulary: Iterable[str]) -> None:
        self._by_initial: dict[str, list[str]] = defaultdict(list)
        for word in sorted(vocabulary):
            if len(word) >= _SHORTEST and word.isalpha():
                self._by_initial[word[0]].append(word)

    def repair(self, word: str) -> str:
        """The one clearly nearest word of the vocabulary, or `word` itself."""
        if len(word) < _SHORTEST:
            return word
        from rapidfuzz import distance, process  # late: most texts need no repair

        # Typists rarely miss the first letter, other than by swapping it with the second.
        choices = self._by_initial.get(word[0], [])
        if (swapped := word[1] + word[0] + word[2:]) in self._by_initial.get(word[1], ()):
            return swapped
        edits = 2 if len(word) >= _LONG else 1
        matches = process.extract(word, choices, scorer=distance.OSA.distance, score_cutoff=edits)
        # Between equally near words, swapped letters are likeliest, and then a dropped one.
        ranks = {
            match: (count, set(match) != set(word), len(match) <= len(word))
            for match, count, _ in matches
        }
        nearest = [match for match, rank in ranks.items() if rank == min(ranks.values())]
        return nearest[0] if len(nearest) == 1 else word
