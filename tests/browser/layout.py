"""Checks that nothing covers a cell, a status or a control, and that no label is cut."""

from pathlib import Path

SIZES = [(360, 640), (390, 720), (844, 340), (1280, 800)]
_SCRIPT = Path(__file__).with_name("layout.js").read_text(encoding="utf-8")
# Boards turn a frame after their space changes, and pages draw on them in the frame after that.
_MEASURE = f"""async () => {{
    {_SCRIPT}
    for (const _ of [1, 2]) await new Promise(requestAnimationFrame);
    return layoutFaults(document.querySelector(".book") !== null);
}}"""


def layout_faults(page, sizes=SIZES):
    """What is wrong with the page as it stands, or with its open dialog, in windows of each size.

    Only the book may be taller than its window.
    """
    before = page.viewport_size
    faults = []
    for width, height in sizes:
        page.set_viewport_size({"width": width, "height": height})
        faults += [f"{width}x{height}: {fault}" for fault in page.evaluate(_MEASURE)]
    page.set_viewport_size(before)
    return faults


def check_layout(page, sizes=SIZES):
    faults = layout_faults(page, sizes)
    assert not faults, "\n".join(faults)
