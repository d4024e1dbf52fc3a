import asyncio
import tomllib
from urllib.parse import urldefrag, urljoin

import pytest
from selectolax.lexbor import LexborHTMLParser

from big.model.errors import BadInput
from big.model.exchange import Failure, Request
from big.model.source import Terms
from big.retrieval.folder import FolderTransport, demo_sites


async def get(folder, url):
    return await FolderTransport(folder).send(Request(url=url), Terms())


@pytest.fixture
def folder(tmp_path):
    site = tmp_path / "sites" / "shop.example"
    (site / "help").mkdir(parents=True)
    for name in ("index.html", "search.html", "search-2.html", "help/index.html", "robots.txt"):
        (site / name).write_text(name)
    (tmp_path / "sites" / "outside.html").write_text("outside")
    (site / "link.html").symlink_to(tmp_path / "sites" / "outside.html")
    return tmp_path / "sites"


async def test_addresses_find_their_files(folder):
    files = {
        "": "index.html",
        "search?q=any+words": "search.html",
        "search?q=other&page=1": "search.html",
        "search?page=2&q=other#top": "search-2.html",
        "help/": "help/index.html",
        "robots.txt": "robots.txt",
    }
    replies = await asyncio.gather(*(get(folder, f"https://shop.example/{path}") for path in files))
    assert [reply.text for reply in replies] == list(files.values())
    assert replies[-1].headers["content-type"] == "text/plain"


async def test_nothing_outside_a_site_is_served(folder):
    paths = ["../outside", "%2e%2e/outside.html", "link", f"/{folder}/outside", "search?page=3", "a%00b", "a" * 5000]
    replies = await asyncio.gather(*(get(folder, f"https://shop.example/{path}") for path in paths))
    assert {reply.status for reply in replies} == {404}


@pytest.mark.parametrize("host", ["other.example", ".."])
async def test_a_missing_site_is_named(folder, host):
    outcome = await get(folder, f"https://{host}/")
    assert outcome == Failure("not recorded", f"the folder has no site named {host}")


def test_a_missing_folder_is_bad_input(tmp_path):
    with pytest.raises(BadInput, match="not a folder"):
        FolderTransport(tmp_path / "nowhere")


async def test_every_link_on_the_demo_sites_leads_to_a_labelled_page():
    sources = tomllib.loads((demo_sites() / "sources.toml").read_text(encoding="utf-8"))["source"]
    pages, links = {}, {source["url"] for source in sources}
    while unseen := {urldefrag(link).url for link in links} - pages.keys():
        for reply in await asyncio.gather(*(get(demo_sites(), url) for url in unseen)):
            assert reply.status == 200, reply.url
            assert "A reconstruction" in reply.text
            pages[reply.url] = page = LexborHTMLParser(reply.text)
            for node in page.css("a[href], form[action]"):
                links.add(urljoin(reply.url, node.attrs.get("href") or node.attrs["action"]))
    for url, fragment in map(urldefrag, links):
        assert not fragment or pages[url].css_first(f'[id="{fragment}"]'), f"{url}#{fragment}"

    def results(search, row):
        return sum(len(pages[f"{search}?page={number}"].css(row)) for number in (1, 2, 3))

    assert results("https://orchard-software.example/search", "li.card") == 53
    assert results("https://diskdepot.example/find", "td a") == 61
