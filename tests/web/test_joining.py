"""A game of three is copied from the middle on a phone, and followed to its end."""

import ttrai
from tests.needs import slow
from tests.web.advising import new_table
from tests.web.checks import check_score_sheet
from tests.web.visitor import PHONE

NAMES = ["Ann", "Bob", "Cy"]
JOINED_AT = 110


def next_move(game):
    """The longest claim if it is a long one, which makes for a short game."""
    position = game.position(game.movers[0])
    claims = [move for move in position.legal_moves if "claim" in move.to_json()]
    best = max(claims, key=lambda move: move.route.length, default=None)
    if position.opening:
        return position.legal_moves[0]
    if best and best.route.length >= min(4, position.players[position.seat].trains):
        return best
    takes = [move for move in position.legal_moves if move.to_json().get("draw") not in (None, "tickets")]
    return takes[-1] if len(position.history) % 7 == 0 else takes[0]


def loose(cards):
    return [color for color, count in cards.items() for _ in range(count)]


def click_track(visitor, route):
    visitor.click_route(visitor.find(f'.route[data-route="{route.index}"]'))


def copy_table(visitor, position):
    seen = position.to_json()
    visitor.click("Hand…")
    visitor.pick_cards("Your hand", *loose(seen["players"][0]["hand"]))
    visitor.click("Row…")
    visitor.pick_cards("The face-up cards", *seen["face_up"])
    visitor.click("Tickets…")
    visitor.pick_tickets("Your tickets", *map(str, position.tickets))
    visitor.labelled("Whose turn").select_option(seen["to_move"])
    for player in position.players:
        if player.name != "Ann":
            visitor.labelled(f"Cards of {player.name}").fill(str(player.hand_size))
            visitor.labelled(f"Tickets of {player.name}").fill(str(player.ticket_count))
        visitor.labelled(f"Routes of {player.name}").click()
        for route in player.routes:
            click_track(visitor, route)


def pay(visitor, cards):
    visitor.see("dialog .payment")
    for tab in visitor.find(f"dialog [data-key={cards[0]}]").all():
        tab.click()
    chips = (f":has(.chip:nth-child({place})[data-color={card}])" for place, card in enumerate(cards, 1))
    visitor.find(f"dialog .payment{''.join(chips)}").first.click()


def enter(visitor, game, move):
    row = game.table()["face_up"]
    game.apply(move)
    entry = game.events(0)[-1]
    drawn = entry["move"].get("draw")
    if drawn:
        visitor.click("Draw from the deck" if drawn == "deck" else f"Take {drawn}")
    else:
        click_track(visitor, move.route)
        pay(visitor, loose(entry["move"]["pay"]))
    if "card" in entry:
        visitor.pick_cards("Which card did you draw?", entry["card"], done=False)
    elif "face_up" in entry:
        visitor.pick_cards("Which card took its place?", entry["face_up"][row.index(drawn)], done=False)


@slow
def test_a_game_of_three_is_set_up_in_the_middle_on_a_phone_and_played_to_its_score_and_review(new_visitor):
    game = ttrai.deal(NAMES, 3)
    while len(game.events(0)) < JOINED_AT or game.cards_drawn:
        game.apply(next_move(game))
    assert all(15 < player.trains < 35 for player in game.players)

    visitor = new_visitor(size=PHONE)
    new_table(visitor, "Set up a position", [("Ann", "you"), ("Bob", "rival"), ("Cy", "rival")])
    copy_table(visitor, game.position(0))
    visitor.check_layout("joining")
    visitor.click("Play on")
    visitor.see(".table:not([data-editing])")
    while not game.over:
        enter(visitor, game, next_move(game))
    visitor.click("Undo", "Redo", "Scores")
    for seat in (1, 2):
        visitor.pick_tickets(f"{NAMES[seat]}'s tickets", *map(str, game.position(seat).tickets))
    check_score_sheet(visitor)
    assert sorted(map(int, visitor.find("dialog .total").all_text_contents())) == sorted(game.score().totals)
    visitor.check_layout("joined-scores")
    visitor.click("Close")
    assert ttrai.read_record(visitor.download("Save")).score().to_json() == game.score().to_json()

    visitor.click("Review")
    visitor.labelled("Depth").select_option(label="Quick")
    visitor.click("Start the review")
    own_moves = sum(entry["player"] == "Ann" for entry in visitor.download("Save the record")["history"])
    visitor.see("[aria-label=Summary]", f"{own_moves} judged")
    visitor.check_layout("joined-review")
