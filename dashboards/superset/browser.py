"""Opens the dashboard in Chromium and fails unless every chart is drawn with data.

It runs in Superset's environment: browser.py URL CHROMIUM DOCUMENTS SCREENSHOT
"""

import os
import sys

from bundle import DEFINITIONS
from playwright.sync_api import Response, expect, sync_playwright

PATIENCE = 180_000  # milliseconds
# Superset's pages would report each visit to an analytics service.
_ONLY_LOOPBACK = "--host-resolver-rules=MAP * ~NOTFOUND, EXCLUDE 127.0.0.1"


def check(url: str, chromium: str, documents: int, screenshot: str) -> None:
    charts = len(list(DEFINITIONS.glob("charts/*.yaml")))
    answers: list[Response] = []
    with sync_playwright() as playwright:
        browser = playwright.chromium.launch(
            executable_path=chromium, args=[_ONLY_LOOPBACK, "--no-proxy-server"]
        )
        page = browser.new_page(viewport={"width": 1700, "height": 1300}, locale="en-US")
        page.set_default_timeout(PATIENCE)
        expect.set_options(timeout=PATIENCE)
        page.goto(f"{url}/login/")
        page.fill("#username", "admin")
        page.fill("#password", os.environ["KOTODB_SUPERSET_PASSWORD"])
        page.press("#password", "Enter")
        page.wait_for_url("**/welcome/")

        page.on("response", lambda answer: answers.append(answer) if _is_chart_data(answer) else None)
        page.goto(f"{url}/superset/dashboard/kotodb/")
        drawn = page.locator(".chart-container").filter(has=page.locator("canvas, tbody td, .header-line"))
        try:
            expect(drawn.or_(page.locator(".chart-slice [role=alert]"))).to_have_count(charts)
            page.wait_for_timeout(1500)  # the charts' opening animation
        finally:
            page.screenshot(path=screenshot)
        for answer in answers:
            assert answer.ok and answer.json()["result"][0]["data"], f"no data: {answer.text()[:500]}"
        assert len({answer.url for answer in answers}) == drawn.count() == charts, "a chart is missing"
        shown = page.locator('[data-test-chart-name="Documents"] .header-line').inner_text()
        assert shown == f"{documents:,}", f"the dashboard shows {shown} documents, not {documents:,}"
    print(f"{charts} charts have data, from {shown} documents: {screenshot}")


def _is_chart_data(answer: Response) -> bool:
    return "/api/v1/chart/data" in answer.url and "slice_id" in answer.url


if __name__ == "__main__":
    check(sys.argv[1], sys.argv[2], int(sys.argv[3]), sys.argv[4])
