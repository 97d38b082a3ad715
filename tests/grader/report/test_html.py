"""The page, in a real Chromium."""

import shutil

import pytest

from tests.support import WRONG_FILL, answer, grader

BROWSER = next(filter(None, map(shutil.which, ("chromium", "chromium-browser", "google-chrome"))), None)
pytestmark = pytest.mark.skipif(not BROWSER, reason="needs Chromium")
QUIET = ["--disable-gpu", "--disable-background-networking", "--disable-component-update", "--disable-quic"]
sync_api = pytest.importorskip("playwright.sync_api")


@pytest.fixture
def page():
    with sync_api.sync_playwright() as playwright:
        yield playwright.chromium.launch(executable_path=BROWSER, args=QUIET).new_page()


def test_the_page_shows_each_pixel_and_keeps_text_as_text(course, page):
    answer(course, "fill", WRONG_FILL)
    answer(course, "weights", "print('</pre><img src=x onerror=alert(1)>'); raise ValueError('<b>bold</b>')")
    grader("check", "--html", "report.html", cwd=course)
    faults, requests = [], []
    page.on("pageerror", lambda error: faults.append(error))
    page.on("console", lambda message: faults.append(message.text))
    page.on("request", lambda request: requests.append(request.url))
    page.goto((course / "report.html").as_uri())
    assert "</pre><img src=x" in page.inner_text("body") and "<b>bold</b>" in page.inner_text("body")
    assert "corner-sampling" in page.inner_text(".diagnosis")

    page.evaluate("document.querySelectorAll('details').forEach(at => at.open = true)")
    frame = page.locator(".frame").first
    frame.locator(".over").wait_for(state="attached")
    width, height = frame.locator("img").first.evaluate("at => [at.naturalWidth, at.naturalHeight]")
    x, y = frame.evaluate("at => JSON.parse(at.dataset.frame).pixel")
    sheet = frame.locator(".sheet").first
    box = sheet.bounding_box()
    sheet.hover(position={"x": 1, "y": box["height"] - 2})
    sync_api.expect(frame.locator(".readout")).to_contain_text(f"Pixel (0, {height - 1})")
    sheet.hover(position={"x": (x + 0.5) / width * box["width"], "y": (y + 0.5) / height * box["height"]})
    shown = grader("check", "fill", cwd=course).stdout
    for line in frame.locator(".readout").inner_text().splitlines()[1:]:
        assert line in shown  # the page's account is the terminal's
    sync_api.expect(frame.locator(".readout")).to_contain_text(f"Pixel ({x}, {y}): expected")

    frame.get_by_label("Zoom").fill("2")
    assert sheet.bounding_box()["width"] == pytest.approx(4 * box["width"], rel=0.1)
    assert frame.locator("img").first.evaluate("at => getComputedStyle(at).imageRendering") == "pixelated"
    frame.locator("select").select_option("slider")
    frame.locator("[data-control=wipe]").fill("30")
    sync_api.expect(frame.locator(".over")).to_have_css("clip-path", "inset(0px 0px 0px 30%)")
    frame.locator("select").select_option("blink")
    for title in ("yours", "expected"):
        page.wait_for_function(
            "title => document.querySelector('figcaption').textContent === title", arg=title
        )
    assert faults == []
    assert [url for url in requests if not url.startswith(("data:", "blob:"))] == [
        (course / "report.html").as_uri()
    ]


def test_a_tall_frame_is_shown_whole(course, page):
    answer(course, "fill", WRONG_FILL)
    grader("check", "fill", "--case", "tall", "--html", "report.html", cwd=course)
    page.goto((course / "report.html").as_uri())
    page.locator(".over").wait_for(state="attached")
    assert 200 < page.locator(".sheet").first.bounding_box()["height"] < page.viewport_size["height"]
