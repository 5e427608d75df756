"""Someone at the page, who finds things by what they are called and clicks them."""

import json
import os
import re
from contextlib import contextmanager
from pathlib import Path

EXAMPLES = Path(__file__).parents[2] / "examples"
DESKTOP, PHONE = (1440, 900), (390, 844)
_PATIENCE_MS = 90_000  # It only ever runs out in a failure, so it can allow for a busy machine.


def script(name):
    """The function in a file beside this one, without the comment above it."""
    text = Path(__file__).with_name(name).read_text()
    return text[text.index("() =>") :]


class Visitor:
    def __init__(self, browser, url, size=DESKTOP):
        viewport = dict(zip(("width", "height"), size, strict=True))
        context = browser.new_context(viewport=viewport, has_touch=size == PHONE, reduced_motion="reduce")
        context.set_default_timeout(_PATIENCE_MS)
        self.url, self.page, self.errors = url, context.new_page(), []
        self.page.on("console", lambda said: said.type == "error" and self.errors.append(said.text))
        self.page.on("pageerror", lambda error: self.errors.append(error.stack))

    def open(self, address="#/"):
        self.page.goto(f"{self.url}/{address}")

    def find(self, selector, text=None):
        return self.page.locator(selector, has_text=text)

    def see(self, selector, text=None):
        """Wait for something to be shown, and give its text."""
        found = self.find(selector, text).first
        found.wait_for()
        return found.text_content()

    def button(self, name):
        literal = json.dumps(name, ensure_ascii=False)
        named = f":is(button, .button):is(:text-is({literal}), [aria-label={literal}])"
        return self.find(f"dialog {named}" if self.find("dialog").count() else named).first

    def click(self, *names):
        for name in names:
            self.button(name).click()

    def labelled(self, label):
        return self.find(f"[aria-label={json.dumps(label)}]")

    def check_layout(self, screen):
        """At both widths. TTRAI_SCREENSHOTS names a folder in which to save how each looks."""
        before = self.page.viewport_size
        for width, height in (PHONE, DESKTOP):
            self.page.set_viewport_size({"width": width, "height": height})
            self.page.evaluate("scrollTo(0, 0)")
            if folder := os.environ.get("TTRAI_SCREENSHOTS"):
                whole = not self.find("dialog").count()
                self.page.screenshot(path=Path(folder) / f"{screen}-{width}.png", full_page=whole)
            self.errors += [
                f"{screen} at {width}: {fault}" for fault in self.page.evaluate(script("layout.js"))
            ]
        self.page.set_viewport_size(before)

    @contextmanager
    def refused(self):
        """The browser logs each refused or failed request itself. Here those are meant."""
        yield
        self.errors[:] = [one for one in self.errors if not one.startswith("Failed to load resource")]

    def complaint(self):
        text = self.see(".complaint p")
        self.find(".complaint button").click()
        return text

    def download(self, name):
        with self.page.expect_download() as download:
            self.click(name)
        return json.loads(download.value.path().read_text())

    def upload(self, content, name="game.json"):
        data = content if isinstance(content, bytes) else json.dumps(content).encode()
        self.find("input[type=file]").set_input_files(
            {"name": name, "mimeType": "text/plain", "buffer": data}
        )

    def set_up(self, game="board", map=None, rounds=None, seats=()):
        """Fill in the form of a new game or table. A seat is (name, role)."""
        self.find(f"input[data-key={game}]").check()
        if map:
            self.labelled("Map").select_option(map)
        if rounds:
            self.labelled("Rounds").fill(str(rounds))
        for number, (name, role) in enumerate(seats, 1):
            if self.find(".seat-row").count() < number:
                self.click("+ Add a player")
            self.labelled(f"Name of player {number}").fill(name)
            self.labelled(f"Who is player {number}").select_option(role)

    def start_game(self, seats=(("Ann", "you"), ("Bob", "expert:level=2")), **choices):
        """The deal is fixed on its way to the server, so that a failure can be repeated."""

        def with_seed(route):
            route.continue_(post_data=json.dumps(route.request.post_data_json | {"seed": 9}))

        self.open()
        self.set_up(seats=seats, **choices)
        self.page.route("**/CreateGame", with_seed)
        self.click("Start the game")
        self.see(".table")
        self.page.unroute("**/CreateGame")

    def pick_cards(self, title, *colors, done=True):
        self.see("dialog h2", title)
        self.click(*colors, *["Done"] * done)

    def pick_tickets(self, title, *tickets):
        self.see("dialog h2", title)
        for ticket in tickets:
            self.option(ticket).click()
        self.click("Done")

    def option(self, cities):
        """The row of a list that names these cities, in either order."""
        both = "".join(f"(?=.*{re.escape(city)})" for city in cities.split(" - "))
        return self.find("dialog .option", re.compile(both)).first

    def route(self, cities):
        a, b = cities.split(" - ")
        return self.find(f'.route:is([data-a="{a}"][data-b="{b}"], [data-a="{b}"][data-b="{a}"])').first

    def click_route(self, route):
        """With the pointer, on the middle of its track, once the board has been drawn."""
        self.page.wait_for_selector(".picture:not([aria-busy=true])")
        middle = """group => {
            const track = group.querySelector(".track");
            const middle = track.getPointAtLength(track.getTotalLength() / 2);
            const {x, y} = middle.matrixTransform(track.getScreenCTM());
            return [x, y];
        }"""
        self.page.mouse.click(*route.evaluate(middle))
