"""Language codes. English is built in; other languages come from the Unicode CLDR."""

from typing import TYPE_CHECKING

from sayso.errors import SaysoError

if TYPE_CHECKING:
    from babel import Locale


def load_locale(language: str) -> Locale:
    from babel import Locale, UnknownLocaleError

    try:
        return Locale.parse(language.replace("-", "_"))
    except UnknownLocaleError, ValueError:
        raise SaysoError(
            f"'{language}' is not a known language. Use a code such as en, de or pt-BR."
        ) from None
