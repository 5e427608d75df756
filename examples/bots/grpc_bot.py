"""A starter bot as a gRPC server. It answers `Suggest` alone, with a random one of the moves that it is sent.

python examples/bots/grpc_bot.py 127.0.0.1:50061
ttrai tournament --bots grpc:127.0.0.1:50061,random
"""

import random
import sys
from concurrent.futures import ThreadPoolExecutor

import grpc

from ttrai.v1.bot_service_pb2 import Suggestion, SuggestRequest, SuggestResponse


def suggest(request: SuggestRequest, context: grpc.ServicerContext) -> SuggestResponse:
    position = request.position.board if request.position.HasField("board") else request.position.pile
    move = random.Random(request.seed).choice(position.legal_moves.moves)
    return SuggestResponse(suggestions=[Suggestion(move=move)])


handler = grpc.unary_unary_rpc_method_handler(
    suggest, SuggestRequest.FromString, SuggestResponse.SerializeToString
)
service = grpc.method_handlers_generic_handler("ttrai.v1.BotService", {"Suggest": handler})
server = grpc.server(ThreadPoolExecutor(), [service], options=[("grpc.so_reuseport", 0)])
port = server.add_insecure_port(sys.argv[1])
server.start()
print("Listening on port", port, flush=True)
server.wait_for_termination()
