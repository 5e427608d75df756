"""Exits 0 if the server that this environment's TTRAI_ variables describe is serving. For containers."""

import http.client
import os
import ssl
import sys

_PATIENCE_SECONDS = 10


def is_serving() -> bool:
    port = int(os.environ["TTRAI_HTTP_PORT"])
    connection = http.client.HTTPConnection("127.0.0.1", port, _PATIENCE_SECONDS)
    if os.environ.get("TTRAI_TLS_CERT"):
        # The certificate is for the server's public name, and nothing secret is sent.
        context = ssl.SSLContext(ssl.PROTOCOL_TLS_CLIENT)
        context.check_hostname, context.verify_mode = False, ssl.CERT_NONE
        connection = http.client.HTTPSConnection(
            "127.0.0.1", port, timeout=_PATIENCE_SECONDS, context=context
        )
    try:
        connection.request("GET", "/healthz")
        return connection.getresponse().status == http.HTTPStatus.OK
    except OSError:
        return False


if __name__ == "__main__":
    sys.exit(not is_serving())
