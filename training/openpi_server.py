"""Serves a function over openpi's WebSocket protocol, with openpi's own codec."""

import threading
import traceback
from collections.abc import Callable
from http import HTTPStatus
from typing import Any

from openpi_client import msgpack_numpy
from websockets.http11 import Request, Response
from websockets.sync.server import ServerConnection, serve

MOST_BYTES = 64 * 2**20


def health(connection: ServerConnection, request: Request) -> Response | None:
    return connection.respond(HTTPStatus.OK, "OK\n") if request.path == "/healthz" else None


def serve_policy(
    infer: Callable[[dict[str, Any]], object], metadata: dict[str, Any], host: str, port: int
) -> None:
    """`infer` is given an observation and returns its actions, shaped [steps, numbers]."""
    one_at_a_time = threading.Lock()

    def talk(connection: ServerConnection) -> None:
        connection.send(msgpack_numpy.packb(metadata))
        for message in connection:
            try:
                with one_at_a_time:
                    reply = msgpack_numpy.packb({"actions": infer(msgpack_numpy.unpackb(message))})
            except Exception:
                connection.send(traceback.format_exc())
                return connection.close(1011)
            connection.send(reply)

    # Browsers send an Origin, so no web page can reach the policy.
    with serve(
        talk, host, port, compression=None, max_size=MOST_BYTES, origins=[None], process_request=health
    ) as server:
        print(f"ws://{host}:{server.socket.getsockname()[1]}", flush=True)
        server.serve_forever()
