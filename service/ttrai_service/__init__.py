"""The ways into ttrai: the service and its client, the command line and the web page."""

from typing import TYPE_CHECKING, Any

if TYPE_CHECKING:
    from ttrai_service.client import Client, ServiceError

__all__ = ["Client", "ServiceError"]


def __getattr__(name: str) -> Any:
    # The command line lives in this package too, and must not wait for gRPC to load.
    if name in __all__:
        from ttrai_service import client

        return getattr(client, name)
    raise AttributeError(f"module {__name__!r} has no attribute {name!r}")
