"""Driving the book as a reader does."""


class Box:
    """One activity. Each action waits for the answer."""

    def __init__(self, page, name):
        self.page, self.box = page, page.locator(f"#{name}")
        self.says = self.box.locator(".says")

    def wait(self):
        self.page.wait_for_function("() => !document.querySelector('[data-busy]')", polling=10)
        return self

    def cell(self, name):
        return self.box.locator(f"[data-cell={name}]")

    def tap(self, *names):
        for name in names:
            self.cell(name).click(force=True)
            self.wait()
        return self

    def press(self, name):
        self.box.get_by_role("button", name=name, exact=True).click(force=True)
        return self.wait()

    def choose(self, label):
        self.box.get_by_label(label, exact=True).check()
        return self.wait()

    def slide(self, label, value):
        self.box.get_by_label(label, exact=True).fill(str(value))
        return self.wait()

    def stones(self):
        return self.box.evaluate("""box => Object.fromEntries([...box.querySelectorAll(".cell")]
            .map(({dataset}) => [dataset.cell, dataset.stone]).filter(([, stone]) => stone))""")

    def win_by_hints(self):
        """Within the page, since scrolling and painting every move would double the tests' time."""
        self.box.evaluate("""async box => {
            const click = async (selector) => {
                box.querySelector(selector).dispatchEvent(new MouseEvent("click", {bubbles: true}));
                while ("busy" in box.dataset) await new Promise((go) => setTimeout(go, 10));
                return box.querySelector(".says").textContent;
            };
            for (let said = ""; !said.startsWith("You win"); ) {
                const [, cell] = (await click("[id$=-hint]")).match(/^Try (.+)[.]$/);
                said = await click(`[data-cell=${cell}]`);
            }
        }""")
        return self


def visit(page, address, *names):
    page.goto(f"/learn/{address}")
    boxes = [Box(page, name).wait() for name in names]
    return boxes if len(boxes) > 1 else boxes[0]
