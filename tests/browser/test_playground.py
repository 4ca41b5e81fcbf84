import ast
import json
import os
import subprocess
import sys

import pytest
from playwright.sync_api import expect

ENVIRONMENT = os.environ | {"SAYSO_TOKEN": "s3cret", "no_proxy": "127.0.0.1"}


@pytest.fixture(scope="module")
def url(trading_model_path):
    command = [sys.executable, "-m", "sayso", "serve", trading_model_path, "--port", "0"]
    with subprocess.Popen(command, env=ENVIRONMENT, stderr=subprocess.PIPE, text=True) as server:
        yield server.stderr.readline().split()[2]
        server.terminate()


@pytest.fixture
def playground(page, url):
    page.goto(url)
    page.get_by_label("This server needs its token").fill("s3cret ")
    page.keyboard.press("Enter")
    expect(page.locator("#text")).to_be_focused()
    expect(page.locator(".intent").first).to_be_visible()
    return page


def send(page, text):
    page.locator("#text").fill(text)
    page.keyboard.press("Enter")


def test_slots_are_marked_as_you_type_with_every_digit(playground):
    playground.keyboard.insert_text("buy 5 tesla at 295.90 🙂")
    expect(playground.locator(".sentence mark")).to_have_text(["5", "tesla", "295.90"])
    expect(playground.locator("td code")).to_have_text(["5", "TSLA", "295.90"])
    expect(playground.locator(".intent.current code")).to_have_text("buy")


def test_each_part_has_a_card_while_typed_and_once_sent(playground):
    playground.keyboard.insert_text("close my gold and buy 5 tsla")
    expect(playground.locator(".verdict strong")).to_have_text(["close_position", "buy"])
    playground.keyboard.press("Enter")
    expect(playground.locator("#request")).to_contain_text("/step")
    expect(playground.locator(".verdict strong")).to_have_text(["close_position", "buy"])


def test_a_conversation_by_keyboard(playground):
    for text, answer in [("buy tesla", "How many?"), ("20", "Buy 20 TSLA")]:
        send(playground, text)
        expect(playground.locator(".reply").last).to_contain_text(answer)


def test_the_cards_follow_the_box_while_a_question_is_open(playground):
    send(playground, "buy tesla")
    expect(playground.locator(".reply")).to_contain_text("How many?")
    playground.locator("#text").fill("show my positions")
    expect(playground.locator(".verdict strong")).to_have_text("show_positions")
    playground.locator("#text").fill("20")
    expect(playground.locator(".answer")).to_contain_text("Buy 20 TSLA")
    playground.get_by_role("button", name="Start over").click()
    expect(playground.locator(".reply, .answer")).to_have_count(0)
    expect(playground.locator(".parse .sentence")).to_have_text("20")


def test_markup_stays_text(playground):
    text = "🙂 <img src=x> <b>buy</b> 5 tesla"
    send(playground, text)
    expect(playground.locator(".said")).to_have_text(text)
    expect(playground.locator(".sentence")).to_have_text(text)
    expect(playground.locator("main img, main b")).to_have_count(0)


def test_a_text_over_the_limit_gets_no_verdict(playground):
    playground.keyboard.insert_text("buy 5 tesla")
    expect(playground.locator(".verdict")).to_be_visible()
    send(playground, "x" * 1001)
    expect(playground.get_by_role("alert")).to_contain_text("The limit is 1,000.")
    expect(playground.locator(".verdict, .said")).to_have_count(0)


def test_the_requests_to_copy_run_as_they_are(playground):
    text = """don't "buy" $(5) `tesla` \\ é"""
    playground.keyboard.insert_text(text)
    playground.context.grant_permissions(["clipboard-read", "clipboard-write"])
    for name, program, read in [
        ("curl", "sh", json.loads),
        ("Python", sys.executable, ast.literal_eval),
    ]:
        playground.get_by_role("button", name=name).click()
        playground.get_by_role("button", name="Copy").click()
        expect(playground.get_by_role("button", name="Copied")).to_be_visible()
        code = playground.evaluate("navigator.clipboard.readText()")
        assert "s3cret" not in code
        output = subprocess.check_output([program, "-c", code], env=ENVIRONMENT, text=True)
        assert read(output)["parses"][0]["text"] == text


def test_doubts_and_rejections_say_why(playground, trading_model):
    playground.locator("#text").fill("🙂 buy 5 amazn")
    expect(playground.locator("mark .doubted")).to_have_text("amazn")
    text = "what a lovely day for a walk"
    playground.locator("#text").fill(text)
    expect(playground.locator(".verdict")).to_have_text("rejectnot a command")
    expect(playground.locator(".doubts li")).to_contain_text(
        list(trading_model.parse(text).reasons)
    )


def test_an_intents_example_can_be_tried_by_keyboard(playground, trading_model):
    playground.locator("[data-intent=sell] summary").press("Enter")
    playground.keyboard.press("Tab")
    playground.keyboard.press("Enter")
    expect(playground.locator("#text")).to_have_value(trading_model.examples("sell")[0])
    expect(playground.locator(".verdict strong")).to_have_text("sell")


def test_a_whole_list_is_in_reach_by_keyboard(playground, trading_model):
    playground.locator("[data-intent=buy] summary").press("Enter")
    playground.locator("[data-intent=buy] table button").first.press("Enter")
    values = trading_model.schema.spec_of("buy", "instrument").values
    expect(playground.locator("dt")).to_have_text(list(values)[:100])
    playground.keyboard.press("Tab")
    playground.keyboard.insert_text("tesla")
    expect(playground.locator("dt")).to_have_text(["TSLA"])


def test_the_token_lasts_as_long_as_the_tab(playground, url):
    playground.get_by_role("link", name="API").click()
    for come_back in (playground.go_back, playground.reload):
        come_back()
        expect(playground.locator(".intent").first).to_be_visible()
        send(playground, "buy tesla")
        expect(playground.locator(".reply").last).to_contain_text("How many?")
    other = playground.context.new_page()
    other.goto(url)
    other.get_by_label("This server needs its token").fill("wrong")
    other.keyboard.press("Enter")
    expect(other.get_by_role("alert")).to_have_text("That is not the token.")
    expect(other.locator("#text")).to_be_hidden()


@pytest.mark.parametrize(
    ("status", "body", "message"),
    [(502, "<h1>Bad Gateway</h1>", "status 502"), (503, '{"detail": "Too busy."}', "Too busy.")],
)
def test_a_failed_request_is_explained_and_can_be_tried_again(playground, status, body, message):
    playground.keyboard.insert_text("buy 5 tesla")
    expect(playground.locator(".verdict")).to_be_visible()
    for path in ("**/parse/all", "**/step"):
        playground.route(path, lambda route: route.fulfill(status=status, body=body), times=1)
    playground.locator("#text").fill("buy tesla")
    expect(playground.get_by_role("alert")).to_contain_text(message)
    expect(playground.locator(".verdict")).to_have_count(0)
    playground.keyboard.press("Enter")
    expect(playground.locator(".reply")).to_contain_text(message)
    playground.get_by_role("button", name="Try again").click()
    expect(playground.locator(".reply").last).to_contain_text("How many?")


def test_a_request_that_hangs_loses_no_later_command(playground):
    playground.clock.install()
    steps = []
    playground.route("**/step", lambda route: route.fallback() if steps else steps.append(route))
    send(playground, "buy 5 tesla")
    send(playground, "buy tesla")
    expect(playground.locator(".reply .badge")).to_have_text(["pending", "pending"])
    playground.clock.fast_forward(10_000)
    expect(playground.locator(".reply")).to_contain_text(["did not answer", "How many?"])
    steps[0].abort()


def test_yes_and_no_are_in_view_on_a_phone(playground):
    playground.set_viewport_size({"width": 390, "height": 500})  # above the keyboard
    for text in ["show my positions"] * 3 + ["buy 5 amazn"]:
        send(playground, text)
    for answer in ("yes", "no"):
        expect(playground.get_by_role("button", name=answer, exact=True)).to_be_in_viewport(ratio=1)
    assert playground.evaluate("document.documentElement.scrollWidth") == 390


def test_the_api_page_tries_a_route_with_the_token(page, url):
    page.goto(f"{url}/docs")
    page.get_by_role("button", name="Authorize", exact=True).click()
    page.locator(".modal-ux input").fill("s3cret")
    page.get_by_role("button", name="Apply credentials").click()
    page.locator(".close-modal").click()
    page.locator("[data-path='/parse']").click()
    page.get_by_role("button", name="Execute").click()
    expect(page.locator(".live-responses-table")).to_contain_text('"decision"')
