"""The calls that keep nothing: each gives the library's own answer, in either form."""

import json
from pathlib import Path

import grpc
import pytest
from google.protobuf.descriptor_pool import DescriptorPool
from grpc_reflection.v1alpha.proto_reflection_descriptor_database import ProtoReflectionDescriptorDatabase

import ttrai_bots
from tests.service.playing import POSITION, SHORT, Hosted, played, typed_call
from ttrai.board.maps import BUILTIN_MAPS
from ttrai.bot import Budget
from ttrai.errors import IllegalMove, InvalidInput
from ttrai.files import parse
from ttrai.games import GAMES, deal, read_position, read_record
from ttrai.v1.bot_service_pb2 import SuggestRequest
from ttrai_service.convert import Text, to_json, to_request
from ttrai_service.methods import METHODS, SERVICES

FEW = {"playouts": 8}
EUROPE = played("board", 31, map="europe").position(0).to_json()
OFFER = played("board", 0).position(0).to_json()
PILE = played("pile", 4).position(0).to_json()
SCORED = {
    "players": [
        {"name": "Ann", "routes": [["Omaha", "Chicago"]], "tickets": []},
        {"name": "Bob", "tickets": []},
    ]
}
LOG = Path(__file__).parents[2] / "examples" / "records" / "log.txt"
STATE = (Path(__file__).parent / "samples" / "board-state-1.txt").read_text().strip()
NOTEBOOK = json.loads((Path(__file__).parents[1] / "coach" / "samples" / "notebook-1.json").read_text())
HAND = {"cards": ["red", "red", "blue", "locomotive"]}
REQUESTS = [
    ("ListBots", {}),
    ("Suggest", {"position": POSITION, "budget": FEW, "seed": 1}),
    ("Suggest", {"position": PILE, "budget": FEW, "seed": 1}),
    ("Analyze", {"position": PILE, "budget": {"playouts": 400}, "seed": 1}),
    ("PlayGame", {"bots": ["random"] * 2, "options": SHORT["board"], "seed": 1}),
    ("PlayGame", {"game": "pile", "bots": ["random"] * 3, "options": {"rounds": 2}, "seed": 1}),
    ("ListLegalMoves", {"position": POSITION}),
    ("Score", {"position": SCORED}),
    ("DealGame", {"players": ["Ann", "Bob"], "options": {"map": "europe", "rules": "casual"}, "seed": 1}),
    ("ApplyMove", {"state": STATE, "move": {"draw": "deck"}}),
    ("GetView", {"state": STATE, "seat": 0}),
    ("ReplayRecord", {"record": played("board", 30).record().to_json(), "moves": 20, "seat": 1}),
    ("ReplayRecord", {"record": played("pile", rounds=2).record().to_json(), "seat": 0}),
    ("ImportLog", {"log": LOG.read_text() if LOG.exists() else ""}),
    ("ListGames", {}),
    ("CheckPosition", {"position": POSITION}),
    ("FollowGame", {"record": {"players": ["Ann", "Bob"]}, "seat": 0, "deal": True, "answers": [HAND]}),
    ("FollowGame", {"record": played("board", 30).record().to_json(), "seat": 1}),
    ("FollowGame", {"record": played("pile", rounds=2).record().to_json(), "seat": 0, "ending": True}),
    ("ExplainMove", {"position": POSITION, "move": {"station": ""}}),
    ("GetStanding", {"position": PILE}),
    ("GetStanding", {"record": played("board", 30).record().to_json()}),
    ("IdentifyFile", {"text": "players: [Ann"}),
    ("ListMaps", {}),
    ("GetMap", {"map": "usa"}),
    ("DrawPosition", {"position": POSITION, "plan": [["Denver", "Omaha"]], "suggestion": {"draw": "deck"}}),
    ("FindRoute", {"from_city": "seattle", "to_city": "Miami", "draw": True}),
    ("CheckMap", {"map": SHORT["board"]["map"], "games": 2, "bot": "random"}),
    ("CheckMap", {"map": {"base": "usa", "trains": "many"}}),
    ("GetGuide", {"map": "switzerland", "players": 3, "draw": True}),
    ("GetGuide", {"map": SHORT["board"]["map"], "rules": {"three_locomotive_reset": False}, "games": 1}),
    ("Race", {"from_city": "Atlanta", "to_city": "Denver", "turns": [0], "bot": "best"}),
    ("LayLine", {"from_city": "Atlanta", "to_city": "Miami", "steps": [{"track": 0, "color": "red"}]}),
    ("SayWay", {"cities": ["Salt Lake City", "San Francisco"], "answers": ["W", "Utah"]}),
    ("FollowPattern", {"level": 4, "colors": ["red"], "seed": 1}),
    ("Advise", {"position": POSITION, "moves": [{"draw": "tickets"}], "budget": FEW}),
    ("Advise", {"position": PILE, "budget": FEW}),
    ("WeighTickets", {"position": OFFER, "budget": FEW}),
    ("WeighTickets", {"position": POSITION, "budget": FEW}),
    ("Plan", {"position": EUROPE}),
    ("Plan", {"position": POSITION, "goal": "points"}),
    ("ReadRivals", {"position": POSITION, "samples": 10}),
    ("Review", {"record": played("board", 5).record().to_json(), "budget": FEW}),
    ("Review", {"record": played("pile", rounds=1).record().to_json(), "budget": FEW, "players": ["Bob"]}),
    ("JudgeGame", {"record": played("board", 9).record().to_json(), "budget": FEW, "player": "Ann"}),
    ("ReportProgress", {"games": NOTEBOOK["games"]}),
    ("MakePuzzle", {"seed": 1}),
    ("AnswerPuzzle", {"puzzle": NOTEBOOK["puzzles"][0], "move": NOTEBOOK["puzzles"][0]["answer"]}),
]


def gist(data):
    """JSON without timings, and without what a typed message does not tell from absent."""
    if isinstance(data, Text):
        data = parse(data.content)
    if isinstance(data, list):
        return [gist(item) for item in data]
    if isinstance(data, dict):
        return {key: kept for key, value in data.items() if key != "elapsed_ms" and (kept := gist(value))}
    return data


def check_both_forms_agree(server, name, request):
    client, method = server.client, METHODS[name]
    plain = list(client.stream(name, **request)) if method.streams else [client.call(name, **request)]
    typed = [to_json(reply) for reply in typed_call(server, name, to_request(method.request, request))]
    assert gist(typed) == gist(plain) != [{}]


@pytest.mark.parametrize(("name", "asked"), REQUESTS, ids=[name for name, _ in REQUESTS])
def test_the_typed_reply_says_all_that_the_json_does(server, name, asked):
    check_both_forms_agree(server, name, asked)


def test_so_do_the_replies_about_a_hosted_game(server):
    game = Hosted(server.client, None, "random", None)
    seat = {"game_id": game.id, "token": game.tokens[0]}
    check_both_forms_agree(server, "GetHint", seat | {"bot": "random", "seed": 1})
    game.call("AssignSeat", 2, seat=2, bot="random")
    game.call("Resign", 2)
    game.call("Resign", 0)
    for name in ("GetGame", "WatchGame", "GetRecord"):
        check_both_forms_agree(server, name, seat)


def test_no_request_can_have_a_bot_read_a_file(client):
    spec, game = f"expert:weights={__file__}", Hosted(client, None, None)
    seat = {"game_id": game.id, "token": game.tokens[0]}
    requests = {name: asked | {"bot": spec} for name, asked in REQUESTS if takes_spec(name)}
    requests |= {"PlayGame": {"bots": [spec] * 2}, "CreateGame": {"seats": [{}, {"bot": spec}]}}
    requests |= {"GetHint": seat | {"bot": spec}, "AssignSeat": seat | {"seat": 0, "bot": spec}}
    assert requests.keys() >= set(filter(takes_spec, METHODS))
    for name, asked in requests.items():
        with pytest.raises(InvalidInput, match="cannot name a file"):
            list(client.stream(name, **asked)) if METHODS[name].streams else client.call(name, **asked)


def takes_spec(name):
    """An activity's `bot` is one of a few words."""
    method = METHODS[name]
    return "bot" in method.request.DESCRIPTOR.fields_by_name and "Activity" not in method.service


def test_every_call_that_keeps_nothing_is_compared():
    stateless = {name for name, method in METHODS.items() if not method.service.endswith("HostService")}
    assert {name for name, _ in REQUESTS} == stateless


@pytest.mark.parametrize(
    "position", [POSITION, PILE, read_position(POSITION)], ids=["board", "pile", "object"]
)
def test_the_client_suggests_just_as_the_library_does(client, position):
    here, there = (one.suggest(position, "expert", Budget(playouts=16), 7) for one in (ttrai_bots, client))
    assert (there.suggestions, there.playouts) == (here.suggestions, here.playouts)


def test_a_typed_position_gets_one_of_its_legal_moves_back_with_its_id(server):
    player = {"name": "Ann", "hand": {}, "tickets": {}}
    moves = {"moves": [{"draw_face_up": {"color": "COLOR_RED"}, "id": "left"}]}
    board = {"players": [player, {"name": "Bob"}], "face_up": {"colors": ["COLOR_RED"]}, "legal_moves": moves}
    (reply,) = typed_call(server, "Suggest", SuggestRequest(position={"board": board}, bot="random"))
    assert to_json(reply.suggestions[0].move) == {"draw": "red", "id": "left"}
    assert any("Bob" in warning for warning in reply.warnings)


def test_analysis_improves_and_spends_its_budget_once(client):
    replies = list(client.stream("Analyze", position=PILE, budget={"playouts": 2000}))
    playouts = [reply["playouts"] for reply in replies]
    assert [reply["final"] for reply in replies] == [False, False, True]
    assert playouts == sorted(playouts)
    assert sum(playouts) <= 2000


@pytest.mark.parametrize("kind", GAMES)
def test_a_client_with_no_rules_plays_the_referees_own_game(client, kind):
    own = deal(["Ann", "Bob"], 4, kind, **SHORT[kind])
    reply = client.call("DealGame", game=kind, players=own.names, options=SHORT[kind], seed=4)
    while reply["movers"]:
        seat = reply["movers"][-1]
        moves = client.call("GetView", state=reply["state"], seat=seat)["position"]["legal_moves"]
        move = next((move for move in moves if "claim" in move), moves[0])
        reply = client.call("ApplyMove", state=reply["state"], move=move, seat=seat)
        own.apply(own.position(seat).read_move(move), seat)
    assert (reply["score"], reply["record"]) == (own.score().to_json(), own.record().to_json())
    with pytest.raises(IllegalMove, match="over"):
        client.call("ApplyMove", state=reply["state"], move={"pass": True})


@pytest.mark.parametrize("kind", GAMES)
def test_a_streamed_game_is_its_record(client, kind):
    *turns, last = client.stream("PlayGame", game=kind, bots=["random"] * 2, options=SHORT[kind])
    assert [turn["played"]["move"] for turn in turns] == [
        entry["move"] for entry in last["record"]["history"]
    ]
    assert read_record(last["record"]).score().to_json() == last["score"]


@pytest.mark.parametrize("moves", [0, 9, 10_000])
def test_a_spectators_table_can_be_drawn(client, moves):
    table = played("board", moves, **SHORT["board"]).table()
    assert client.call("DrawPosition", position=table, title="<b>")["svg"].count("&lt;b&gt;")


def test_every_built_in_map_is_listed(client):
    assert [one["name"] for one in client.call("ListMaps")["maps"]] == list(BUILTIN_MAPS)


def test_reflection_describes_every_service(server):
    with grpc.insecure_channel(server.address) as channel:
        database = ProtoReflectionDescriptorDatabase(channel)
        assert set(SERVICES) < set(database.get_services())
        assert "Suggest" in DescriptorPool(database).FindServiceByName("ttrai.v1.BotService").methods_by_name


@pytest.mark.parametrize(
    ("name", "asked", "fault"),
    [
        ("Suggest", {}, "^position: this field is required"),
        ("Suggest", {"position": []}, "^position: expected keys with values"),
        ("Suggest", {"position": Text("a: [")}, "^position: not valid"),
        ("Suggest", {"position": POSITION | {"faceup!": 1, "colour": 1}}, "^position"),
        ("Suggest", {"position": POSITION | {"face_up": ["mauve"]}}, r"^position.face_up\[0\]: .*mauve"),
        ("Suggest", {"position": POSITION, "budget": {"time_ms": 10_001}}, "^budget.time_ms: .*10,000"),
        ("Suggest", {"position": POSITION, "budget": {"time_ms": float("nan")}}, "^budget.time_ms"),
        ("Suggest", {"position": POSITION, "budget": {"threads": 200}}, "^budget.threads"),
        ("Suggest", {"position": PILE | {"budget": {"playouts": 10**7}}}, "^position.budget.playouts"),
        ("Suggest", {"position": POSITION, "bot": "expert: playouts = 9999999"}, "^bot: .*100,000"),
        ("Suggest", {"position": POSITION, "bot": "expert:time_ms=soon"}, "^bot: "),
        ("Plan", {"position": PILE}, "^position.game: .*board game"),
        ("Advise", {"position": POSITION, "moves": [{"draw": "green"}]}, r"^moves\[0\]"),
        ("FindRoute", {"from_city": "Denvr", "to_city": "Miami"}, "^from_city: .*Denver"),
        ("DrawPosition", {"position": POSITION, "plan": [["Miami", "Seattle"]]}, r"^plan\[0\]"),
        ("GetView", {"state": STATE, "seat": 2}, "^seat"),
        ("GetView", {"state": STATE[:-9], "seat": 0}, "^state: .*unchanged"),
        ("GetView", {"state": "2" + STATE[1:], "seat": 0}, "^state: a newer"),
        ("ReplayRecord", {"record": {"players": ["Ann", "Bob"]}, "moves": 1}, "^moves"),
        ("Score", {"place": 1}, "no field 'place'"),
    ],
)
def test_bad_input_is_refused_with_its_field(client, name, asked, fault):
    with pytest.raises(InvalidInput, match=fault):
        client.call(name, **asked)


@pytest.mark.parametrize("content", [b"\xff\xff\xff", b"\xf8\x06\x01"], ids=["garbled", "unknown field"])
def test_bytes_that_are_no_request_are_invalid(server, content):
    with pytest.raises(grpc.RpcError) as caught:
        typed_call(server, "ListBots", content)
    assert caught.value.code() == grpc.StatusCode.INVALID_ARGUMENT
    assert dict(caught.value.trailing_metadata())["ttrai-reason"] == "INVALID_INPUT"


def test_a_great_many_faults_still_arrive_as_invalid_input(client):
    players = [{"name": "Ann", "routes": [["東" * 90, "京" * 90]] * 80}, {"name": "Bob"}]
    with pytest.raises(InvalidInput, match=r"and \d+ more$"):
        client.call("ListLegalMoves", position={"players": players})


def test_a_request_can_carry_a_map_but_cannot_name_a_file_or_a_program(client, tmp_path):
    own = {"base": "usa", "trains": 20}
    (file := tmp_path / "map.json").write_text(json.dumps(own))
    (rows := tmp_path / "tickets.csv").write_text("city_a,city_b,points\nDenver,Miami,9\n")
    assert client.call("GetMap", map=own, draw=False)["trains"] == 20
    for named in (str(file), {"base": str(file)}, {"base": "usa", "tickets": str(rows)}):
        assert client.call("CheckMap", map=named)["faults"]
        for name, asked in [
            ("GetMap", {"map": named}),
            ("ListLegalMoves", {"position": POSITION | {"map": named}}),
            ("ReplayRecord", {"record": {"players": ["Ann", "Bob"], "map": named}}),
            ("CreateGame", {"seats": [{}, {}], "options": {"map": named}}),
        ]:
            with pytest.raises(InvalidInput, match="map"):
                client.call(name, **asked)
    for spec in (f"py:{file}:Bot", f"cmd:{file}", "grpc:127.0.0.1:0"):
        with pytest.raises(InvalidInput, match="has no bot"):
            client.call("Suggest", position=POSITION, bot=spec)
