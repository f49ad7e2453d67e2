"""Firefox and WebKit as Debian ships them, behind the few actions that the journeys need.

Playwright needs builds of its own. So Mozilla's Marionette drives one, and Selenium the other.
"""

import os
import shutil
import socket
import subprocess
import time
from contextlib import contextmanager

import pytest
from marionette_driver.marionette import Marionette
from selenium import webdriver
from selenium.webdriver.common.actions.action_builder import ActionBuilder
from selenium.webdriver.common.proxy import Proxy
from selenium.webdriver.common.utils import free_port
from selenium.webdriver.webkitgtk.service import Service

PATIENCE_SECONDS = 90


class Tab:
    def __init__(self, driver, origin):
        self._driver, self._origin = driver, origin
        self.reload = driver.refresh

    def evaluate(self, expression):
        return self._driver.execute_script(f"return {expression}")

    def click(self, selector):
        """With the pointer, since WebKit's driver will not click an SVG group."""
        self.shows(selector)
        target = f"document.querySelector({selector!r})"
        self.evaluate(f"{target}.scrollIntoView({{block: 'nearest', behavior: 'instant'}})")
        box = self.evaluate(f"{target}.getBoundingClientRect().toJSON()")
        self._click_at(round(box["x"] + box["width"] / 2), round(box["y"] + box["height"] / 2))

    def until(self, condition):
        """Wait for a JavaScript expression to hold, and give its value."""
        deadline = time.monotonic() + PATIENCE_SECONDS
        while not (value := self.evaluate(condition)):
            assert time.monotonic() < deadline, (
                f"{condition}\n{self.evaluate('document.body.innerText')}"
            )
            time.sleep(0.05)
        return value

    def shows(self, selector):
        self.until(f"document.querySelector({selector!r})?.getClientRects().length")

    def text(self, selector):
        return self.evaluate(f"document.querySelector({selector!r}).textContent")

    def says(self, selector, words):
        self.until(f"document.querySelector({selector!r})?.textContent.includes({words!r})")

    def count(self, selector):
        return self.evaluate(f"document.querySelectorAll({selector!r}).length")


class _FirefoxTab(Tab):
    def visit(self, path):
        self._driver.navigate(self._origin + path)

    def _click_at(self, x, y):
        mouse = self._driver.actions.sequence("pointer", "mouse", {"pointerType": "mouse"})
        mouse.pointer_move(x, y).click().perform()


class _WebKitTab(Tab):
    def visit(self, path):
        self._driver.get(self._origin + path)

    def _click_at(self, x, y):
        actions = ActionBuilder(self._driver, duration=0)
        actions.pointer_action.move_to_location(x, y).click()
        actions.perform()


@contextmanager
def firefox(host, port, folder):
    path = _program("firefox-esr", "firefox")
    with _dead_proxy() as proxy:
        preferences = {
            "network.dns.localDomains": host,
            "network.proxy.no_proxies_on": host,
            "network.proxy.type": 1,
            "network.proxy.failover_direct": False,
            "network.proxy.allow_bypass": False,
            **{f"network.proxy.{scheme}": "127.0.0.1" for scheme in ("http", "ssl")},
            **{f"network.proxy.{scheme}_port": proxy for scheme in ("http", "ssl")},
        }
        driver = Marionette(
            bin=path,
            port=free_port(),
            headless=True,
            prefs=preferences,
            workspace=str(folder),
            gecko_log=str(folder / "gecko.log"),
        )
        try:
            driver.start_session()
            yield _FirefoxTab(driver, f"http://{host}:{port}")
        finally:
            driver.cleanup()


@contextmanager
def webkit(port):
    """It cannot be told where a name leads, so it goes by the loopback address."""
    path = _program("WebKitWebDriver")
    with _dead_proxy() as proxy, _screen() as display:
        options = webdriver.WebKitGTKOptions()
        nowhere = f"127.0.0.1:{proxy}"
        options.proxy = Proxy({"httpProxy": nowhere, "sslProxy": nowhere, "noProxy": ["127.0.0.1"]})
        environment = os.environ | {"DISPLAY": display, "WEBKIT_DISABLE_COMPOSITING_MODE": "1"}
        with webdriver.WebKitGTK(options, Service(path, env=environment)) as driver:
            yield _WebKitTab(driver, f"http://127.0.0.1:{port}")


def _program(*names):
    path = next(filter(None, map(shutil.which, names)), None)
    return path or pytest.skip(f"this browser's tests need {names[0]} on PATH")


@contextmanager
def _dead_proxy():
    """A port of ours that refuses everything, so that a browser calls nobody else."""
    with socket.socket() as taken:
        taken.bind(("127.0.0.1", 0))
        yield taken.getsockname()[1]


@contextmanager
def _screen():
    command = [_program("Xvfb"), "-displayfd", "1", "-screen", "0", "1280x1024x24"]
    with subprocess.Popen(command, stdout=subprocess.PIPE, stderr=subprocess.DEVNULL) as server:
        try:
            yield f":{int(server.stdout.readline())}"
        finally:
            server.terminate()
