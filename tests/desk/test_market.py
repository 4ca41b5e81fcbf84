from decimal import Decimal

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from sayso.desk.indicators import INDICATORS, study_of
from sayso.desk.listings import LISTINGS
from sayso.desk.market import Market
from sayso.desk.news import NewsFilter, Wire
from sayso.desk.refusal import RefusalError
from sayso.desk.timeframes import timeframe_of
from sayso.desk.wording import clock

OPENING = 1_800_000_123
MARKET = Market(0, OPENING)


def candles(duration, time=OPENING, count=1200):
    return MARKET.candles("TSLA", timeframe_of(duration), time, count)


def test_the_desk_covers_the_domains_lists(trading_model):
    assert set(trading_model.schema.types["instrument"].values) == set(LISTINGS)
    assert set(trading_model.schema.types["indicator"].values) == set(INDICATORS)


def test_every_instrument_opens_near_its_listed_price():
    market = Market(1, OPENING)
    for symbol, listing in LISTINGS.items():
        quote = market.quote(symbol, OPENING)
        assert float(quote.last) == pytest.approx(listing.price, rel=0.02)
        assert quote.low <= quote.last <= quote.high < quote.low * Decimal("1.3")
        assert market.in_dollars(Decimal(1), symbol, OPENING) > 0


def test_prices_depend_on_the_seed_and_not_on_when_they_are_read():
    watched, unwatched = Market(3, OPENING), Market(3, 500)
    path = [watched.price("AAPL", OPENING + second) for second in range(0, 9001, 500)]
    assert path[-1] == unwatched.price("AAPL", 9500) != Market(4, 500).price("AAPL", 9500)
    assert len(set(path)) > 10


@given(
    st.sampled_from(
        [("PT1S", "PT1M"), ("PT5M", "PT1H"), ("PT4H", "P1D"), ("P1D", "P1W"), ("P1D", "P1M")]
    ),
    st.integers(0, 200_000),
)
def test_a_long_candle_sums_up_its_short_ones_and_ends_at_the_quote(pair, elapsed):
    now = OPENING + elapsed
    short, long = candles(pair[0], now, 300), candles(pair[1], now, 4)
    assert long.close[-1] == float(MARKET.price("TSLA", now))
    for index, end in enumerate([*long.start[1:], now + 1]):
        inside = (short.start >= long.start[index]) & (short.start < end)
        assert long.open[index] == short.open[inside][0]
        assert long.high[index] == short.high[inside].max()
        assert long.low[index] == short.low[inside].min()
        assert long.close[index] == short.close[inside][-1]
        assert long.volume[index] == pytest.approx(short.volume[inside].sum())


def test_weeks_and_months_follow_the_calendar():
    assert {clock(start, "%a %H:%M") for start in candles("P1W").start} == {"Mon 00:00"}
    quarters = {clock(start, "%d %b") for start in candles("P3M").start}
    assert quarters == {"01 Jan", "01 Apr", "01 Jul", "01 Oct"}


@pytest.mark.parametrize("duration", ["PT0S", "PT0.5S", "P2Y", "P400D", "P1M2D", "soon"])
def test_an_impossible_timeframe_is_refused(duration):
    with pytest.raises(RefusalError, match="one second to one year"):
        timeframe_of(duration)


@given(st.sampled_from(["above", "below"]), st.decimals(-1, 1, places=3))
def test_the_first_touch_is_the_first_found_second_by_second(direction, distance):
    level, sign = MARKET.price("TSLA", OPENING) + distance, 1 if direction == "above" else -1
    seconds = range(OPENING + 5, OPENING + 300)
    first = next((s for s in seconds if (MARKET.price("TSLA", s) - level) * sign >= 0), None)
    assert MARKET.first_touch("TSLA", direction, level, seconds[0], seconds[-1]) == first


@pytest.mark.parametrize("name", INDICATORS)
def test_each_indicator_has_values_and_survives_a_short_history(name):
    for period in (None, Decimal(2), Decimal(500)):
        study = study_of(name, period)
        for line in study.lines(candles("PT15M")):
            assert np.isfinite(line.values[-120:-26]).all()
        assert all(len(line.values) >= 19 for line in study.lines(candles("P1Y")))


def test_indicators_match_their_definitions():
    bars = candles("PT1H")

    def values(name, period=None):
        return [line.values for line in study_of(name, period).lines(bars)]

    assert values("SMA", Decimal(50))[0][-1] == pytest.approx(bars.close[-50:].mean())
    assert values("BOLLINGER")[1][-1] == pytest.approx(
        bars.close[-20:].mean() + 2 * bars.close[-20:].std()
    )
    today = bars.start >= OPENING - OPENING % 86_400
    typical = (bars.high + bars.low + bars.close) / 3
    assert values("VWAP")[0][-1] == pytest.approx(
        np.average(typical[today], weights=bars.volume[today])
    )
    *_, lagging, _, slow_span = values("ICHIMOKU")
    assert lagging[-27] == bars.close[-1]
    assert len(slow_span) == len(bars.close) + 26
    assert slow_span[-1] == pytest.approx((bars.high[-52:].max() + bars.low[-52:].min()) / 2)


def test_news_is_seeded_keeps_coming_and_covers_every_instrument():
    wire = Wire(0, OPENING)
    first = wire.latest(OPENING, NewsFilter(), 10)
    assert first == Wire(0, OPENING).latest(OPENING, NewsFilter(), 10)
    assert first != Wire(1, OPENING).latest(OPENING, NewsFilter(), 10)
    assert wire.latest(OPENING + 80, NewsFilter(), 12)[2:] == first
    for symbol in LISTINGS:
        stories = wire.latest(OPENING, NewsFilter((symbol,)), 3)
        assert [story.symbol for _, story in stories] == [symbol] * 3


@pytest.mark.parametrize(
    ("typed", "topics"),
    [
        ("the Fed", {"Fed", "Rates"}),
        ("dividend", {"Dividends"}),
        ("mergers and acquisitions", {"Mergers"}),
        ("opec or buybacks", {"Energy", "Buybacks"}),
        ("knitting", set()),
        ("?!", set()),
    ],
)
def test_a_topic_finds_its_stories(typed, topics):
    stories = Wire(0, OPENING).latest(OPENING, NewsFilter(topic=typed), 500)
    assert {story.topic for _, story in stories} == topics
