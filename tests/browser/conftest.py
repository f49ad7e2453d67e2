"""Pages are tested as a classroom's phones get them: by plain http, which is no secure context."""

import shutil
import subprocess
import sys
from pathlib import Path

import pytest
from playwright.sync_api import expect, sync_playwright

AXE = Path(__file__).parents[2] / "node_modules/axe-core/axe.min.js"
PATIENCE_MILLISECONDS = 90_000  # The first move may wait for kernels to compile.
NAME = "classroom.test"
# What `--host NAME` does, on a machine whose own resolver does not know the name.
SERVE = f"""
from sixsides.store.connecting import locate
from sixsides.web.http.visitors import Site
from sixsides.web.listening import listen
from sixsides.web.online.database import Database
from sixsides.web.server import serve

listener = listen("127.0.0.1", 0)
print(listener.getsockname()[1], flush=True)
serve(listener, Site("{NAME}"), Database(locate(None)))
"""
CHROMIUM_OPTIONS = [
    f"--host-resolver-rules=MAP {NAME} 127.0.0.1",
    "--no-proxy-server",
    "--disable-quic",
    # An emulated GPU, and the address bar's own web pages, would cost 0.9 s of CPU a window.
    "--disable-gpu",
    "--disable-software-rasterizer",
    "--disable-features=WebUIOmniboxPopup,WebUIOmniboxAimPopup,SpareRendererForSitePerProcess,"
    "RenderDocument,HttpsUpgrades,HttpsFirstBalancedModeAutoEnable,PaintHolding,MediaRouter",
]


@pytest.fixture(scope="package")
def browser():
    path = next(filter(None, map(shutil.which, ["chromium", "chromium-browser"])), None)
    if not path:
        pytest.skip("browser tests need Chromium on PATH")
    expect.set_options(timeout=PATIENCE_MILLISECONDS)
    with sync_playwright() as playwright:
        yield playwright.chromium.launch(executable_path=path, args=CHROMIUM_OPTIONS)


@pytest.fixture(scope="session")
def origin():
    with subprocess.Popen([sys.executable, "-c", SERVE], stdout=subprocess.PIPE) as server:
        yield f"http://{NAME}:{int(server.stdout.readline())}"
        server.kill()


@pytest.fixture(scope="package")
def shared_context(browser, origin):
    """A window for each test would cost more than most of them do."""
    context = browser.new_context(
        base_url=origin, viewport={"width": 1280, "height": 800}, reduced_motion="reduce"
    )
    context.set_default_timeout(PATIENCE_MILLISECONDS)
    context.new_page().goto("/static/shared/logo.svg")
    return context


@pytest.fixture
def context(shared_context):
    """With nothing stored. An uncaught error or a blocked resource in any tab fails the test."""
    errors = []
    listeners = {
        "weberror": lambda event: errors.append(event.error),
        "console": lambda m: "Content Security Policy" in m.text and errors.append(m.text),
    }
    for event, listener in listeners.items():
        shared_context.on(event, listener)
    yield shared_context
    for event, listener in listeners.items():
        shared_context.remove_listener(event, listener)
    keeper, *tabs = shared_context.pages
    for tab in tabs:
        tab.close()
    keeper.evaluate("localStorage.clear()")
    shared_context.clear_cookies()
    assert errors == []


@pytest.fixture
def page(context):
    return context.new_page()


@pytest.fixture
def violations():
    """What axe-core finds wrong with a page, or with its open dialog."""
    if not AXE.exists():
        pytest.skip("accessibility tests need Node.js, and `npm install`")

    def find(page):
        if not page.evaluate("'axe' in window"):
            page.evaluate(AXE.read_text(encoding="utf-8") + ";0")
        # Describing and sending all that passed would cost more than the checks do.
        found = page.evaluate("""axe.run(
                [...document.querySelectorAll("dialog[open]")].at(-1) ?? document,
                {preload: false, resultTypes: ["violations"]})
            .then((results) => results.violations)""")
        return [(item["id"], [node["target"] for node in item["nodes"]]) for item in found]

    return find
