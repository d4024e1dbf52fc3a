"""Decides which requests are the user's own, and tells the browser what each reply may do."""

import ipaddress
import secrets

from aiohttp import web
from aiohttp.typedefs import Handler, Middleware

from big.web.messages import refusal

# Other sites cannot add a header to a request without asking first, and they are never told yes.
OWN_HEADER = "X-Big"
COOKIE = "big-token"
PAGE_POLICY = (
    "default-src 'none'; script-src 'self'; style-src 'self'; img-src 'self' data:; connect-src 'self'; "
    "frame-src 'self'; frame-ancestors 'none'; base-uri 'none'; form-action 'none'; "
    "require-trusted-types-for 'script'; trusted-types 'none'"
)
_HEADERS = {
    "Content-Security-Policy": PAGE_POLICY,
    "Cache-Control": "no-store",
    "Cross-Origin-Opener-Policy": "same-origin",
    "Cross-Origin-Resource-Policy": "same-origin",
    "Referrer-Policy": "same-origin",
    "X-Content-Type-Options": "nosniff",
    "X-DNS-Prefetch-Control": "off",
}


def is_loopback(host: str) -> bool:
    try:
        return ipaddress.ip_address(host).is_loopback
    except ValueError:
        return host.lower() == "localhost"


def guard(token: str | None) -> Middleware:
    """With a token any host name will do: a name that is rebound to this machine does not get its cookie."""

    @web.middleware
    async def check(request: web.Request, handler: Handler) -> web.StreamResponse:
        if token is None and not _names_this_machine(request):
            return refusal(403, "BIG answers only to localhost. To reach it by another name, start it with --host.")
        if _is_forged(request):
            return refusal(403, f"That request is not from BIG's own page. A script must send a header {OWN_HEADER}.")
        if token is not None and request.path == "/" and _equal(request.query.get("token", ""), token):
            welcome = web.Response(status=303, headers={"Location": "/"})
            welcome.set_cookie(COOKIE, token, httponly=True, samesite="Lax")
            return welcome
        if token is not None and not _has_token(request, token):
            return refusal(401, "This server needs its token. Open the whole address that 'big serve' printed.")
        return await handler(request)

    return check


async def add_headers(_request: web.Request, response: web.StreamResponse) -> None:
    for name, value in _HEADERS.items():
        response.headers.setdefault(name, value)


def _names_this_machine(request: web.Request) -> bool:
    host = request.headers.get("Host", "")
    name, colon, port = host.rpartition(":")
    return is_loopback((name if colon and port.isdigit() else host).removeprefix("[").removesuffix("]"))


def _is_forged(request: web.Request) -> bool:
    headers = request.headers
    if "Origin" in headers and headers["Origin"].partition("://")[2] != headers.get("Host"):
        return True
    if request.method not in ("GET", "HEAD"):
        return OWN_HEADER not in headers
    # A link on another site may lead to the page, which does nothing until it is used.
    return request.path != "/" and headers.get("Sec-Fetch-Site", "none") not in ("none", "same-origin")


def _has_token(request: web.Request, token: str) -> bool:
    bearer = request.headers.get("Authorization", "").removeprefix("Bearer ")
    return _equal(bearer, token) or _equal(request.cookies.get(COOKIE, ""), token)


def _equal(given: str, token: str) -> bool:
    return secrets.compare_digest(given.encode(errors="replace"), token.encode())
