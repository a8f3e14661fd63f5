"""Keeps visitors to the dashboard from changing a study, and other web sites from reading one."""

import ipaddress
import re
import socket
from collections.abc import Iterable
from wsgiref.types import StartResponse, WSGIApplication, WSGIEnvironment


def read_only(app: WSGIApplication, host: str) -> WSGIApplication:
    """Wrap an app so that it gets only requests that read, and only those meant for this machine.

    Args:
        app: The app to protect.
        host: The address or name that the server listens on.
    """
    names = {"localhost", host.lower(), socket.gethostname().lower()}

    def guarded(environ: WSGIEnvironment, start_response: StartResponse) -> Iterable[bytes]:
        headers = [("Content-Type", "text/plain; charset=utf-8")]
        asked_for = environ.get("HTTP_HOST", "").lower()
        origin = environ.get("HTTP_ORIGIN")
        if not _is_this_machine(asked_for, names):
            status = "403 Forbidden"
            reason = "Open the dashboard at localhost or an IP address, or start it with this name as --host."
        elif origin is not None and origin.lower().partition("://")[2] != asked_for:
            status, reason = "403 Forbidden", "The dashboard does not answer pages of other sites."
        elif environ["REQUEST_METHOD"] not in ("GET", "HEAD"):
            status = "405 Method Not Allowed"
            reason = "The dashboard is read-only. To delete a study, run `study delete`."
            headers.append(("Allow", "GET, HEAD"))
        else:
            return app(environ, start_response)
        start_response(status, headers)
        return [reason.encode()]

    return guarded


def _is_this_machine(host_header: str, names: set[str]) -> bool:
    """Check a Host header. Any port will do, since a tunnel may change it.

    A web site can point its own name at this machine, and its page could then read our replies. It cannot do that
    with a bare IP address, so those are safe.
    """
    name = re.sub(r":\d+$", "", host_header)
    try:
        ipaddress.ip_address(name.strip("[]"))
    except ValueError:
        return name in names
    return True
