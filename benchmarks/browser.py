"""The page, in Chromium with no GPU: from the gesture to what it changes on the screen."""

import shutil
import time
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

import numpy as np
from interactions import Script
from measuring import Result, Server, serving, timed
from playwright.sync_api import Page, sync_playwright

# Does something, and gives the milliseconds to the first frame after the condition holds.
_UNTIL = """async ([action, condition, value]) => {
  const $ = (selector) => document.querySelector(selector);
  const before = { picture: $("#frame").dataset.picture };
  performance.clearResourceTimings();
  const start = performance.now();
  eval(action);
  do await new Promise(requestAnimationFrame);
  while (!eval(condition) && performance.now() - start < 60000);
  return performance.now() - start;
}"""
_REDRAWN = """$(".explorer").ariaBusy === "false" && $("#frame").dataset.picture !== before.picture"""
_ANSWERED = """performance.getEntriesByType("resource").some((entry) => entry.name.includes("/nearest"))"""
_SEARCH = """$('[name="q"]').value = value; $('[name="q"]').form.requestSubmit()"""
_CLICK = """$(`#themes [data-theme="${value}"]`).click()"""
_HOVER = """const { x, y, width, height } = $("#frame").getBoundingClientRect();
  const at = { clientX: x + width * value[0], clientY: y + height * value[1] };
  $("#frame").dispatchEvent(new PointerEvent("pointermove", at))"""


@contextmanager
def tab() -> Iterator[Page]:
    with sync_playwright() as playwright:
        browser = playwright.chromium.launch(executable_path=shutil.which("chromium"), args=["--disable-gpu"])
        page = browser.new_page(locale="en-GB", viewport={"width": 1440, "height": 900})
        page.set_default_timeout(600_000)
        yield page


def through_page(workspace: Path, script: Script) -> Iterator[Result]:
    """The browser is already open, so the first drawing starts as soon as a new server is ready."""
    with tab() as page, serving(workspace) as server:
        yield from _gestures(page, server, script)


def _gestures(page: Page, server: Server, script: Script) -> Iterator[Result]:
    def draw() -> None:
        page.goto(f"{server.address}/?map={script.map_id}", wait_until="commit")
        page.wait_for_function("document.querySelector('#frame[data-picture] .label')")

    def until(action: str, condition: str, value: object) -> float:
        time.sleep(0.1)
        return page.evaluate(_UNTIL, [action, condition, value]) / 1000

    first = timed(draw)
    search = f"/api/maps/{script.map_id}/answers?q={script.words[0]}"
    yield Result("http", "search, just after the first drawing", [timed(server.get, search)])
    yield Result("page", "draw", [first, timed(draw), timed(draw)])
    page.wait_for_selector("#plot .js-plotly-plot")
    spots = np.random.default_rng(0).uniform(0.3, 0.7, (script.repeats, 2)).tolist()
    yield Result("page", "hover", [until(_HOVER, _ANSWERED, spot) for spot in spots])
    themes = script.themes[: script.repeats]
    yield Result("page", "click a theme", [until(_CLICK, _REDRAWN, theme) for theme in themes])
    until('mapPage.change({ theme: "" })', _REDRAWN, None)
    words = script.words[-script.repeats :]
    yield Result("page", "search", [until(_SEARCH, _REDRAWN, word) for word in words])
    yield Result("page", "zoom", [until("""$('[data-tool="in"]').click()""", _REDRAWN, None) for _ in range(5)])
