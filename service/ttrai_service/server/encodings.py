"""Requests from bytes and replies to bytes, as binary protobuf or as its JSON mapping."""

import json
import re
from typing import Protocol

from google.protobuf import json_format
from google.protobuf.message import DecodeError, Message

from ttrai.errors import InvalidInput
from ttrai.files import parse_json
from ttrai.game import Json
from ttrai.names import unknown
from ttrai.schema import join
from ttrai_service.convert import json_reply, to_message


class Encoding(Protocol):
    def read(self, content: bytes, request: type[Message]) -> Message: ...

    def write(self, reply: Json, response: type[Message], as_json: bool) -> bytes: ...


class Binary:
    def read(self, content: bytes, request: type[Message]) -> Message:
        try:
            message = request.FromString(content)
        except DecodeError:
            raise InvalidInput(f"the request is not a valid {request.DESCRIPTOR.name}") from None
        size = message.ByteSize()
        message.DiscardUnknownFields()
        if message.ByteSize() < size:
            raise InvalidInput("the request has a field that this server does not know; upgrade the server")
        return message

    def write(self, reply: Json, response: type[Message], as_json: bool) -> bytes:
        return (json_reply(response, reply) if as_json else to_message(response, reply)).SerializeToString()


class JsonText:
    def read(self, content: bytes, request: type[Message]) -> Message:
        data = parse_json(content or b"{}")
        if not isinstance(data, dict):
            raise InvalidInput("the request must be a JSON object")
        try:
            return json_format.ParseDict(data, request())
        except json_format.ParseError as error:
            raise _explained(error) from None

    def write(self, reply: Json, response: type[Message], as_json: bool) -> bytes:
        if as_json:
            # Just what a Struct would be written as, with the keys in order and in a tenth of the time.
            data = {"json": reply}
        else:
            message = to_message(response, reply)
            data = json_format.MessageToDict(message, always_print_fields_with_no_presence=True)
        return json.dumps(data, separators=(",", ":")).encode()


_UNKNOWN_KEY = re.compile(r'no field named "(.*)" at "\w+\.?(.*)"\.\s+Available.*?: "\[(.*)\]"', re.DOTALL)
_PATH = re.compile(r' at "?[A-Z]\w+Request\.([\w.\[\]]*[\w\]])"?')
_NESTING = re.compile(r"Failed to parse (\w+) field: ")


def _explained(error: json_format.ParseError) -> InvalidInput:
    """Protobuf says where a fault lies only in the words of its message."""
    text = str(error)
    if found := _UNKNOWN_KEY.search(text):
        key, where, choices = found.groups()
        return InvalidInput(unknown("key", key, re.findall(r"\w+", choices)), join(where, key))
    path = _PATH.search(text)
    field = path[1] if path else ".".join(_NESTING.findall(text))
    return InvalidInput(_PATH.sub("", _NESTING.sub("", text)).rstrip("."), field)


BINARY = Binary()
JSON_TEXT = JsonText()
