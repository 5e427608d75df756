"""Someone at the page, who finds things by what they are called and clicks them."""

import copy
import json
import os
import re
from contextlib import contextmanager
from pathlib import Path

EXAMPLES = Path(__file__).parents[2] / "examples"
DESKTOP, PHONE = (1280, 800), (390, 844)
NOT_FOR_PLAYERS = re.compile(
    r"[a-z]_[a-z]|\w\[\d|undefined|\bnull\b|NaN|\[object|(?<![\w.])1 (point|card|ticket|train|turn)s\b"
    r"|\b(str|dict|int|JSON|YAML)\b|an object|Input should"
)
_PATIENCE_MS = 90_000  # It only ever runs out in a failure, so it can allow for a busy machine.
# The page ignores a click that comes too soon to have seen the table. A visitor's clicks are dated later
# by `lookingMs`, so that no test has to wait, and none depends on the machine's speed.
_LOOKS_FIRST = """
    window.lookingMs = 1000;
    Object.defineProperty(UIEvent.prototype, "timeStamp", {get: () => performance.now() + lookingMs});
"""
_BRIEF_ADVICE = """
    const send = fetch;
    window.fetch = (address, options) => {
        if (!address.endsWith("/Advise")) return send(address, options);
        const request = {...JSON.parse(new TextDecoder().decode(options.body)), budget: {playouts: 24}};
        return send(address, {...options, body: JSON.stringify(request)});
    };
"""
_SETTLED = """() => {
    const front = [...document.querySelectorAll("dialog")].at(-1) ?? document.body;
    return !front.matches("[aria-busy=true], :has([aria-busy=true])");
}"""
_MIDDLE = """one => {
    one.scrollIntoView({block: "nearest"});
    const track = one.matches("path") ? one : one.matches(".route") && one.querySelector(".track");
    if (track) {
        const middle = track.getPointAtLength(track.getTotalLength() / 2);
        const {x, y} = middle.matrixTransform(track.getScreenCTM());
        return [x, y];
    }
    const {x, y, width, height} = one.getBoundingClientRect();
    return [x + width / 2, y + height / 2];
}"""


def script(name):
    """The function in a file beside this one, without the comment above it."""
    text = Path(__file__).with_name(name).read_text()
    return text[text.index("() =>") :]


class Visitor:
    def __init__(self, browser, url, size=DESKTOP):
        viewport = dict(zip(("width", "height"), size, strict=True))
        context = browser.new_context(viewport=viewport, has_touch=size == PHONE, reduced_motion="reduce")
        context.set_default_timeout(_PATIENCE_MS)
        context.add_init_script(_LOOKS_FIRST + _BRIEF_ADVICE)
        self.url, self.errors = url, []
        self._use(context.new_page())

    def new_tab(self):
        """The same browser, with the same address open again."""
        other = copy.copy(self)
        other._use(self.page.context.new_page())
        other.page.goto(self.page.url)
        return other

    def _use(self, page):
        self.page = page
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
            self.settle()
            self.button(name).click()

    def settle(self):
        """Wait until the page has heard back about the last click."""
        self.page.wait_for_function(_SETTLED, polling=15)

    def tap(self, selector, text=None):
        """Click something that has no name, even if it is off."""
        self.see(selector, text)
        self.page.mouse.click(*self.middle_of(self.find(selector, text).first))

    def measure(self, target, script):
        """What a script says of an element. Advice can arrive, and replace it, between finding and asking."""
        self.settle()
        while (found := target.evaluate(f"one => one.isConnected ? ({script})(one) : null")) is None:
            pass
        return found

    def middle_of(self, target):
        """Where to point at it, once it is in view. A route's middle is on its track."""
        return self.measure(target, _MIDDLE)

    def labelled(self, label):
        return self.find(f"[aria-label={json.dumps(label)}]")

    def check_layout(self, screen):
        """At both widths. TTRAI_SCREENSHOTS names a folder in which to save how each looks."""
        before = self.page.viewport_size
        self.settle()
        shown = self.page.evaluate("document.body.innerText")
        self.errors += [f"{screen} says {found[0]!r}" for found in NOT_FOR_PLAYERS.finditer(shown)]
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
        """What the page complains of. Like all its words, it must be a player's."""
        text = self.see(".complaint p")
        assert not NOT_FOR_PLAYERS.search(text), text
        self.labelled("Dismiss").click()
        return text

    def download(self, name):
        with self.page.expect_download() as download:
            self.click(name)
        return json.loads(download.value.path().read_text())

    def upload(self, content, name="game.json", kind="text/plain"):
        data = content if isinstance(content, bytes) else json.dumps(content).encode()
        self.find("input[type=file]").set_input_files({"name": name, "mimeType": kind, "buffer": data})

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

    def start_game(self, seats=(("Ann", "you"), ("Bob", "expert:level=2")), seed=9, **choices):
        """The deal is fixed on its way to the server, so that a failure can be repeated."""

        def with_seed(route):
            route.continue_(post_data=json.dumps(route.request.post_data_json | {"seed": seed}))

        self.open()
        self.set_up(seats=seats, **choices)
        self.page.route("**/CreateGame", with_seed)
        self.click("Start the game")
        self.see(".table")
        self.page.unroute("**/CreateGame")

    def pick_cards(self, title, *colors, done=True):
        self.see("dialog h2", title)
        self.settle()
        for color in colors:
            self.button(color).click()
        self.click(*["Done"] * done)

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

    def click_route(self, route, **options):
        """With the pointer, on the middle of its track, once the board has been drawn."""
        self.page.mouse.click(*self.middle_of(route), **options)
