import re
import subprocess
import sys

import pytest
from playwright.sync_api import expect

expect.set_options(timeout=15_000)


@pytest.fixture(scope="module")
def url(trading_model_path):
    command = [sys.executable, "-m", "sayso", "desk", "--model", trading_model_path, "--port", "0"]
    with subprocess.Popen(command, stderr=subprocess.PIPE, text=True) as server:
        try:
            yield next(found[0] for line in server.stderr if (found := re.search(r"http\S+", line)))
        finally:
            server.terminate()


@pytest.fixture
def desk(page, url):
    page.set_viewport_size({"width": 1280, "height": 720})
    page.goto(url)
    expect(page.locator(".quote").first).to_be_visible()
    return page


def say(page, text):
    """Enter a command, and agree if the desk reads it back."""
    with page.expect_response("**/api/command") as response:
        page.keyboard.insert_text(text)
        page.keyboard.press("Enter")
    if response.value.json()["picture"]["log"][-1]["kind"] == "confirm":
        say(page, "yes")


def test_every_intent_changes_the_page_by_keyboard_alone(desk):
    expect(desk.locator("header")).to_contain_text("Prices and news are simulated")
    steps = [
        ("open the tesla chart", "figcaption", "Tesla · 5m"),
        ("switch to 15m candles", "figcaption", "Tesla · 15m"),
        ("add rsi", ".plot", "RSI 14"),
        ("buy 10 tesla", "#blotter-rows", "TSLAlong10"),
        ("sell 5 apple at 900", "#blotter-rows", "AAPLselllimit5900.00"),
        ("show my positions", "#blotter-rows", "TSLAlong10"),
        ("show my orders", "#blotter-rows", "AAPLselllimit"),
        ("cancel all my orders", "#blotter-rows", "No working orders"),
        ("close my tesla position", "#blotter-rows", "No positions"),
        ("price of silver", ".quote:first-child", "XAGUSD"),
        ("alert me when gold goes above 9000", "#alerts", "XAUUSD above 9,000.00"),
        ("change my gold alert to 8000", "#alerts", "XAUUSD above 8,000.00"),
        ("help", "#log", "show my positions"),
        ("show news about nike", "article:first-child", "Nike"),
    ]
    for text, selector, shown in steps:
        say(desk, text)
        expect(desk.locator(selector)).to_contain_text(shown)
    expect(desk.locator(".plot .boxlayer path")).to_have_count(120)
    undoings = [
        ("clear the news filter", "#news-filter", "NKE"),
        ("remove the gold alert", "#alerts", "XAUUSD"),
        ("remove the rsi", ".plot", "RSI"),
        ("close the tesla chart", "#charts", "TSLA"),
    ]
    for text, selector, gone in undoings:
        expect(desk.locator(selector)).to_contain_text(gone)
        say(desk, text)
        expect(desk.locator(selector)).not_to_contain_text(gone)
    size = "[document.documentElement.scrollWidth, document.documentElement.scrollHeight]"
    assert desk.evaluate(size) == [1280, 720]


def test_the_command_bar(desk):
    bar = desk.locator("#text")
    desk.keyboard.type("buy 5 nvidia at 120")
    expect(desk.locator("#marks mark")).to_have_text(["5", "nvidia", "120"])
    expect(desk.locator("#slots span")).to_have_text(["quantity", "instrument", "price"])
    expect(desk.locator("#preview")).to_contain_text("Buy 5 NVDA")
    desk.keyboard.press("Escape")

    say(desk, "buy tesla")
    expect(desk.locator("#preview")).to_contain_text("Waiting for your answer")
    desk.keyboard.press("Escape")
    expect(desk.locator(".entry").last).to_contain_text("Not done")

    markup = "news about <img src=x onerror=alert(1)> <b>bold</b>"
    say(desk, markup)
    expect(desk.locator("#log")).to_contain_text(markup)
    desk.keyboard.type("draft")
    for key, text in [("Up", markup), ("Up", "buy tesla"), ("Down", markup), ("Down", "draft")]:
        desk.keyboard.press(f"Arrow{key}")
        expect(bar).to_have_value(text)
    expect(desk.locator("img, #log b, #command b, #news-filter b")).to_have_count(0)

    desk.locator(".quote", has_text="MSFT").click()
    expect(desk.locator("figcaption")).to_contain_text("Microsoft")
    desk.keyboard.press("/")
    expect(bar).to_be_focused()


def test_an_order_whose_answer_was_lost_is_not_placed_again(desk):
    def lose_the_answer(route):
        route.fetch()
        route.abort()

    desk.route("**/api/command", lose_the_answer, times=1)
    desk.keyboard.insert_text("buy 7 amazon")
    desk.keyboard.press("Enter")
    expect(desk.locator("#text")).to_have_value("buy 7 amazon")
    say(desk, "")
    expect(desk.locator("#blotter-rows")).to_contain_text("AMZNlong7")
    expect(desk.locator(".entry.typed", has_text="buy 7 amazon")).to_have_count(1)


@pytest.mark.parametrize("status", [502, 503])
def test_a_desk_that_is_down_is_reported_and_the_command_kept(desk, status):
    desk.route("**/api/*", lambda route: route.fulfill(status=status, body="<h1>Down</h1>"))
    desk.keyboard.insert_text(f"alert me when ford goes above {status}")
    desk.keyboard.press("Enter")
    expect(desk.locator("#preview")).to_contain_text(f"did not answer ({status})")
    expect(desk.locator("#offline")).to_be_visible()
    desk.unroute("**/api/*")
    say(desk, "")
    expect(desk.locator("#alerts")).to_contain_text(f"F above {status}")
    expect(desk.locator("#offline")).to_be_hidden()


def test_a_request_that_hangs_is_marked_and_then_fails_with_those_behind_it(desk):
    desk.clock.install()
    hung = []
    desk.route("**/api/command", lambda route: hung.append(route), times=1)
    for text in ("buy 3 nike", "buy 4 nike"):
        desk.keyboard.insert_text(text)
        desk.keyboard.press("Enter")
    expect(desk.locator("#preview")).to_have_text("Sendingbuy 3 nike · buy 4 nike")
    desk.clock.fast_forward(11_000)
    expect(desk.locator("#preview")).to_contain_text(
        re.compile("not answer.*Not sent: “buy 4 nike")
    )
    expect(desk.locator("#text")).to_have_value("buy 3 nike")
    say(desk, "")
    expect(desk.locator("#blotter-rows")).to_contain_text("NKElong3")


@pytest.mark.parametrize("width", [390, 1280])
def test_a_long_question_is_whole_and_its_answers_are_in_reach(desk, width):
    desk.set_viewport_size({"width": width, "height": 760})
    for price in (11, 12, 13):
        say(desk, f"buy 1000 intel at {price}")
    desk.keyboard.insert_text("cancel all my intel orders")
    preview = desk.locator("#preview")
    expect(preview).to_contain_text("INTC at 13.0")
    for part in (desk.locator("html"), preview, preview.locator("p")):
        assert part.evaluate("e => e.scrollWidth <= e.clientWidth")
        assert part.evaluate("e => e.scrollHeight <= e.clientHeight")
    desk.keyboard.press("Enter")
    answers = preview.locator("[data-answer]")
    expect(answers).to_have_count(5)
    for answer in answers.all():
        expect(answer).to_be_in_viewport(ratio=1)
    answers.get_by_text("12.00").click()
    expect(desk.locator("[data-column=symbol]", has_text="INTC")).to_have_count(2)
    say(desk, "cancel all my intel orders")
    answers.get_by_text("all", exact=True).click()
    expect(desk.locator("#blotter-rows")).not_to_contain_text("INTC")
    for panel in ("#charts", "#blotter", "#alerts", "#quotes", "#news"):
        desk.locator(panel).scroll_into_view_if_needed()
        expect(desk.locator(panel)).to_be_in_viewport()
        expect(desk.locator("#text")).to_be_in_viewport(ratio=1)
