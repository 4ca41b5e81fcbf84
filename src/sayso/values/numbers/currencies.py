"""The words and signs that name a currency."""

from sayso.values.locales import base_language

_NAMES = {
    "USD": "$ dollar dollars buck bucks dólar dólares dolares dollaro dollari dolar",
    "EUR": "€ euro euros avro",
    "GBP": "£ pound pounds quid sterling",
    "JPY": "¥ 円 yen",
    "CNY": "yuan rmb renminbi",
    "CHF": "franc francs franken",
    "INR": "₹ rupee rupees",
    "KRW": "₩",
    "RUB": "₽ ruble rubles rouble roubles",
    "TRY": "₺ lira",
    "PLN": "zł zloty",
    "UAH": "₴ hryvnia",
    "ILS": "₪ shekel shekels",
    "BRL": "reais",
    "NGN": "₦ naira",
    "THB": "฿ baht",
    "VND": "₫",
    "PHP": "₱",
}
# ISO 4217 codes that are not also words or everyday abbreviations, as ALL, TRY and PHP are.
_CODES = (
    "USD EUR GBP JPY CNY CHF CAD AUD NZD HKD SGD SEK NOK DKK PLN CZK HUF INR KRW MXN BRL ZAR "
    "ILS AED THB IDR MYR TWD UAH NGN VND CLP EGP PKR"
)
CURRENCY_WORDS = {code.lower(): code for code in _CODES.split()} | {
    word: code for code, words in _NAMES.items() for word in words.split()
}

_SAME_NAME = {"USD": ("AUD", "CAD", "MXN", "NZD", "SGD"), "JPY": ("CNY",)}
_HOME = dict.fromkeys(("de", "fr", "it", "es", "nl", "pt", "fi", "el"), "EUR") | {
    "en": "USD",
    "en_au": "AUD",
    "en_ca": "CAD",
    "en_nz": "NZD",
    "en_sg": "SGD",
    "es_mx": "MXN",
    "fr_ca": "CAD",
    "en_gb": "GBP",
    "en_ie": "EUR",
    "en_in": "INR",
    "de_ch": "CHF",
    "fr_ch": "CHF",
    "pt_br": "BRL",
    "hi": "INR",
    "ja": "JPY",
    "ko": "KRW",
    "pl": "PLN",
    "ru": "RUB",
    "tr": "TRY",
    "uk": "UAH",
    "zh": "CNY",
}


def home_currency(language: str) -> str | None:
    """The currency that speakers of a language mean when they name none."""
    return _HOME.get(language.replace("-", "_").lower()) or _HOME.get(base_language(language))


def currency_of(word: str, language: str) -> str | None:
    """The ISO code that a folded word means: "$" is CAD in Canada, and "¥" is CNY in China."""
    code, home = CURRENCY_WORDS.get(word), home_currency(language)
    if word in ("$", "¥", "dollar", "dollars", "buck", "bucks") and home in _SAME_NAME[code or ""]:
        return home
    return code


def is_currency(word: str) -> bool:
    """Whether a folded word names a currency."""
    return word in CURRENCY_WORDS


def is_home_currency(word: str, language: str) -> bool:
    """Whether a folded word names the language's own currency."""
    return is_currency(word) and currency_of(word, language) == home_currency(language)
