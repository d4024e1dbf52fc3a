"""The address rule: the web may send BIG to public HTTP addresses only. No I/O."""

import socket
from ipaddress import IPv4Address, IPv6Address, IPv6Network, ip_address

from yarl import URL

from big.model.exchange import Failure

NEWS_SCHEMES = ("nntp", "nntps")  # Only for a source that the user named, never by a link or a redirect.
MAX_URL_LENGTH = 8000  # What RFC 9110 asks servers to accept.
_CARRYING_IPV4 = (IPv6Network("::ffff:0:0/96"), IPv6Network("64:ff9b::/96"), IPv6Network("::/96"))


def web_address(url: str, *, or_news: bool = False) -> URL | Failure:
    """The address as it goes on the wire, if it is one that BIG can request."""
    if len(url) > MAX_URL_LENGTH:
        return Failure("refused", f"an address of more than {MAX_URL_LENGTH} characters")
    try:
        address = URL(url).with_fragment(None)
        schemes = ("http", "https", *(NEWS_SCHEMES if or_news else ()))
        if address.scheme not in schemes or not address.host or address.port == 0:
            return Failure("refused", f"not an http or https address: {url[:200]}")
    except ValueError:
        return Failure("refused", f"a malformed address: {url[:200]}")
    if address.user or address.password:
        return Failure("refused", f"an address on {address.host} with a user name or password in it")
    return address.with_path(address.raw_path, encoded=True, keep_query=True)  # An empty path becomes "/".


def origin(address: URL) -> str:
    return f"{address.scheme}://{address.host_port_subcomponent}"


def is_private(host: str) -> bool:
    """Whether a host, as a URL or a DNS answer gives it, is plainly not on the public internet.

    Any other name is judged by the addresses that it resolves to.
    """
    host = host.lower().rstrip(".")
    if host == "localhost" or host.endswith(".localhost"):
        return True
    address = _numeric(host)
    if isinstance(address, IPv6Address):
        if any(address in network for network in _CARRYING_IPV4):
            address = IPv4Address(address.packed[-4:])
        elif address.is_site_local:
            return True
        else:
            address = address.sixtofour or address
    return address is not None and (not address.is_global or address.is_multicast)


def private_refusal(address: URL) -> Failure:
    return Failure("refused", f"{origin(address)} is a private address; name it as a source to allow it")


def _numeric(host: str) -> IPv4Address | IPv6Address | None:
    try:
        return ip_address(host)
    except ValueError:
        pass
    try:
        return IPv4Address(socket.inet_aton(host))  # The system also reads 127.1, 0x7f000001 and 2130706433.
    except (OSError, ValueError):
        return None
