"""Which language a source is in."""

from babel import Locale, UnknownLocaleError
from babel.core import get_global

from sayso.errors import Location, SourceError
from sayso.sources.material import Material
from sayso.text.words import MAX_TEXT_LENGTH, Sentence

_TEXTS_TRIED = 500
# The codes of ISO 15924 that are no script of Unicode's.
_MIXED_SCRIPTS = {"Hans": "Hani", "Hant": "Hani", "Jpan": "Hani Hira Kana", "Kore": "Hani Hang"}


def check_language(code: str, where: Location | None) -> str:
    """The code in its usual spelling, such as `en` or `pt_BR`."""
    try:
        return str(Locale.parse(code.strip().replace("-", "_")))
    except (ValueError, UnknownLocaleError) as error:
        raise SourceError(
            f"'{code}' is not a known language code. Use one such as en, fr, de, zh or pt-BR.",
            where,
        ) from error


def language_of(material: Material, source: Location, is_declared: bool) -> str:
    """A language that nobody chose for Sayso must at least fit the texts' script.

    A domain file gets only a note, since every released one must still open.
    """
    language = check_language(material.language or material.data_language or "en", source)
    if material.language:
        return language
    texts = [example.text for example in material.examples if example.intent is not None]
    texts += [template.text for template in material.templates]
    tried = [text[:MAX_TEXT_LENGTH] for text in texts[:: 1 + len(texts) // _TEXTS_TRIED]]
    foreign = [text for text in tried if not text.isascii() and _is_foreign(text, language)]
    if 2 * len(foreign) > len(tried):
        said = "is given as" if material.data_language else "is not given, so it is taken as"
        problem = (
            f"the language {said} '{language}', but most texts are in another script, such as "
            f"'{foreign[0][:60]}'. Name their language with --language CODE."
        )
        if not is_declared:
            raise SourceError(problem, source)
        material.notes.append(f"{source}: {problem}")
    return language


def _is_foreign(text: str, language: str) -> bool:
    """Whether most words are in another script. Any language may be typed in Latin letters."""
    import regex

    locale = Locale.parse(language)
    likely = get_global("likely_subtags").get(locale.language, "und_Latn")
    script = locale.script or likely.split("_")[1]
    scripts = ["Latn", "Zyyy", *_MIXED_SCRIPTS.get(script, script).split()]
    own = regex.compile("|".join(rf"\p{{Script={name}}}" for name in scripts))
    words = [word for word in Sentence(text).words if word[0].isalpha()]
    return 2 * sum(not own.match(word) for word in words) >= len(words) > 0
