"""Dates to train on, from the forms in a language's table."""

from random import Random

from sayso.values.dates.vocabulary import MONTHS, WEEKDAYS, Vocabulary, common_table


def sample(vocabulary: Vocabulary, rng: Random) -> str:
    """It may not resolve."""
    table = common_table()["samples"] | vocabulary.table.get("samples", {})

    def say(*glosses: str) -> str:
        phrases = vocabulary.phrases_for(rng.choice(glosses))
        return (phrases[0] if rng.random() < 0.8 else rng.choice(phrases)) if phrases else ""

    day = rng.randint(1, 28)
    parts = {
        **{"weekday": say(*WEEKDAYS), "month": say(*MONTHS), "at": say("at", "at_hour")},
        **{"today": say("today", "tomorrow", "yesterday"), "every": say("every")},
        **{"day": day, "nth": f"{day}{table.get('ordinals', {}).get(str(day), say('th'))}"},
        **{"number": rng.randint(1, 12), "year": rng.randint(2020, 2035)},
        **{"hour": rng.randint(1, 11), "late": rng.randint(13, 23)},
        **{"minute": rng.choice(("00", "15", "30", "45")), "count": rng.randint(2, 30)},
    }
    parts["DAY"] = rng.choice(table["day"]).format_map(parts)
    parts["CLOCK"] = rng.choice(table["clock"]).format_map(parts)
    return " ".join(rng.choice(table["forms"]).format_map(parts).split())
