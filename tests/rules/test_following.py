"""Following a real table: records that start from a position, and the clerks that write them."""

import json
import random
from itertools import islice, product

import pytest

import ttrai
from tests.rules.staging import NAMES, SAMPLES, faults, play_out, through_json
from ttrai.board.payments import MAX_WAYS
from ttrai.errors import IllegalMove
from ttrai.following.clerks import CLERKS
from ttrai.following.interview import Interview, Unanswered

GAMES = {
    "usa": {"map": {"base": "usa", "trains": 16}},
    "europe": {"map": {"base": "europe", "trains": 16}},
    "nordic": {"map": {"base": "nordic", "trains": 12}},
    "switzerland": {"map": {"base": "switzerland", "trains": 12}},
    "endless": {"map": {"base": "usa", "trains": 12, "deck": "endless"}},
    "pile": {"game": "pile", "rounds": 2},
}
# What someone who joins a game can see. The rest is the memory of how it got there.
AT_A_GLANCE = {
    "game",
    "map",
    "rules",
    "seat",
    "to_move",
    "face_up",
    "cards_drawn",
    "tunnel",
    "offered_tickets",
}
AT_A_GLANCE |= {"same", "different", "rounds_left", "round_starter", "turns_left", "players"}


def joined(name, seed, moves=25):
    """A game under way, and a record that starts from what seat 0 sees of it."""
    game = next(islice(play_out(ttrai.deal(NAMES[:3], seed, **GAMES[name]), seed), moves, None)).copy()
    seen = through_json(game.position(0))
    kept = AT_A_GLANCE | ({"deck_size"} if name == "pile" else {"ticket_deck_size"})
    start = {key: value for key, value in seen.items() if key in kept}
    for player in start["players"]:
        player.pop("known_cards", None)
    return game, ttrai.read_record({"version": 2, "game": seen["game"], "start": start})


def cards(counts):
    return [color for color, count in counts.items() for _ in range(count)]


def answer(question, entry, before, game):
    """What someone at the table would say."""
    text, table = question["text"], game.table()
    if question["kind"] == "number":
        return {"number": entry["round_end"]["scores"][game.names.index(text.partition("'")[0])]}
    if question["kind"] == "tickets":
        owner = text.partition("'")[0]
        held = game.position(game.names.index(owner)).tickets if owner in game.names else None
        return {"tickets": entry["offered"] if held is None else [one.to_json() for one in held]}
    if "did you draw" in text:
        return {"cards": [entry["card"]] if "card" in entry else cards(entry["drawn"])}
    if "deal" in entry:
        return {"cards": cards(entry["deal"]["hands"][0]) if "dealt" in text else entry["deal"]["turned_up"]}
    if "turned up" in text:
        return {"cards": entry["tunnel_cards"]}
    if "dealt" in entry:
        return {"cards": entry["dealt"][before : before + question["count"]]}
    return {"cards": [table["face_up"][entry["slot"]]]}


def interviewed(write, entry, game):
    answers = []
    while True:
        try:
            return ttrai.read_record(json.loads(json.dumps(write(Interview(answers)))))
        except Unanswered as unanswered:
            so_far = sum(len(one.get("cards", ())) for one in answers)
            answers.append(answer(unanswered.question, entry, so_far, game))


@pytest.mark.parametrize(("name", "seed"), [*product(GAMES, [1]), *product(("usa", "europe", "pile"), [2])])
def test_a_game_joined_in_the_middle_is_followed_to_the_referees_score(name, seed):
    game, record = joined(name, seed, 8 if name == "pile" else 25)
    clerk, dice = CLERKS[record.game], random.Random(seed)
    while not game.over:
        mover, row = game.movers[0], game.table().get("face_up", [])
        moves = game.position(mover).legal_moves
        game.apply(dice.choice([one for one in moves if "claim" in one.to_json()] or moves))
        entry = game.events(0)[-1]
        move = entry["move"]
        entry["slot"] = row.index(move["draw"]) if move.get("draw") in row else None
        possible = clerk.possible_moves(record.position(0))
        ways = sum("claim" in one and one["claim"] == move.get("claim") for one in possible)
        assert move in possible or ways == MAX_WAYS
        record = interviewed(lambda asked: clerk.write_move(record, 0, move, asked), entry, game)  # noqa: B023
        assert record.position(0).hand == game.position(0).hand
    record = interviewed(lambda asked: clerk.write_ending(record, asked), {}, game)
    assert record.score().to_json() == game.score().to_json()
    decisions = list(record.decisions())
    assert all(one.position and not one.assumed for one in decisions if one.seat == 0)
    assert all(one.move in one.position.legal_moves for one in decisions if one.position)


@pytest.mark.parametrize("name", ["usa", "europe"])
def test_the_referee_accepts_each_move_that_a_rival_is_offered(name):
    records = (joined(name, 3, moves)[1] for moves in range(25, 40))
    record = next(
        one for one in records if one.table()["to_move"] != NAMES[0] and not one.table()["cards_drawn"]
    )
    position, written = record.position(0), record.to_json()
    for move in CLERKS["board"].possible_moves(position)[::25]:
        ttrai.read_record(written | {"history": [{"player": record.names[position.to_move], "move": move}]})


@pytest.mark.parametrize("name", ["europe", "pile"])
def test_a_stored_record_of_version_2_still_opens(name):
    stored = json.loads((SAMPLES / f"record-2-{name}.json").read_text(encoding="utf-8"))
    record = ttrai.read_record(stored["record"])
    assert (record.score().to_json(), through_json(record)) == (stored["score"], stored["record"])


def test_a_pile_deal_is_corrected_under_its_moves():
    hand, row = ["red"] * 10 + ["blue", "green"], ["white", "black", "orange"]
    blank = {"game": "pile", "players": ["Ann", "Bob"]}
    written = CLERKS["pile"].write_deal(blank, 0, Interview([{"cards": hand}, {"cards": row}]))
    written["history"] = [{"player": "Ann", "move": "play 10 red", "drawn": ["yellow"]}]
    with pytest.raises(Unanswered) as asked:
        CLERKS["pile"].write_deal(written, 0, Interview([]))
    assert sorted(asked.value.question["given"]["cards"]) == sorted(hand)
    answers = Interview([{"cards": [*hand[:-1], "purple"]}, {"cards": row}])
    corrected = ttrai.read_record(CLERKS["pile"].write_deal(written, 0, answers))
    assert corrected.position(0).to_json()["players"][0]["hand"] == {"yellow": 1, "blue": 1, "purple": 1}


def test_a_start_must_agree_with_its_record_and_give_the_row():
    written = joined("usa", 1)[1].to_json()
    assert faults(ttrai.read_record, written | {"players": ["A", "B"], "deal": {}}) == [
        f"players: the position has {', '.join(NAMES[:3])}, in that order",
        "deal: a record begins with a deal or from a position, not both",
    ]
    other_map = written | {"rules": "casual", "start": written["start"] | {"rules": "standard"}}
    assert faults(ttrai.read_record, other_map)[0].startswith("rules: ")
    start = {"players": [{"name": "A", "hand": []}, {"name": "B"}], "face_up": ["red"]}
    assert faults(ttrai.read_record, {"start": start}) == ["start.face_up: give all 5 face-up cards, not 1"]


def test_cards_played_since_an_uncounted_start_cannot_outnumber_the_deck():
    start = {"players": [{"name": "A", "hand": ["blue"] * 5}, {"name": "B", "hand_size": 20}]}
    start |= {"same": 2, "different": 1, "to_move": "B", "seat": "A"}
    history = [{"player": "B", "move": "play 7 red"}, {"player": "A", "move": "play 2 blue"}]
    record = {"version": 2, "game": "pile", "start": start, "history": [*history, history[0]]}
    assert "14 red cards" in faults(ttrai.read_record, record)[0]


ANN = {"name": "Ann", "hand": {"red": 2, "locomotive": 1}, "stations": ["Wien"], "routes": ["Paris - Dieppe"]}
EUROPE = {"map": "europe", "players": [ANN, {"name": "Bob", "hand_size": 1}], "face_up": ["blue"] * 5}
TUNNEL = {"route": "Barcelona - Pamplona", "laid": {"red": 2}, "turned_up": ["red", "red", "blue"]}
BUILT = [ANN | {"stations": ["Wien", "Roma", "Riga"]}, {"name": "Bob"}]
CHOOSING = [ANN, {"name": "Bob", "offer_size": 3}]
PILE = {"game": "pile", "players": [{"name": "Ann", "hand": {"red": 2, "blue": 1}}, {"name": "Bob"}]}
PILE |= {"same": 2, "different": 1}


@pytest.mark.parametrize(
    ("position", "seat", "wish", "reason"),
    [
        (EUROPE, 0, {"claim": "Paris - Marseille"}, "takes 4 cards of one colour, and Ann has only 3"),
        (EUROPE, 0, {"claim": "Dieppe - Paris"}, "already claimed by Ann"),
        (EUROPE, 0, {"claim": "London - Amsterdam"}, "a ferry that takes 2 locomotives, and Ann has 1"),
        (EUROPE, 1, {"claim": "Paris - Marseille"}, "it is Ann's turn"),
        (EUROPE | {"seat": "Ann", "to_move": "Bob"}, 1, {"claim": "Paris - Marseille"}, "Bob has at most 1"),
        (EUROPE, 0, {"station": "Wien"}, "Ann has one in Wien"),
        (EUROPE | {"players": BUILT}, 0, {"station": ""}, "Ann has built all 3 stations"),
        (EUROPE | {"tunnel": TUNNEL}, 0, {"tunnel": "pay"}, "takes 2 red cards, and Ann has only 1"),
        (EUROPE | {"cards_drawn": 1}, 0, {"draw": "tickets"}, "must draw a second"),
        (
            EUROPE | {"players": CHOOSING, "seat": "Ann", "to_move": "Bob"},
            1,
            {"draw": "deck"},
            "first choose",
        ),
        (PILE, 0, {"cards": {"red": 2, "blue": 1}}, "fit no pile"),
        (PILE, 0, {"play": "same", "cards": ["red", "blue"]}, "all one colour"),
        (PILE | {"seat": "Ann", "to_move": "Bob"}, 1, {"cards": {"red": 11}}, "13 red cards"),
    ],
)
def test_what_cannot_be_done_is_explained(position, seat, wish, reason):
    position = ttrai.read_position(position, to_play=False)
    with pytest.raises(IllegalMove, match=reason):
        CLERKS[position.game].check_wish(position, seat, wish)


@pytest.mark.parametrize("wish", [{"claim": None}, {"claim": "Paris - Zurich"}, {"station": "Roma"}])
def test_what_can_be_done_meets_no_objection(wish):
    assert CLERKS["board"].check_wish(ttrai.read_position(EUROPE), 0, wish) is None
