"""Putting a sentence's date words into the one small English vocabulary of the grammar."""

from bisect import bisect_right
from itertools import accumulate
from typing import Any

from sayso.text.words import Sentence
from sayso.values.locales import base_language
from sayso.values.numbers.words import Role, number_words
from sayso.values.phrases import Phrases, strip_accents

MONTHS = (
    *("january", "february", "march", "april", "may", "june", "july"),
    *("august", "september", "october", "november", "december"),
)
WEEKDAYS = ("monday", "tuesday", "wednesday", "thursday", "friday", "saturday", "sunday")
DAYS_FROM_TODAY = {"ereyesterday": -2, "yesterday": -1, "today": 0, "tomorrow": 1, "overmorrow": 2}

_ORDINALS = (
    *("first", "second", "third", "fourth", "fifth", "sixth", "seventh", "eighth", "ninth"),
    *("tenth", "eleventh", "twelfth", "thirteenth", "fourteenth", "fifteenth", "sixteenth"),
    *("seventeenth", "eighteenth", "nineteenth", "twentieth"),
)
# Each entry is `gloss=phrase|phrase`. Other languages add to the names that dateparser knows.
_GLOSSES = {
    "en": "tomorrow=tmrw|tmr|tomorow|tommorow|tommorrow, today evening=tonight|tonite, "
    "overmorrow=day after tomorrow|the day after tomorrow, yesterday evening=last night, "
    "ereyesterday=day before yesterday|the day before yesterday, oclock=o'clock|o clock, "
    "am=a.m|a.m., pm=p.m|p.m., noon=midday, to=until|till|til|through|thru, th=st|nd|rd, "
    "tue=tues, wed=weds, thu=thur|thurs, sep=sept, later=from now, at=@, now=right now, "
    "this=coming|this coming, last=previous|past|this past, "
    "quarter past=a quarter past, quarter to=a quarter to, "
    "30 th=thirtieth, 31 th=thirty first",
    "de": "at=um, on=am, the=den|dem|der, oclock=uhr, from=von|vom, to=bis|bis zum, "
    "next=nächsten|nächster|kommenden, last=letzten|letzter, this=diesen, "
    "morning=früh|morgens|vormittag|vormittags, today morning=heute morgen, "
    "afternoon=nachmittag|nachmittags, evening=abend|abends, noon=mittag|mittags, "
    "midnight=mitternacht, half to=halb, quarter past=viertel nach, quarter to=viertel vor",
    "es": "30=y media, 15=y cuarto, "
    "at=a las|a la, the=el, of=de|del, to=hasta|al, next=próximo|que viene, last=pasado, "
    "this=este|esta, morning=de la mañana|por la mañana, today morning=esta mañana, "
    "afternoon=de la tarde|por la tarde, evening=de la noche|por la noche, "
    "today evening=esta noche, noon=mediodía, midnight=medianoche, overmorrow=pasado mañana",
    "fr": "30=et demie, 15=et quart, "
    "at=à, the=le, from=de|du, to=au|jusqu'à, h=h|heure|heures, th=er, next=prochain, "
    "last=dernier, this=ce, morning=matin|du matin, afternoon=après midi|de l'après midi, "
    "evening=soir|du soir, noon=midi, midnight=minuit",
    "it": "30=e mezza|e mezzo, 15=e un quarto, in=tra|fra, "
    "at=alle|alle ore, the=il, from=dalle|dal, to=al|fino a, next=prossimo|prossima, "
    "last=scorso|scorsa, this=questo, morning=mattina|di mattina, today evening=stasera, "
    "afternoon=pomeriggio|del pomeriggio, evening=sera|di sera, noon=mezzogiorno, "
    "midnight=mezzanotte",
    "tr": "at=saat, next=gelecek|önümüzdeki, last=geçen, this=bu, morning=sabah, "
    "afternoon=öğleden sonra, evening=akşam, noon=öğlen, later=sonra",
    "zh": "oclock=点|点钟|时, 30=半, minutes=分, th=日|号, year=年, to=到|至, from=从, "
    "morning=早上|上午|凌晨, afternoon=下午, evening=晚上, today evening=今晚, noon=中午, "
    "later=后|以后, ago=前|以前, overmorrow=后天, ereyesterday=前天",
}
_RELATIVE = {
    **{"2 day ago": "ereyesterday", "1 day ago": "yesterday", "0 day ago": "today"},
    **{"in 1 day": "tomorrow", "in 2 day": "overmorrow", "0 second ago": "now"},
    **{
        form.format(unit): f"{which} {unit}"
        for form, which in (("1 {} ago", "last"), ("0 {} ago", "this"), ("in 1 {}", "next"))
        for unit in ("week", "month", "year")
    },
}
_SHORT_WEEKDAYS = frozenset(name[:3] for name in WEEKDAYS)
_UNIVERSAL = frozenset({"am", "pm", "utc", "gmt", "t", "z"})


class Gloss:
    """A sentence in the grammar's words, each ending in a space, and its own words' offsets."""

    def __init__(self, sentence: Sentence, glosses: list[str]) -> None:
        self.sentence = sentence
        self.line = "".join(glosses)
        self.offsets = [0, *accumulate(map(len, glosses))]

    def word_at(self, offset: int) -> int | None:
        """The word that starts at an offset of the line. None inside the gloss of one word."""
        index = bisect_right(self.offsets, offset) - 1
        return index if self.offsets[index] == offset else None


class Glossary:
    def __init__(self, language: str) -> None:
        self._english = base_language(language) == "en"
        glosses = {
            phrase: str(meaning.value)
            for phrase, meaning in number_words(language).items()
            if meaning.role is Role.VALUE and meaning.value in range(60)
        }
        glosses |= _english_ordinals() if self._english else _dateparser_names(language)
        for entry in _GLOSSES.get(base_language(language), "").split(", "):
            gloss, _, phrases = entry.partition("=")
            glosses |= dict.fromkeys(phrases.split("|") if phrases else (), gloss)
        if base_language(language) == "zh":  # 下周五 holds both 下周 and 周五
            days = {name: gloss for name, gloss in glosses.items() if gloss[:3] in _SHORT_WEEKDAYS}
            for prefix, which in (("上", "last"), ("这", "this"), ("本", "this"), ("下", "next")):
                glosses |= {prefix + name: f"{which} week {day}" for name, day in days.items()}
        self._glosses = glosses
        self._phrases = Phrases({strip_accents(p): g for p, g in glosses.items()} | glosses)

    def gloss(self, sentence: Sentence) -> Gloss:
        glosses: list[str] = []
        while (index := len(glosses)) < len(sentence.words):
            word = sentence.words[index]
            if match := self._phrases.match(sentence, index):
                glosses += [f"{match[0]} ", *[""] * (match[1] - index - 1)]
            elif self._english or not word.isalpha() or word in _UNIVERSAL:
                glosses.append(f"{word} " if word.isascii() else "- " if word == "\u2013" else "? ")
            else:
                glosses.append("? ")
        return Gloss(sentence, glosses)

    def phrases_for(self, gloss: str) -> list[str]:
        """The language's own words for a gloss."""
        return [phrase for phrase, meaning in self._glosses.items() if meaning == gloss]


def _english_ordinals() -> dict[str, str]:
    days = {word: day for day, word in enumerate(_ORDINALS, 1)}
    days |= {f"twenty {word}": 20 + day for word, day in days.items() if day < 10}
    return {word: f"{day} th" for word, day in days.items()}


def _dateparser_names(language: str) -> dict[str, str]:
    """Only dateparser's word lists are used: its parser guesses where it should refuse."""
    from dateparser.languages.loader import default_loader

    try:
        info: dict[str, Any] = default_loader.get_locale(base_language(language)).info
    except ValueError:  # digits are still read
        return {}
    glosses = {name: gloss for gloss in ("in", "ago") for name in info.get(gloss, ())}
    for gloss in (*WEEKDAYS, *MONTHS):
        names = [name.lower() for name in info.get(gloss, ())]
        for name in names:
            # An abbreviation may be an ordinary word, as in English, so it stays one.
            shortened = any(other != name and other.startswith(name) for other in names)
            if not (name.isascii() and len(name) < 3):
                glosses[name] = gloss[:3] if shortened or name.endswith(".") else gloss
    for form, names in info.get("relative-type", {}).items():
        if form in _RELATIVE:
            glosses |= dict.fromkeys(names, _RELATIVE[form])
    return glosses
