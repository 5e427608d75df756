"""Reflection, in both versions. gRPC's Python package has only `v1alpha`, which has the same messages."""

from collections.abc import Iterable, Sequence
from typing import Any

import grpc
from google.protobuf import descriptor_pool, text_format
from google.protobuf.descriptor_pb2 import DescriptorProto, FileDescriptorProto
from grpc_reflection.v1alpha import reflection, reflection_pb2

_ALPHA = reflection.SERVICE_NAME
_STABLE = _ALPHA.replace("v1alpha", "v1")


def add_reflection(server: grpc.aio.Server, services: Sequence[str]) -> None:
    files: dict[str, FileDescriptorProto] = {}
    for service in (*services, _ALPHA):
        _collect(descriptor_pool.Default().FindFileContainingSymbol(service), files)
    pool = descriptor_pool.DescriptorPool()
    for file in (*files.values(), _as_stable(files[reflection_pb2.DESCRIPTOR.name])):
        pool.Add(file)
    handler: grpc.RpcMethodHandler[Any, Any] = grpc.stream_stream_rpc_method_handler(
        reflection.aio.ReflectionServicer([*services, _ALPHA, _STABLE], pool).ServerReflectionInfo,
        reflection_pb2.ServerReflectionRequest.FromString,
        reflection_pb2.ServerReflectionResponse.SerializeToString,
    )
    server.add_generic_rpc_handlers(
        grpc.method_handlers_generic_handler(name, {"ServerReflectionInfo": handler})
        for name in (_ALPHA, _STABLE)
    )


def _collect(file: Any, files: dict[str, FileDescriptorProto]) -> None:
    """This file after those that it imports, with the JSON names that generated Python leaves out."""
    if file.name not in files:
        for imported in file.dependencies:
            _collect(imported, files)
        files[file.name] = described = FileDescriptorProto.FromString(file.serialized_pb)
        _add_json_names(described.message_type, file.message_types_by_name)


def _add_json_names(messages: Iterable[DescriptorProto], known: Any) -> None:
    for message in messages:
        for field in message.field:
            field.json_name = known[message.name].fields_by_name[field.name].json_name
        _add_json_names(message.nested_type, known[message.name].nested_types_by_name)


def _as_stable(alpha: FileDescriptorProto) -> FileDescriptorProto:
    return text_format.Parse(str(alpha).replace("v1alpha", "v1"), FileDescriptorProto())
