"""The same calls on the HTTP port: JSON, Connect and gRPC-Web."""

import base64
import gzip
import json
import re

import pytest

from tests.service.conftest import ALLOWED_ORIGIN
from tests.service.playing import POSITION, frame, frames, http
from ttrai.v1.bot_service_pb2 import ListBotsRequest, ListBotsResponse, PlayGameRequest

SUGGEST = {"position": {"json": POSITION}, "bot": "random", "seed": 1}


def test_json_gives_the_same_suggestion_as_grpc(server):
    status, _, content = http(server, "Suggest", SUGGEST | {"format": "FORMAT_JSON"})
    over_grpc = server.client.call("Suggest", position=POSITION, bot="random", seed=1)
    assert (status, json.loads(content)["json"]["suggestions"]) == (200, over_grpc["suggestions"])


def test_typed_json_spells_out_zeros_and_empty_lists(server):
    reply = json.loads(http(server, "Suggest", SUGGEST)[2])
    assert (reply["playouts"], reply["warnings"]) == (0, [])


def test_connect_streams(server):
    request = {"game": "pile", "bots": ["random", "random"], "options": {"rounds": 1}}
    content = frame(json.dumps(request).encode())
    *_, last, end = map(
        json.loads, frames(http(server, "PlayGame", content, content_type="application/connect+json")[2])
    )
    assert last["score"]["winners"]
    assert end == {}


@pytest.mark.parametrize(("game", "status"), [("pile", 0), ("chess", 3)])
def test_grpc_web(server, game, status):
    content = frame(ListBotsRequest(game=game).SerializeToString())
    *replies, trailers = frames(
        http(server, "ListBots", content, content_type="application/grpc-web+proto")[2]
    )
    assert f"grpc-status: {status}".encode() in trailers
    assert [ListBotsResponse.FromString(reply).bots[0].game for reply in replies] == ["pile"] * (not status)


def test_grpc_web_text_streams(server):
    request = PlayGameRequest(game="pile", bots=["random"] * 2, options={"rounds": 1}, seed=1)
    content, kind = frame(request.SerializeToString()), "application/grpc-web-text"
    text = base64.b64encode(content[:4]) + base64.b64encode(content[4:])
    _, headers, reply = http(server, "PlayGame", text, content_type=kind)
    decoded = b"".join(map(base64.b64decode, re.findall(rb"[^=]+=*", reply)))
    assert headers["content-type"].startswith(kind)
    assert decoded == http(server, "PlayGame", content, content_type="application/grpc-web")[2]
    assert b"grpc-status: 0" in decoded
    assert b"grpc-status: 3" in base64.b64decode(http(server, "PlayGame", b"A===", content_type=kind)[2])


def test_another_site_may_compress_its_requests(server):
    names = "content-encoding,connect-content-encoding,connect-accept-encoding,grpc-encoding"
    asking = {"access_control_request_method": "POST", "access_control_request_headers": names}
    assert http(server, "ListBots", method="OPTIONS", origin=ALLOWED_ORIGIN, **asking)[0] == 200
    assert http(server, "ListBots", gzip.compress(b"{}"), content_encoding="gzip")[0] == 200


@pytest.mark.parametrize(
    ("body", "field", "cause"),
    [
        (SUGGEST | {"budgit": {}}, "budgit", "budget"),
        (SUGGEST | {"budget": {"timems": 5}}, "budget.timems", "timeMs"),
        (SUGGEST | {"budget": {"playouts": -5}}, "budget.playouts", "range"),
        (SUGGEST | {"format": "json"}, "format", "json"),
        (SUGGEST | {"position": {"json": {"players": 3}}}, "position.players", "list"),
        (b'{"bot": "a", "bot": "b"}', "", "repeated"),
        (b"[]", "", "object"),
        (b"{", "", "not valid JSON"),
    ],
)
def test_an_error_has_its_code_its_reason_and_its_field(server, body, field, cause):
    status, _, content = http(server, "Suggest", body)
    error = json.loads(content)
    plain = error["details"][-1]["debug"]
    assert (status, error["code"], plain["reason"]) == (400, "invalid_argument", "INVALID_INPUT")
    assert plain["faults"][0]["field"] == field
    assert cause in plain["faults"][0]["message"]


def test_cors_is_only_for_named_origins(server):
    asking = {
        "access_control_request_method": "POST",
        "access_control_request_headers": "content-type,authorization",
    }
    for origin, allowed in ((ALLOWED_ORIGIN, ALLOWED_ORIGIN), ("https://other.example", None)):
        preflight = http(server, "ListBots", method="OPTIONS", origin=origin, **asking)
        assert (preflight[0] == 200) == bool(allowed)
        assert http(server, "ListBots", {}, origin=origin)[1]["access-control-allow-origin"] == allowed
    # A page can send plain text without asking first, so that must not be taken for JSON.
    assert http(server, "ListBots", {}, content_type="text/plain")[0] == 415


def test_a_server_with_no_key_answers_only_to_its_local_names(server):
    assert http(server, "ListBots", {}, host="other.example")[0] == 421
    assert http(server, "ListBots", {}, host=f"localhost:{server.http_port}")[0] == 200


def test_the_page_is_served_with_security_headers_and_nothing_beside_it(server):
    status, headers, _ = http(server, "/")
    assert (status, headers.get_content_type()) == (200, "text/html")
    assert "default-src 'self'" in headers["content-security-policy"]
    assert headers["referrer-policy"] == "no-referrer"
    assert http(server, "/%2e%2e/%2e%2e/settings.py")[0] == 404
