"""Who may talk to the server: its own page, under a name that is really this machine's."""

import socket
from ipaddress import ip_address
from urllib.parse import urlsplit

from werkzeug.exceptions import Forbidden, UnsupportedMediaType
from werkzeug.wrappers import Request

HEADERS = {
    "Content-Security-Policy": "default-src 'self'; img-src 'self' blob: data:; base-uri 'none'; "
    "form-action 'none'; frame-ancestors 'none'; object-src 'none'",
    "Cross-Origin-Resource-Policy": "same-origin",
    "Referrer-Policy": "same-origin",
    "X-Content-Type-Options": "nosniff",
    "Cache-Control": "no-cache",
}


def is_loopback(host: str) -> bool:
    try:
        return ip_address(host).is_loopback
    except ValueError:
        return host.lower() == "localhost"


def _is_ours(name: str, listening: str) -> bool:
    """Another site can point a name of its own at this machine, but never an address."""
    if is_loopback(name) or name == listening.lower():
        return True
    if is_loopback(listening):
        return False
    try:
        ip_address(name)
    except ValueError:
        own = socket.gethostname().lower()
        return name in (own, f"{own}.local")
    return True


def _host_name(host: str) -> str:
    """The port is free, so that a forwarded one works."""
    try:
        parts = urlsplit(f"//{host}")
        plain = parts.netloc == host and "@" not in host and parts.port != 0
    except ValueError:
        return ""
    return (parts.hostname or "") if plain else ""


def admit(request: Request, listening: str) -> None:
    host = request.headers.get("Host", "")
    if not _is_ours(_host_name(host), listening):
        raise Forbidden("the Host header is not this workbench's; use the address that it printed")
    foreign = request.headers.get("Origin", f"http://{host}").lower() != f"http://{host}".lower()
    site = request.headers.get("Sec-Fetch-Site", "none")
    if foreign or (request.path != "/" and site not in ("none", "same-origin")):
        raise Forbidden("the request's Origin is another site; only the workbench's page may ask")
    # Another site's page can't send this type without asking first, and nothing here says yes.
    if request.method == "POST" and request.mimetype != "application/json":
        raise UnsupportedMediaType("a request must be sent as application/json")
