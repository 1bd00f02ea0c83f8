"""Listening on a port, and running until interrupted."""

import errno
import logging
import os
import socket
from ipaddress import ip_address
from threading import Thread

from waitress.server import create_server

from rdsolve.errors import InputError
from rdsolve.web import app
from rdsolve.web.jobs import Jobs
from rdsolve.web.named import NamedFile


def _listen(host: str, port: int) -> socket.socket:
    try:
        family, _, _, _, address = socket.getaddrinfo(host, port, type=socket.SOCK_STREAM)[0]
        return socket.create_server(address[:2], family=family)
    except (OSError, UnicodeError) as error:
        code = getattr(error, "errno", None)
        if code == errno.EADDRINUSE:
            raise InputError(
                f"port {port} is already in use, perhaps by another workbench; stop that, "
                "or choose another with --port N (0 picks a free one)"
            ) from None
        cause = os.strerror(code) if code and code > 0 else "that is no address of this machine"
        raise InputError(
            f"can't listen on {host} port {port}: {cause}; check --host and --port"
        ) from None


class Workbench:
    """It listens from the moment it is made, and answers once `run` is called."""

    def __init__(self, named: NamedFile | None, host: str, port: int) -> None:
        self._socket = _listen(host, port)
        self.jobs = Jobs()
        # Waitress warns of every queued request, which is no news on a page of many modules.
        logging.getLogger("waitress.queue").setLevel(logging.ERROR)
        self._server = create_server(
            app.create(self.jobs, named, host),
            sockets=[self._socket],
            threads=self.jobs.limit + 4,
            # Below this the application refuses, in words that the page can show.
            max_request_body_size=4 * app.MAX_REQUEST_BYTES,
            ident="rdsolve",
        )

    @property
    def url(self) -> str:
        host, port = self._socket.getsockname()[:2]
        if ip_address(host).is_unspecified:
            host = "::1" if ":" in host else "127.0.0.1"
        return f"http://[{host}]:{port}/" if ":" in host else f"http://{host}:{port}/"

    def run(self) -> None:
        """Returns at Ctrl-C."""
        Thread(target=self.jobs.warm_up, daemon=True).start()
        try:
            self._server.run()
        finally:
            self.jobs.close()
