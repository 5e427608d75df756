"""Every call of the service, read from the protos, so that both ports and the client share one list."""

import re
from typing import NamedTuple

from google.protobuf.message import Message
from google.protobuf.message_factory import GetMessageClass

from ttrai.v1 import (
    activity_service_pb2,
    analysis_service_pb2,
    bot_service_pb2,
    coach_service_pb2,
    guide_service_pb2,
    host_service_pb2,
    map_service_pb2,
    rules_service_pb2,
)


class Method(NamedTuple):
    service: str
    """Such as `ttrai.v1.BotService`."""
    name: str
    request: type[Message]
    response: type[Message]
    streams: bool

    @property
    def path(self) -> str:
        return f"/{self.service}/{self.name}"

    @property
    def function_name(self) -> str:
        """Such as `list_bots`."""
        return re.sub(r"\B([A-Z])", r"_\1", self.name).lower()


_FILES = (
    activity_service_pb2,
    analysis_service_pb2,
    bot_service_pb2,
    coach_service_pb2,
    guide_service_pb2,
    host_service_pb2,
    map_service_pb2,
    rules_service_pb2,
)

METHODS = {
    method.name: Method(
        service.full_name,
        method.name,
        GetMessageClass(method.input_type),
        GetMessageClass(method.output_type),
        method.server_streaming,
    )
    for file in _FILES
    for service in file.DESCRIPTOR.services_by_name.values()
    for method in service.methods
}
"""By name, which no two services share."""

SERVICES = tuple(dict.fromkeys(method.service for method in METHODS.values()))
