"""Charts, timeframes and indicators. With no instrument, a command is for the active chart."""

from decimal import Decimal

from sayso import Command, Interpreter
from sayso.desk.charts import MOST_SHOWN, MOST_STUDIES, Chart
from sayso.desk.handlers.scope import Wording
from sayso.desk.indicators import INDICATORS, indicator_of, study_of
from sayso.desk.refusal import RefusalError
from sayso.desk.timeframes import Timeframe, timeframe_of
from sayso.desk.wording import listed
from sayso.desk.workspace import Workspace


def register(interpreter: Interpreter, desk: Workspace) -> None:
    charts = desk.charts

    def choose(symbol: str | None, timeframe: Timeframe | None = None) -> Chart:
        return charts.choose(symbol or charts.find(None).symbol, timeframe)

    @interpreter.on("open_chart")
    def open_chart(instrument: list[str], timeframe: str | None = None) -> str:
        if not instrument:
            if timeframe and charts.active:
                return set_timeframe(timeframe)
            raise RefusalError("Name the instrument to chart, as in “chart tesla”.")
        opened = charts.show(instrument, timeframe_of(timeframe) if timeframe else None)
        groups: dict[str, list[str]] = {}
        for chart in opened[:MOST_SHOWN]:
            groups.setdefault(chart.timeframe.name, []).append(chart.symbol)
        names = (f"{listed(symbols)} on {name} candles" for name, symbols in groups.items())
        return f"Showing {listed(names)}.{' The rest are in tabs.' if opened[MOST_SHOWN:] else ''}"

    @interpreter.on("close_chart")
    def close_chart(command: Command, instrument: str | None = None) -> str:
        closing = [charts.find(instrument)]
        if not instrument and Wording(command.text).says_every:
            closing = list(charts.open.values())
        for chart in closing:
            charts.close(chart)
        symbols = listed(chart.symbol for chart in closing)
        return f"Closed the {symbols} chart{'s' if closing[1:] else ''}."

    @interpreter.on("set_timeframe")
    def set_timeframe(timeframe: str | None = None, instrument: str | None = None) -> str:
        if not timeframe:
            raise RefusalError("Name the timeframe, as in “switch to 15m” or “daily candles”.")
        chart = choose(instrument, timeframe_of(timeframe))
        return f"The {chart.symbol} chart shows {chart.timeframe.name} candles."

    @interpreter.on("add_indicator")
    def add_indicator(
        indicator: list[str], period: Decimal | None = None, instrument: str | None = None
    ) -> str:
        if not indicator:
            names = listed((each.name for each in INDICATORS.values()), "or")
            raise RefusalError(f"Name the indicator, as in “add rsi”: {names}.")
        studies = list(dict.fromkeys(study_of(name, period) for name in indicator))
        chart = choose(instrument)
        new = [study for study in studies if study not in chart.studies]
        if len(chart.studies) + len(new) > MOST_STUDIES:
            raise RefusalError(f"A chart holds {MOST_STUDIES} indicators. Remove one first.")
        chart.studies += new
        if not new:
            return f"The {chart.symbol} chart already has {listed(studies)}."
        answer = f"Added {listed(new)} to the {chart.symbol} chart."
        if period and (fixed := [study for study in new if not study.period]):
            answer += f" The period does not apply to {listed(fixed, 'or')}."
        return answer

    @interpreter.on("remove_indicator")
    def remove_indicator(indicator: list[str], instrument: str | None = None) -> str:
        chart, named = charts.find(instrument), [indicator_of(name) for name in indicator]
        going = [study for study in chart.studies if not named or study.indicator in named]
        if not going:
            what = listed((each.name for each in named), "or") if named else "indicators"
            raise RefusalError(f"The {chart.symbol} chart has no {what}.")
        chart.studies = [study for study in chart.studies if study not in going]
        charts.choose(chart.symbol)
        return f"Removed {listed(going)} from the {chart.symbol} chart."
