import os
import subprocess
import sys

import pytest
from playwright.sync_api import expect


@pytest.fixture(scope="module")
def url(trading_model_path):
    command = [sys.executable, "-m", "sayso", "serve", trading_model_path, "--port", "0"]
    environment = os.environ | {"SAYSO_TOKEN": "s3cret"}
    with subprocess.Popen(command, env=environment, stderr=subprocess.PIPE, text=True) as server:
        yield server.stderr.readline().split()[2]
        server.terminate()


@pytest.fixture
def playground(page, url):
    page.goto(url)
    page.get_by_label("This server needs its token").fill("s3cret")
    page.keyboard.press("Enter")
    expect(page.locator(".intent")).to_have_count(15)
    return page


def test_slots_are_marked_as_you_type_with_every_digit(playground):
    expect(playground.get_by_label("Command")).to_be_focused()
    playground.keyboard.insert_text("buy 5 tesla at 295.90 🙂")
    expect(playground.locator(".sentence mark")).to_have_text(["5", "tesla", "295.90"])
    expect(playground.locator("td code")).to_have_text(["5", "TSLA", "295.90"])
    expect(playground.locator(".intent.current code")).to_have_text("buy")


def test_a_conversation_by_keyboard(playground):
    for text, answer in [("buy tesla", "How many?"), ("20", "Buy 20 TSLA")]:
        playground.keyboard.insert_text(text)
        playground.keyboard.press("Enter")
        expect(playground.locator(".reply").last).to_contain_text(answer)


def test_markup_stays_text_and_errors_are_shown(playground):
    text = "🙂 <img src=x> <b>buy</b> 5 tesla"
    playground.get_by_label("Command").fill(text)
    playground.keyboard.press("Enter")
    expect(playground.locator(".said")).to_have_text(text)
    expect(playground.locator(".sentence")).to_have_text(text)
    expect(playground.locator("main img, main b")).to_have_count(0)
    playground.get_by_label("Command").fill("x" * 1001)
    playground.keyboard.press("Enter")
    expect(playground.get_by_role("alert")).to_contain_text("1000")


def test_the_api_page(page, url):
    page.goto(f"{url}/docs")
    expect(page.locator("#routes section")).to_have_count(7)
    page.get_by_role("link", name="BatchRequest").click()
    expect(page.locator("#BatchRequest")).to_contain_text("up to 1,000")
