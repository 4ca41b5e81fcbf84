"""What a question asks, apart from its wording.

Two questions that differ in one telling word are near by any measure of similarity, and have
different answers. So every such word must be accounted for, and only the rest may vary.
The word lists are English; in another language every word is a telling one.
"""

import re
from collections.abc import Mapping
from typing import NamedTuple

from sayso.text.words import Sentence


def _table(rows: Mapping[str, str]) -> dict[str, str]:
    return {word: value for value, words in rows.items() for word in words.split()}


_COURTESIES = re.compile(
    r"^(?:(?:hi|hey|hello|so|and|please|(?:can|could|would) you|tell me|remind me|do you know"
    r"|(?:does )?anyone knows?|any idea|i (?:want|need|would like) to know|i wonder) )+"
    r"| (?:please|thanks|thank you)$"
)
_TIMES, _PLACES = "year|date|day|month|time", "city|town|country|state|place"
_REWORDINGS = [
    (re.compile(rf"\b(?:{pattern})\b"), plain)
    for pattern, plain in {
        "can ' t|cannot": "can not",
        "won ' t": "will not",
        r"(\w+)n ' t": r"\1 not",
        "(what|who|when|where|how|why|it|that|there) ?(?:' )?s": r"\1 is",
        "' re": "are",
        "' d": "would",
        f"(?:(?:in|on|at) )?(?:what|which) ({_TIMES})": r"when \1_",
        f"(?:(?:in|at) )?(?:what|which) ({_PLACES})": r"where \1_",
        "(?:what|which) person": "who",
        "what(?: is| was)? (?:the )?(?:kinds?|types?|sorts?) of": "what",
        "(how|what|where|when) to": r"\1",
        "(?:the )?name of": "",
        "(was|were) (.*)set up$": r"\1 \2founded",
        "(a|do)$": r"\1_",  # here they are not idle: "what does X do"
        "(has|have) (.+) got": r"\1 \2",
        "pass(?:ed)? away": "die",
        "head office": "headquarters",
        "capital city": "capital",
        r"what (is|was) the (?:price|cost) of (.+)": r"how much \1 \2 cost",
        r"how much (is|are|was|were) ((?:(?! cost).)+)$": r"how much \1 \2 cost",
    }.items()
]
_ASKING = _table({"who": "who whom", **{word: word for word in ("when", "where", "why", "how")}})
# What may be left unsaid, but may not be said differently.
_FACETS = {
    "unit": {f"{unit}_": unit for unit in f"{_TIMES}|{_PLACES}".split("|")},
    "tense": _table({"now": "is are am do does can", "past": "was were did", "future": "will"}),
    "person": _table({"asker": "i my me we our", "asked": "you your"}),
}
_FILLERS = (
    "what which the a an of be been there please exactly actually really "
    "located situated called named company"
)
_IDLE = frozenset(_FILLERS.split()).union(_ASKING, *_FACETS.values())
_LINKS = frozenset({"in", "on", "at"})  # idle between two telling words
_ANYWHERE = frozenset({"have", "headquarters"})  # their place among the others says nothing
_SAME = _table(
    {
        "start": "started begin began begun founded establish established formed",
        "have": "has",
        "write": "wrote written authored",
        "build": "built construct constructed",
        "make": "made create created",
        "win": "won",
        "speak": "spoke spoken",
        "buy": "bought purchase purchased",
        "sell": "sold",
        "sing": "sang sung",
        "end": "ended finish finished",
        "happen": "occur occurred",
        "headquarters": "headquartered hq based",
        "largest": "biggest",
        "movie": "film",
    }
)
# "Who founded X" asks the same as "who is the founder of X".
_DEEDS = _table(
    {
        "start": "founder founders",
        "write": "author writer",
        "make": "creator maker",
        "invent": "inventor",
        "discover": "discoverer",
        "design": "designer",
        "paint": "painter",
        "owns": "owner",
        "win": "winner",
    }
)
_PUNCTUATION = frozenset('.,;:!?"`()[]¿¡。、')
_POSSESSIVE = "'_"


class Gist(NamedTuple):
    terms: list[str]  # the telling words, in order
    facets: dict[str, set[str]]
    names: frozenset[str]  # words written with a capital: these have no endings and no synonyms
    words: frozenset[str]

    def agrees_with(self, other: "Gist") -> bool:
        return (
            0 < len(self.terms) == len(other.terms)
            and all(map(_is_same_word, self.terms, other.terms))
            and all(other.facets.get(key, own) == own for key, own in self.facets.items())
            and self.names <= other.words
            and other.names <= self.words
        )


def wording_of(question: str) -> str:
    """Its folded words, without punctuation."""
    return " ".join(word for word in Sentence(question).words if word not in _PUNCTUATION)


def gist_of(question: str) -> Gist:
    wording, names = wording_of(question), _names(question)
    text = _COURTESIES.sub("", wording)
    if "a" in names:  # "vitamin A"
        text = re.sub(r"\ba\b", "a_", text)
    for pattern, plain in _REWORDINGS:
        text = pattern.sub(plain, text)
    # A hyphen or an apostrophe says nothing, but a minus or a possessive does.
    text = re.sub(r"' s\b|(?<=s )'", _POSSESSIVE, text)
    words = re.sub(r"'(?!_)|-(?! \d)", " ", text).split()
    facets = {
        key: values
        for key, table in _FACETS.items()
        if (values := {table[word] for word in words if word in table})
    }
    is_yes_or_no = bool(words) and words[0] in _FACETS["tense"]
    asks = {_ASKING[word] for word in words if word in _ASKING}
    facets["asks"] = asks or {"whether" if is_yes_or_no else "what"}
    return Gist(_terms(words, asks), facets, names, frozenset(wording.split()))


def _terms(words: list[str], asks: set[str]) -> list[str]:
    said = [_SAME.get(word, word) for word in words if word not in _IDLE]
    edges = () if asks & {"when", "where"} else (0, len(said) - 1)  # "what is in X", "log in"
    terms = [word for place, word in enumerate(said) if word not in _LINKS or place in edges]
    if terms.count(_POSSESSIVE) == 1:  # "France's capital" is "the capital of France"
        mark = terms.index(_POSSESSIVE)
        terms = terms[mark + 1 :] + terms[:mark]
    if terms and asks == {"who"}:
        terms[0] = _DEEDS.get(terms[0], terms[0])
    return sorted(terms, key=_ANYWHERE.__contains__)


def _is_same_word(one: str, other: str) -> bool:
    """Whether they are equal, or one is the other with a regular ending."""
    stem, longer = sorted((one, other), key=len)
    if len(stem) < 3 or not stem.isalpha():
        return one == other
    plural = "es" if stem.endswith(("s", "x", "ch", "sh")) else "s"
    return longer in (stem, stem + plural, stem.removesuffix("e") + "ed")


def _names(question: str) -> frozenset[str]:
    sentence = Sentence(question)
    typed = [sentence.typed(index, index + 1) for index in range(len(sentence.words))]
    if not any(word.islower() for word in typed):  # in capitals or title case, they mark nothing
        return frozenset()
    later = zip(sentence.words[1:], typed[1:], strict=True)
    return frozenset(word for word, as_typed in later if as_typed[0].isupper() and word != "i")
