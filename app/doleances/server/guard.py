"""Keeps other web sites, and people without the token, away from the answers."""

import secrets
from urllib.parse import urlsplit

from starlette.datastructures import MutableHeaders
from starlette.requests import Request
from starlette.responses import JSONResponse, RedirectResponse, Response
from starlette.types import ASGIApp, Message, Receive, Scope, Send

from doleances.server.access import Access, is_loopback

# Whatever gets into a page, the browser can send it to no other host. Dash and Plotly need inline code.
_POLICY = "default-src 'self' 'unsafe-inline' 'unsafe-eval' data: blob:; form-action 'self'; base-uri 'self'"
_HEADERS = {"X-Content-Type-Options": "nosniff", "Referrer-Policy": "same-origin"}


class Guard:
    def __init__(self, app: ASGIApp, access: Access) -> None:
        self._app = app
        self._access = access
        # A newsroom may frame its public map. Nobody may frame a page that can delete.
        policy = _POLICY if access.read_only else f"{_POLICY}; frame-ancestors 'self'"
        self._headers = _HEADERS | {"Content-Security-Policy": policy}

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        if scope["type"] != "http":
            return await self._app(scope, receive, send)

        async def send_guarded(message: Message) -> None:
            if message["type"] == "http.response.start":
                headers = MutableHeaders(scope=message)
                headers.update(self._headers)
                if scope["path"].startswith("/api/"):
                    headers.setdefault("Cache-Control", "no-store")
            await send(message)

        request = Request(scope)
        reply = self._foreign(request) or self._without_token(request) or self._writing(request)
        return await (reply or self._app)(scope, receive, send_guarded)

    def _foreign(self, request: Request) -> Response | None:
        """A foreign Host is how a web site reaches a local server through its own DNS name."""
        host, origin = request.headers.get("host", "").lower(), request.headers.get("origin")
        try:
            name = urlsplit(f"//{host}").hostname or ""
            same_origin = origin is None or urlsplit(origin).netloc.lower() == host
        except ValueError:
            return _refuse(400, "The Host or Origin header is malformed.")
        arrived_on = (request.scope.get("server") or [None])[0]
        own = is_loopback(name) or name in self._access.names or name == arrived_on
        if not own or "@" in host:
            return _refuse(400, "This server does not answer to that host name: start it with --allow-host NAME.")
        elsewhere = request.headers.get("sec-fetch-site") in ("cross-site", "same-site")
        if not same_origin or (elsewhere and request.headers.get("sec-fetch-mode") != "navigate"):
            return _refuse(403, "Another web site may not call this server: open the server's own address.")
        return None

    def _without_token(self, request: Request) -> Response | None:
        token, path = self._access.token, request.scope["path"]
        if token is None or path == "/api/health":
            return None
        # Cookies ignore ports, and two servers on one machine have two tokens.
        cookie = f"doleances-{(request.scope.get('server') or [None, 0])[1]}"

        def matches(given: str | None) -> bool:
            return given is not None and secrets.compare_digest(given.encode(), token.encode())

        if matches(request.query_params.get("token")):
            if path.startswith("/api/") or request.method != "GET":
                return None
            # The token leaves the address bar, so that a shared view does not give it away.
            redirect = RedirectResponse(request.url.remove_query_params("token"), 303)
            redirect.set_cookie(cookie, token, httponly=True, secure=request.url.scheme == "https")
            return redirect
        bearer = request.headers.get("authorization", "").removeprefix("Bearer ")
        if matches(bearer) or matches(request.cookies.get(cookie)):
            return None
        refusal = _refuse(401, "This server needs its token: open the address that it printed when it started.")
        refusal.headers["WWW-Authenticate"] = "Bearer"
        return refusal

    def _writing(self, request: Request) -> Response | None:
        """Dash posts its callbacks too, but those can change nothing: the explorers of a public server refuse."""
        path = request.scope["path"]
        changes = (
            request.method not in ("GET", "HEAD") and path.startswith("/api/") and not path.startswith("/api/babi")
        )
        if self._access.read_only and changes:
            return _refuse(403, "This server is read-only: nothing can be uploaded, edited or deleted.")
        return None


def _refuse(status: int, reason: str) -> Response:
    return JSONResponse({"detail": reason}, status)
