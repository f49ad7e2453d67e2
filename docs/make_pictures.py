"""Remake the README's pictures from the real pages.

It needs Chromium on the PATH, Playwright and Pillow. Install the font Inter too (Debian's
`fonts-inter`), which the pages prefer.

    pip install -e . playwright pillow
    python docs/make_pictures.py [NAME...]
"""

import io
import re
import shutil
import subprocess
import sys
from collections.abc import Iterator
from contextlib import contextmanager
from itertools import cycle
from pathlib import Path

from PIL import Image
from playwright.sync_api import Page, expect, sync_playwright

FOLDER = Path(__file__).parent / "pictures"
WIDTH, HEIGHT = 1120, 720
PATIENCE_MILLISECONDS = 60_000

PLAYED = "c3 f6 h5 g5 h3 h4 i4 g7 d8 e6 c6 c7 d7 d5 h8 h7 j6 i6 j5 i9"
STUDIED = "b4 f6 d7 e5 c6 c5 d5 e3 e8 g7 h4 f4 a6 b6 a7 b7 a8 b8 g6 f7 a9 b10"
CHEMHEX_SEED = "K7M2QX"
CHEMHEX_MOVES = (
    "c0b0d0a0e1R0k3X3j0J0W4q4O1g2Z340P2b2f0l5H2a0y1f5a2g3q1j0R1m3n0k3J1"
    "g3r2X3E2Y450c1i360H1733410M2u4D0P0E3D020738322y5z2H4Q4X3Z211P0H4"
)


def play(page: Page) -> None:
    page.goto(f"/#v=1&size=11&opponent=expert&you=red&moves={'-'.join(PLAYED.split())}")
    expect(page.locator("#status")).to_have_text("Your turn")


def study(page: Page) -> None:
    line = ".".join(colour + cell for colour, cell in zip(cycle("RB"), STUDIED.split()))
    page.goto(f"/study#v=1&size=11&line={line}")
    expect(page.locator("#progress")).to_contain_text("visits")
    page.get_by_role("radio", name="Review").check()
    page.locator("#start-review").click()
    expect(page.locator("#start-review")).to_have_text("Review again")
    page.get_by_role("radio", name="Moves").check()
    expect(page.locator("#progress")).to_contain_text(re.compile(r"\d,\d{3} visits"))


def learn(page: Page) -> None:
    page.goto("/learn/fixed-point")
    for slider, value in {"degrees": "25", "crumple": "45"}.items():
        page.locator(f"#crumple-{slider}").fill(value)
    page.get_by_role("button", name="Find the point").click()
    expect(page.locator("#crumple-status")).to_contain_text("The pin goes through")
    page.get_by_text("It is called a").evaluate("words => words.scrollIntoView()")
    page.evaluate("scrollBy(0, -22)")
    page.mouse.move(0, 0)


def chemhex(page: Page) -> None:
    page.goto(f"/chemhex#v=1&seed={CHEMHEX_SEED}&moves={CHEMHEX_MOVES}")
    page.wait_for_load_state("networkidle")


SCENES = {scene.__name__: scene for scene in (play, study, learn, chemhex)}


@contextmanager
def own_server() -> Iterator[str]:
    """Its address, which is a free port on loopback."""
    command = [sys.executable, "-m", "sixsides", "serve", "--no-browser", "--port", "0"]
    with subprocess.Popen(command, stdout=subprocess.PIPE, text=True) as server:
        try:
            assert server.stdout
            address = re.search(r"http://\S+", server.stdout.readline())
            yield address[0] if address else sys.exit("The server did not start.")
        finally:
            server.terminate()


def save_small(screenshot: bytes, path: Path) -> None:
    """A palette keeps the file small."""
    picture = Image.open(io.BytesIO(screenshot)).convert("RGB")
    picture.quantize(256, Image.Quantize.MAXCOVERAGE, kmeans=1).save(path, optimize=True)


def main(names: list[str]) -> None:
    if not SCENES.keys() >= {*names}:
        sys.exit(f"The pictures are {', '.join(SCENES)}.")
    chromium = shutil.which("chromium") or shutil.which("chromium-browser")
    if not chromium:
        sys.exit("Chromium is not on the PATH.")
    FOLDER.mkdir(exist_ok=True)
    expect.set_options(timeout=PATIENCE_MILLISECONDS)
    with own_server() as address, sync_playwright() as playwright:
        options = ["--disable-gpu", "--no-proxy-server"]
        browser = playwright.chromium.launch(executable_path=chromium, args=options)
        for name in names:
            with browser.new_page(
                base_url=address,
                viewport={"width": WIDTH, "height": HEIGHT},
                reduced_motion="reduce",
            ) as page:
                SCENES[name](page)
                save_small(page.screenshot(animations="disabled"), FOLDER / f"{name}.png")


if __name__ == "__main__":
    main(sys.argv[1:] or [*SCENES])
