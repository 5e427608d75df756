"""Opening ports, and the checks that keep a server from being exposed by accident."""

import errno
import ipaddress
import os
import socket
import ssl
import sys

from ttrai_service.settings import CannotServe, ServerSettings

_MANY_FILES = 10_240
"""macOS claims to have no ceiling, and may refuse more than this."""


def authority(host: str, port: int) -> str:
    """Such as `127.0.0.1:50051` or `[::1]:50051`."""
    return f"[{host}]:{port}" if ":" in host else f"{host}:{port}"


def is_loopback(host: str) -> bool:
    try:
        return host == "localhost" or ipaddress.ip_address(host).is_loopback
    except ValueError:
        return False


def check_exposure(settings: ServerSettings) -> None:
    if not (is_loopback(settings.host) or settings.api_keys or settings.allow_open):
        raise CannotServe(
            f"anyone who can reach {settings.host} could use this server; give an --api-key, or --allow-open"
        )


def check_tls(settings: ServerSettings) -> None:
    if (settings.tls_cert is None) != (settings.tls_key is None):
        raise CannotServe("TLS needs both --tls-cert and --tls-key")
    if settings.tls_cert:
        try:
            context = ssl.SSLContext(ssl.PROTOCOL_TLS_SERVER)
            context.load_cert_chain(settings.tls_cert, settings.tls_key, password="")
        except OSError as error:
            raise CannotServe(
                f"--tls-cert and --tls-key must be a PEM certificate and its unencrypted key: {error}"
            ) from None


def raise_file_limit() -> int:
    """Each connection is an open file, and the usual limit is too low. Gives the new limit."""
    if sys.platform == "win32":
        return _MANY_FILES
    import resource

    _, ceiling = resource.getrlimit(resource.RLIMIT_NOFILE)
    allowed = _MANY_FILES if ceiling == resource.RLIM_INFINITY else ceiling
    resource.setrlimit(resource.RLIMIT_NOFILE, (allowed, ceiling))
    return allowed


def listen(host: str, port: int, flag: str) -> socket.socket:
    """A listening socket. `flag` is the option that chose the port."""
    try:
        listener = socket.create_server(
            (host, port), family=socket.AF_INET6 if ":" in host else socket.AF_INET
        )
    except OSError as error:
        if error.errno == errno.EADDRINUSE:
            raise CannotServe(
                f"{authority(host, port)} is already in use; stop what is using it, or choose another {flag}"
            ) from None
        cause = os.strerror(error.errno) if error.errno and error.errno > 0 else "no such host"
        raise CannotServe(f"cannot listen on {authority(host, port)}: {cause}") from None
    # Connections inherit this. Without it, a reply sent in two pieces waits 40 ms for an acknowledgement.
    listener.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
    return listener
