"""One HTTP request on the real network."""

import asyncio
from contextlib import suppress
from urllib.request import getproxies_environment, proxy_bypass_environment  # type: ignore[attr-defined]

import aiohttp
from aiohttp.http import HttpProcessingError
from yarl import URL

from big.model.exchange import Failure, Reply, Request
from big.model.source import Terms
from big.retrieval.addresses import NEWS_SCHEMES, is_private, private_refusal
from big.retrieval.dns import PrivateAddress, Resolver
from big.retrieval.robots import ROBOTS_BYTES, ROBOTS_PURPOSE
from big.retrieval.secrets import scrubbed, scrubbed_bytes, with_keys
from big.retrieval.tls import system_trust
from big.retrieval.transport import DROPPED_HEADERS, MAX_BODY_BYTES, SETS_COOKIE, TOO_LARGE, USER_AGENT

LOOK_UP_BEHIND_PROXY_SECONDS = 2.0
MAX_HEADER_BYTES = 64 * 1024  # Content security policies outgrow aiohttp's 8 KiB.

_HEADERS = {"User-Agent": USER_AGENT, "Accept-Encoding": "gzip, deflate, br, zstd"}
_BINARY_TYPES = ("image/", "video/", "audio/", "font/", "application/pdf", "application/zip")
_READABLE_WITH_NULS = (b"\x1f\x8b", b"\xff\xfe", b"\xfe\xff")  # Gzipped sitemaps, and UTF-16.


class HttpTransport:
    def __init__(self) -> None:
        self._sessions: dict[bool, aiohttp.ClientSession] = {}
        self._cookies: aiohttp.CookieJar | None = None  # In memory only, so that no site knows BIG again.
        self._proxies = getproxies_environment()
        self._left_to_proxy: set[str] = set()

    async def send(self, request: Request, terms: Terms) -> Reply | Failure:
        if request.render:
            return Failure("refused", "this page needs a browser, and none is set up")
        address = URL(with_keys(request.url, terms.address_keys))
        if address.scheme in NEWS_SCHEMES:
            from big.retrieval.nntp import NntpTransport  # Late: few runs need it.

            return await NntpTransport().send(request, terms)
        try:
            return await self._exchange(address, request, terms)
        except PrivateAddress:
            return private_refusal(address)
        except (aiohttp.ClientError, HttpProcessingError, OSError, ValueError) as error:
            failure = _explained(error, address)
            return Failure(failure.kind, scrubbed(failure.detail, terms)[:300])

    async def close(self) -> None:
        while self._sessions:
            await self._sessions.popitem()[1].close()

    async def _exchange(self, address: URL, request: Request, terms: Terms) -> Reply | Failure:
        proxy = self._proxy_for(address)
        if not terms.named:
            await self._check_public(address.raw_host or "", behind_proxy=proxy is not None)
        headers, secret = dict(request.headers), terms.secret
        if secret and secret.place == "header":
            headers[secret.name] = secret.value
        elif secret:
            address = address.update_query({secret.name: secret.value})
        form = request.body and with_keys(request.body, terms.address_keys)
        session = self._session(public_only=not terms.named and proxy is None)  # A proxy may well be private.
        async with session.request(
            request.method, address, headers=headers, data=form, proxy=proxy, allow_redirects=False
        ) as response:
            body = await _read(response, cut_short=request.purpose == ROBOTS_PURPOSE)
        if isinstance(body, Failure):
            return body
        kept: dict[str, str] = {}
        for name, value in response.headers.items():
            if (name := name.lower()) not in DROPPED_HEADERS:
                value = scrubbed(value.encode(errors="surrogateescape").decode(errors="replace"), terms)
                kept[name] = f"{kept[name]}, {value}" if name in kept and name in ("cache-control", "vary") else value
        if response.cookies:
            kept[SETS_COOKIE] = "yes"
        if response.cookies and response.status in range(301, 309) and response.status != 304:
            kept["cache-control"] = "no-store"  # From a cache it would come without its cookie, and lead in a circle.
        return Reply(url=request.url, status=response.status, headers=kept, body=scrubbed_bytes(body, terms))

    async def _check_public(self, host: str, *, behind_proxy: bool) -> None:
        """The cases that the session's own resolver never sees."""
        if is_private(host):
            raise PrivateAddress(host)
        if behind_proxy and host not in self._left_to_proxy:
            with suppress(OSError):  # On some networks only the proxy can resolve outside names.
                await asyncio.wait_for(Resolver(public_only=True).resolve(host), LOOK_UP_BEHIND_PROXY_SECONDS)
            self._left_to_proxy.add(host)

    def _proxy_for(self, address: URL) -> str | None:
        proxy = self._proxies.get(address.scheme)
        if not proxy or proxy_bypass_environment(f"{address.raw_host}:{address.port}", self._proxies):
            return None
        return proxy if "://" in proxy else f"http://{proxy}"

    def _session(self, *, public_only: bool) -> aiohttp.ClientSession:
        """Two sessions, so that a checked request never takes an unchecked DNS answer or connection."""
        if public_only not in self._sessions:
            if self._cookies is None:  # "unsafe" admits a shop that is known by a numeric address.
                self._cookies = aiohttp.CookieJar(unsafe=True, quote_cookie=False)
            resolver = Resolver(public_only=public_only)
            self._sessions[public_only] = aiohttp.ClientSession(
                connector=aiohttp.TCPConnector(resolver=resolver, ttl_dns_cache=300, limit=0, ssl=system_trust()),
                headers=_HEADERS,
                cookie_jar=self._cookies,
                timeout=aiohttp.ClientTimeout(total=None),
                middlewares=(_send_once,),
                max_line_size=MAX_HEADER_BYTES,
                max_field_size=MAX_HEADER_BYTES,
            )
        return self._sessions[public_only]


async def _send_once(request: aiohttp.ClientRequest, handler: aiohttp.ClientHandlerType) -> aiohttp.ClientResponse:
    """On these errors aiohttp would send the request again by itself, behind the ledger's back."""
    try:
        return await handler(request)
    except aiohttp.ClientConnectorError:
        raise
    except (aiohttp.ServerDisconnectedError, aiohttp.ClientOSError) as error:
        raise aiohttp.ClientConnectionError("the connection was dropped") from error


async def _read(response: aiohttp.ClientResponse, *, cut_short: bool) -> bytes | Failure:
    binary = Failure("too large", f"a binary file ({response.content_type[:60]}), not a page")
    is_content = response.status < 300 and not cut_short
    if is_content and response.content_type.startswith(_BINARY_TYPES):
        return binary
    if is_content and (response.content_length or 0) > MAX_BODY_BYTES:
        return TOO_LARGE
    body = bytearray()
    async for chunk in response.content.iter_any():
        if is_content and not body and _is_binary(chunk, response.charset):
            return binary
        body += chunk
        if cut_short and len(body) >= ROBOTS_BYTES:
            return bytes(body[:ROBOTS_BYTES])
        if len(body) > MAX_BODY_BYTES:
            return TOO_LARGE
    return bytes(body)


def _is_binary(start: bytes, charset: str | None) -> bool:
    is_wide = (charset or "").lower().startswith("utf-16")
    return start.count(0, 0, 1024) > 2 and not is_wide and not start.startswith(_READABLE_WITH_NULS)


def _explained(error: Exception, address: URL) -> Failure:
    host = address.host
    match error:
        case aiohttp.ClientConnectorCertificateError():
            reason = getattr(error.certificate_error, "verify_message", None) or "not trusted"
            return Failure("certificate", f"the certificate of {host} is refused: {reason}")
        case aiohttp.ClientSSLError():
            return Failure("certificate", f"no secure connection to {host} could be set up")
        case aiohttp.ClientProxyConnectionError():
            return Failure("unreachable", f"the proxy {error.host}:{error.port} cannot be reached")
        case aiohttp.ClientHttpProxyError():
            return Failure("unreachable", f"the proxy answers HTTP {error.status} for {host}")
        case aiohttp.ClientConnectorDNSError():
            return Failure("unreachable", f"the name {error.host} cannot be resolved")
        case aiohttp.ClientConnectorError():
            return Failure("unreachable", f"no connection to {address.host_port_subcomponent}")
        case aiohttp.ClientPayloadError() | aiohttp.ClientResponseError() | HttpProcessingError():
            return Failure("server error", f"a broken or incomplete reply from {host}")
        case ValueError():  # Its text may hold a proxy's password.
            return Failure("refused", f"a request to {host} has a malformed address, header, key or proxy setting")
    return Failure("unreachable", f"{host}: {error or type(error).__name__}")
