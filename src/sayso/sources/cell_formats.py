"""The text that a spreadsheet shows for a cell's number, date or truth value."""

import re
from datetime import datetime, time
from decimal import ROUND_HALF_UP, Context, Decimal, localcontext

from babel.numbers import format_decimal

# What stands beside the digits: quoted or escaped text, a currency, a colour, padding or a sign.
_LITERAL = re.compile(
    r'"([^"]*)"|\\(.)|\[\$([^]-]*)[^]]*\]|\[[A-Za-z]{3,}\d*\]|[_*].|([-+$€£¥%(): ])'
)
_NUMBER_FORMAT = re.compile(
    rf"(?P<before>(?:{_LITERAL.pattern})*+)"
    r"(?P<digits>(?i:general)|@|(?:[#0]+,)*+#*+0++(?:\.(?=[0#])0*+#*+)?)"
    rf"(?P<after>(?:{_LITERAL.pattern})*+)"
)
_SECTION = re.compile(r'(?:^|;)((?:"[^"]*"|\\.|[^;])*+)')
_MAX_FORMAT_LENGTH = 255  # Excel's own limit
_WIDE = Context(prec=1000, rounding=ROUND_HALF_UP)


class UnsureText(str):
    """A cell's value, where the spreadsheet may show it another way."""


def shown_text(value: object, number_format: str) -> str:
    """TRUE stays TRUE, 7 formatted as 000 is 007, and 0.05 formatted as 0% is 5%."""
    if isinstance(value, bool):
        return str(value).upper()
    if isinstance(value, int | float):
        number = Decimal(value if isinstance(value, int) else f"{value:.15g}")  # as Excel keeps
        return _number(number, number_format) or UnsureText(f"{number:f}")
    plain_format = number_format.lower().replace("\\", "").removesuffix(";@")
    if isinstance(value, datetime) and (plain_format == "yyyy-mm-dd" or value.time() == time()):
        day = value.date().isoformat()
        return day if plain_format == "yyyy-mm-dd" else UnsureText(day)
    return UnsureText(value)


def _number(number: Decimal, number_format: str) -> str | None:
    """None unless the format is one run of digits, with or without text around it."""
    if len(number_format) > _MAX_FORMAT_LENGTH:
        return None
    sections = _SECTION.findall(number_format)  # for positive, negative and zero
    own = 1 if number < 0 else 2 if number == 0 else 0
    index = own if own < len(sections) else 0
    if not (parts := _NUMBER_FORMAT.fullmatch(sections[index])):
        return None
    before, after = (_LITERAL.findall(parts[side]) for side in ("before", "after"))
    with localcontext(_WIDE):
        size = abs(number).scaleb(2 * sum(sign == "%" for *_, sign in before + after))
        is_general = parts["digits"][0] not in "#0"
        digits = f"{size:f}" if is_general else format_decimal(size, parts["digits"], "en")
    sign = "-" if number < 0 and index == 0 else ""
    return "".join([sign, *map("".join, before), digits, *map("".join, after)])
