"""The address rule as a pure function: nothing here opens a socket."""

from ipaddress import IPv4Network

import pytest
from hypothesis import given
from hypothesis import strategies as st
from yarl import URL

from big.model.exchange import Failure
from big.retrieval.addresses import is_private, origin, web_address

PRIVATE = """localhost LOCALHOST. shop.localhost 127.0.0.1 127.0.0.1. 0.0.0.0 0 10.1.2.3 172.16.0.1 192.168.1.1
169.254.1.1 100.64.0.1 224.0.0.1 255.255.255.255 127.1 2130706433 0x7f000001 0177.0.0.1 ::1 :: fe80::1 fe80::1%eth0
fd00::1 fec0::1 ff02::1 ::ffff:10.0.0.1 ::10.0.0.1 64:ff9b::a00:1 2002:a00:1::"""
PUBLIC = "shop.example localhost.example 1.example 93.184.216.34 172.32.0.1 2606:2800:220:1::1 64:ff9b::5db8:d822"


@pytest.mark.parametrize("host", PRIVATE.split())
def test_private_hosts(host):
    assert is_private(host)


@pytest.mark.parametrize("host", PUBLIC.split())
def test_public_hosts(host):
    assert not is_private(host)


@given(st.sampled_from(["10.0.0.0/8", "127.0.0.0/8", "169.254.0.0/16", "192.168.0.0/16"]), st.integers(0, 65535))
def test_no_spelling_makes_a_private_address_public(network, offset):
    address = IPv4Network(network)[offset]
    for spelling in (address, int(address), hex(int(address)), f"[::ffff:{address}]"):
        assert is_private(web_address(f"http://{spelling}/").raw_host)


def test_wide_digits_are_judged_as_they_go_on_the_wire():
    assert is_private(web_address("http://１２７。０。０。１/").raw_host)


@pytest.mark.parametrize(
    "url",
    [
        *(
            "file:///page.html",
            "ftp://shop.example/",
            "javascript:go()",
            "data:text/html,x",
            "/relative",
            "http://",
            "",
        ),
        *("http://[broken", "http://shop.example:99999/", "http://shop.example:0/", "http://me:word@shop.example/"),
        "http://shop.example/" + "a" * 9000,
    ],
    ids=lambda url: url[:30],
)
def test_only_plain_web_addresses_pass(url):
    assert web_address(url).kind == "refused"


@given(st.text())
def test_no_text_raises(text):
    for url in (text, f"http://{text}", f"http://shop.example/{text}"):
        address = web_address(url)
        assert isinstance(address, Failure) or URL(origin(address)).raw_host == address.raw_host


def test_an_origin_has_one_spelling():
    assert origin(web_address("HTTPS://Shop.Example:443/a#b")) == origin(web_address("https://shop.example"))
    assert origin(web_address("https://shop.example:8443/")) == "https://shop.example:8443"
    assert str(web_address("https://shop.example?q=a%26b")) == "https://shop.example/?q=a%26b"
