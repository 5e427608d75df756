"""Each activity of "Try this" is played to its end, once by taps and once by keyboard alone."""

import json

import pytest

from tests.maps.boards import tiny
from tests.web.visitor import PHONE

_MOST_TABS = 60
_SMALLEST_TARGET = 56
_IDLE = ".try:not([aria-busy=true])"
_IS_AHEAD = "one => document.activeElement.compareDocumentPosition(one) & Node.DOCUMENT_POSITION_FOLLOWING"


class Child:
    def __init__(self, visitor, by_touch):
        self.visitor, self.page, self.by_touch = visitor, visitor.page, by_touch

    def begin(self, activity, *cities):
        self.visitor.open("#/try")
        self.press(self.visitor.find(".tiles a", activity))
        self.visitor.see(".try-stage")
        if cities:
            self.press(self.visitor.find("summary"))
            self.set_trip(*cities)
            self.press(self.visitor.find("summary"))

    def set_trip(self, start, goal):
        """The page began with cities of its own choice, so halfway through the two may be the same."""
        with self.visitor.refused():
            for label, city in (("From", start), ("To", goal)):
                self.visitor.labelled(label).select_option(city)
                self.visitor.see(_IDLE)

    def press(self, target):
        target.wait_for()
        if self.by_touch:
            target.tap()
        else:
            for _ in range(_MOST_TABS):
                if target.evaluate("one => one === document.activeElement"):
                    break
                self.page.keyboard.press("Tab" if target.evaluate(_IS_AHEAD) else "Shift+Tab")
            else:
                pytest.fail(f"the keyboard cannot reach {target}")
            self.page.keyboard.press("Enter")
        self.visitor.see(_IDLE)

    def choose(self, *names):
        for name in names:
            self.press(self.page.locator(".try").get_by_role("button", name=name, exact=True))

    def go_to(self, city):
        self.press(self.visitor.find(".ways button", city).first)

    def follow_hint(self):
        self.choose("Hint")
        self.press(self.visitor.find("button.hinted"))

    def lay_trains(self):
        while self.visitor.labelled("Lay a train").count():
            self.choose("Lay a train")

    @property
    def words(self):
        return self.visitor.see(".words")

    @property
    def done(self):
        return self.visitor.find(".stars").count() == 1

    def look(self, screen):
        if self.by_touch:
            self.visitor.check_layout(f"try-{screen}")
            sizes = self.visitor.find(".try :is(button, a):visible").evaluate_all(
                "all => all.map(one => Math.min(one.offsetWidth, one.offsetHeight))"
            )
            assert min(sizes) >= _SMALLEST_TARGET


@pytest.fixture(params=["taps", "keyboard"])
def child(request, new_visitor):
    by_touch = request.param == "taps"
    return Child(new_visitor(size=PHONE) if by_touch else new_visitor(), by_touch)


def test_the_race_against_the_best_bot(child):
    child.begin("Race", "Little Rock", "Atlanta")
    child.choose("Clever robot")
    child.look("race-fork")
    for starter in ("Blue", "Red"):
        while "got there first" not in child.words:
            child.follow_hint()
            child.lay_trains()
        assert f"{starter} got there first" in child.words
        if not child.done:
            child.choose("Now Red starts")
    assert child.done and "You share the match" in child.words
    child.look("race-end")


def test_a_line_is_laid_and_then_told(child):
    child.begin("Lay a line", "Little Rock", "Miami")
    child.choose("Shortest way")
    child.go_to("Dallas")
    assert "That way is longer" in child.words
    child.go_to("New Orleans")
    child.choose("Blue")
    assert "This track is green" in child.words
    child.look("line-colors")
    child.choose("Green")
    child.follow_hint()
    child.choose("Red")
    assert child.done and "with 9 trains! That is the shortest way!" in child.words
    assert child.visitor.find(".scene .wagon").count() == 9
    child.look("line-end")
    child.press(child.visitor.find("a", "Say where you went"))
    child.visitor.see(".words", "Which way from Little Rock to New Orleans?")


def test_saying_the_way(child):
    child.begin("Which way?", "Salt Lake City", "San Francisco")
    child.choose("east")
    assert "Try again" in child.words
    child.look("way-compass")
    child.choose("south-west")
    assert "Nearly! It is west." in child.words
    child.look("way-states")
    child.choose("Utah", "Nevada", "Undo", "Nevada", "California")
    assert child.done and "You got to San Francisco" in child.words


def test_a_pattern_is_continued_and_a_harder_one_copied(child):
    def row():
        cars = child.visitor.find(".pattern .wagons").first.locator("[role=img]")
        return [color.title() for color in cars.evaluate_all("all => all.map(one => one.ariaLabel)")]

    child.begin("Patterns")
    first, second, *_ = row()
    child.choose(second)
    assert "Look at the row again" in child.words
    child.look("pattern")
    child.choose(first, second)
    assert child.done
    child.choose("Next pattern", "Copy")
    assert len(row()) == 6
    child.choose(*row())
    assert child.done and "You made the pattern" in child.words


def test_friends_race_by_tapping_a_map_of_their_own_which_has_no_headings(new_visitor):
    child = Child(new_visitor(size=PHONE), by_touch=True)
    visitor = child.visitor
    child.begin("Race")
    child.choose("A friend")
    child.press(visitor.find("summary"))
    visitor.upload(json.loads(json.dumps(tiny()).replace("Dover", "<b>Dover</b>")), "map.json")
    visitor.see(f"{_IDLE} .scene", "Bexley")
    child.set_trip("Bexley", "Bexley")
    assert "Choose two different cities, not Bexley twice." in child.words
    visitor.labelled("To").select_option("<b>Dover</b>")
    visitor.see(_IDLE)
    assert "Blue, which way to <b>Dover</b>?" in child.words
    for track in (2, 1):
        target = visitor.find(f'.over path:not(.wide)[data-track="{track}"]')
        visitor.page.touchscreen.tap(*visitor.middle_of(target))
        visitor.see(_IDLE)
    child.lay_trains()
    assert "no way left" in child.words and "Blue got there first" in child.words
    with visitor.refused():
        child.begin("Which way?")
    assert "Headings need coordinates" in child.words
