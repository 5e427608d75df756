"""A refusal as the standard error details, which both ports attach."""

from google.protobuf.any_pb2 import Any
from google.rpc.error_details_pb2 import BadRequest, ErrorInfo

from ttrai_service.refusals import Refusal

REASON_HEADER = "ttrai-reason"
"""The reason once more, as a trailer, for clients that cannot easily decode the details."""


def error_details(refusal: Refusal) -> list[Any]:
    info, faults = Any(), Any()
    info.Pack(ErrorInfo(reason=refusal.reason.name, domain="ttrai"))
    violations = [{"field": field, "description": message} for field, message in refusal.faults]
    faults.Pack(BadRequest(field_violations=violations))
    return [info, faults]
