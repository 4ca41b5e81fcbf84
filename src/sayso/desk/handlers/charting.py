"""Charts, timeframes and indicators. With no instrument, a command is for the active chart."""

from collections.abc import Sequence
from decimal import Decimal

from sayso import Command, Parse
from sayso.desk.charts import MOST_SHOWN, MOST_STUDIES, Chart
from sayso.desk.commands import Commands
from sayso.desk.indicators import INDICATORS, Study, indicator_of, study_of
from sayso.desk.plans import Plan
from sayso.desk.refusal import RefusalError
from sayso.desk.timeframes import Timeframe, timeframe_of
from sayso.desk.wording import listed
from sayso.desk.workspace import Workspace

_PLACES = {"first": 0, "second": 1, "third": 2, "fourth": 3, "last": -1}


def register(commands: Commands, desk: Workspace) -> None:
    charts = desk.charts

    def choose(symbol: str | None, timeframe: Timeframe | None = None) -> Chart:
        desk.spotlight.append("charts")
        return charts.choose(symbol or charts.find(None).symbol, timeframe)

    def named(instrument: str | None, place: str | None) -> str | None:
        return instrument or (_at(place, list(charts.open), "chart") if place else None)

    def drawn(chart: Chart, names: Sequence[str], period: Decimal | None) -> dict[str, Study]:
        wanted = [indicator_of(name) for name in names]
        fits = {
            f"{study} on {chart.symbol}": study
            for study in chart.studies
            if (not wanted or study.indicator in wanted) and period in (None, study.period)
        }
        if not fits:
            what = listed((each.name for each in wanted), "or") if wanted else "indicators"
            of_period = f" of period {period:f}" if period else ""
            raise RefusalError(f"The {chart.symbol} chart has no {what}{of_period}.")
        return fits

    @commands.runs("open_chart")
    def open_chart(instrument: list[str], timeframe: str | None = None) -> str:
        if not instrument:
            if timeframe and charts.active:
                return set_timeframe(timeframe)
            raise RefusalError("Name the instrument to chart, as in “chart tesla”.")
        opened = charts.show(instrument, timeframe_of(timeframe) if timeframe else None)
        desk.spotlight.append("charts")
        groups: dict[str, list[str]] = {}
        for chart in opened[:MOST_SHOWN]:
            groups.setdefault(chart.timeframe.name, []).append(chart.symbol)
        names = (f"{listed(symbols)} on {name} candles" for name, symbols in groups.items())
        return f"Showing {listed(names)}.{' The rest are in tabs.' if opened[MOST_SHOWN:] else ''}"

    @commands.plans("close_chart")
    def close_chart(
        instrument: str | None = None, place: str | None = None, pick: str | None = None
    ) -> Plan[Chart]:
        def run(closing: list[Chart]) -> str:
            for chart in closing:
                charts.close(chart)
            symbols = listed(chart.symbol for chart in closing)
            return f"Closed the {symbols} chart{'s' if closing[1:] else ''}."

        symbol = named(instrument, place)
        fits = [charts.find(symbol)] if symbol or not charts.open else charts.open.values()
        things = {f"the {chart.symbol} chart": chart for chart in fits}
        return Plan("close", things, run, "one" if pick else "any")

    @commands.runs("set_timeframe")
    def set_timeframe(
        timeframe: str | None = None,
        instrument: str | None = None,
        place: str | None = None,
        scope: str | None = None,
    ) -> str:
        if not timeframe:
            raise RefusalError("Name the timeframe, as in “switch to 15m” or “daily candles”.")
        chart = choose(named(instrument, place), timeframe_of(timeframe))
        if not scope or len(charts.open) == 1:
            return f"The {chart.symbol} chart shows {chart.timeframe.name} candles."
        for other in charts.open.values():
            other.timeframe = chart.timeframe
        return f"The {listed(charts.open)} charts show {chart.timeframe.name} candles."

    @commands.runs("add_indicator")
    def add_indicator(
        command: Command,
        indicator: list[str],
        period: Decimal | None = None,
        instrument: str | None = None,
    ) -> str:
        if not indicator:
            names = listed((each.name for each in INDICATORS.values()), "or")
            raise RefusalError(f"Name the indicator, as in “add rsi”: {names}.")
        owner = _owner_of_period(command, commands.parses)
        periods = [period if owner in (None, n) else None for n in range(len(indicator))]
        studies = list(dict.fromkeys(map(study_of, indicator, periods, strict=True)))
        chart = choose(instrument)
        new = [study for study in studies if study not in chart.studies]
        if len(chart.studies) + len(new) > MOST_STUDIES:
            raise RefusalError(f"A chart holds {MOST_STUDIES} indicators. Remove one first.")
        chart.studies += new
        if not new:
            return f"The {chart.symbol} chart already has {listed(studies)}."
        answer = f"Added {listed(new)} to the {chart.symbol} chart."
        given = [study_of(name) for name, own in zip(indicator, periods, strict=True) if own]
        if fixed := [study for study in given if not study.period]:
            answer += f" The period does not apply to {listed(fixed, 'or')}."
        return answer

    @commands.plans("change_indicator", optional=True)
    def change_indicator(
        indicator: str,
        period: Decimal,
        old_period: Decimal | None = None,
        instrument: str | None = None,
    ) -> Plan[Study]:
        def run(old: list[Study]) -> str:
            studies = (new if study in old else study for study in chart.studies)
            choose(chart.symbol).studies = list(dict.fromkeys(studies))
            return f"Changed {old[0]} to {new} on the {chart.symbol} chart."

        chart, new = charts.find(instrument), study_of(indicator, period)
        if not new.period:
            raise RefusalError(f"{new} has no period to change.")
        fits = drawn(chart, [indicator], old_period)
        return Plan("change", {f"{each} to {new}": fits[each] for each in fits}, run, "one")

    @commands.plans("remove_indicator")
    def remove_indicator(
        indicator: list[str],
        instrument: str | None = None,
        length: Decimal | None = None,
        place: str | None = None,
        pick: str | None = None,
    ) -> Plan[Study]:
        def run(going: list[Study]) -> str:
            choose(chart.symbol).studies = [each for each in chart.studies if each not in going]
            return f"Removed {listed(going)} from the {chart.symbol} chart."

        chart = charts.find(instrument)
        fits = drawn(chart, indicator, length)
        if place:
            fits = dict([_at(place, list(fits.items()), "indicator")])
        is_one_each = indicator and len({each.indicator for each in fits.values()}) == len(fits)
        return Plan("remove", fits, run, "one" if pick else "run" if is_one_each else "any")


def _at[Thing](place: str, things: Sequence[Thing], noun: str) -> Thing:
    if not things or _PLACES[place] >= len(things):
        raise RefusalError(f"There is no {place} {noun}.")
    return things[_PLACES[place]]


def _owner_of_period(command: Command, parses: Sequence[Parse]) -> int | None:
    """Which of the command's indicators stands nearest to its period, by the slots' offsets."""
    slots = next((parse.slots for parse in parses if parse.text == command.text), ())
    names = [slot for slot in slots if slot.name == "indicator"]
    gaps = [
        max(name.start - period.end, period.start - name.end)
        for period in slots
        if period.name == "period"
        for name in names
    ]
    return gaps.index(min(gaps)) if gaps else None
