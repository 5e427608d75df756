"""What other people's gRPC clients and tools expect of a server."""

import grpc
import pytest
from google.protobuf.descriptor_pb2 import FileDescriptorProto
from grpc_reflection.v1alpha.reflection_pb2 import ServerReflectionRequest, ServerReflectionResponse

from tests.service.playing import Hosted, http
from ttrai.v1.host_service_pb2 import WatchGameRequest
from ttrai_service import Client, ServiceError
from ttrai_service.methods import METHODS


def test_keepalive_pings_do_not_end_a_quiet_watch(server):
    """By default gRPC hangs up at the fourth ping."""
    pinging = [("grpc.keepalive_time_ms", 1_000), ("grpc.http2.max_pings_without_data", 0)]
    with grpc.insecure_channel(server.address, pinging) as channel:
        watch = channel.unary_stream(METHODS["WatchGame"].path, WatchGameRequest.SerializeToString)
        with pytest.raises(grpc.RpcError) as caught:
            list(watch(WatchGameRequest(game_id=Hosted(server.client, None, None).id), timeout=7))
    assert caught.value.code() == grpc.StatusCode.DEADLINE_EXCEEDED


@pytest.mark.parametrize("version", ["v1", "v1alpha"])
def test_reflection_describes_every_service_with_its_json_names(server, version):
    own = f"grpc.reflection.{version}.ServerReflection"
    with grpc.insecure_channel(server.address) as channel:
        ask = channel.stream_stream(
            f"/{own}/ServerReflectionInfo",
            ServerReflectionRequest.SerializeToString,
            ServerReflectionResponse.FromString,
        )
        (listed,) = ask(iter([ServerReflectionRequest(list_services="")]))
        names = [service.name for service in listed.list_services_response.service]
        replies = list(ask(ServerReflectionRequest(file_containing_symbol=name) for name in names))
    assert {own, "ttrai.v1.HostService"} <= set(names)
    described = [reply.file_descriptor_response.file_descriptor_proto for reply in replies]
    files = [FileDescriptorProto.FromString(content) for contents in described for content in contents]
    json_names = {
        (one.name, one.json_name) for file in files for kind in file.message_type for one in kind.field
    }
    assert all(described)
    assert ("game_id", "gameId") in json_names
    assert all(json_name for _, json_name in json_names)


def test_grpc_sent_to_the_http_port_is_told_where_to_go(server):
    with Client(f"127.0.0.1:{server.http_port}", timeout=60) as lost, pytest.raises(ServiceError) as caught:
        lost.call("ListBots")
    assert (caught.value.code, "send gRPC to its --port" in str(caught.value)) == ("UNIMPLEMENTED", True)
    status, _, content = http(server, "ListBots", b"", content_type="application/grpc")
    assert (status, b"send gRPC to its --port" in content) == (415, True)
