"""The grammar's rules, the same for every language. The examples beside them are mostly English.

A builder takes those parts of its pattern that have a value, and gives None to refuse them.
"""

from sayso.values.dates.rules import digits, intervals, periods, recurring, shifts, times

RULES = tuple(
    rule
    for module in (digits, times, periods, shifts, intervals, recurring)
    for rule in module.rule.added
)
