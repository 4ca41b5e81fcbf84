import shutil
from urllib.parse import urlsplit

import pytest
from playwright.sync_api import sync_playwright


@pytest.fixture(scope="module")
def browser():
    """The Chromium on PATH, or else the one from `playwright install chromium`.

    One a module: while Playwright is open, no other test can start an event loop in this thread.
    """
    path = shutil.which("chromium") or shutil.which("chromium-browser")
    with sync_playwright() as playwright:
        browser = playwright.chromium.launch(executable_path=path)
        yield browser
        browser.close()


@pytest.fixture
def page(browser):
    """A fresh page. The test fails if a script throws, or asks anything of another machine."""
    context = browser.new_context(viewport={"width": 1280, "height": 800})
    problems = []

    def refuse(route):
        problems.append(f"requested {route.request.url}")
        route.abort()

    context.route(lambda url: urlsplit(url).hostname not in ("127.0.0.1", "localhost"), refuse)
    page = context.new_page()
    page.set_default_timeout(15_000)
    page.on("pageerror", lambda error: problems.append(f"script error: {error}"))
    yield page
    context.close()
    assert not problems
