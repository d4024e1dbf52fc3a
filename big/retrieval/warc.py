"""The fields that BIG adds to a standard WARC, shared by the recorder and the replay."""

import hashlib

from big.model.exchange import Request
from big.retrieval.addresses import web_address

REQUEST_FIELD = "BIG-Request"  # Tells apart the requests to one address.
SECONDS_FIELD = "BIG-Seconds"
GAP_FIELD = "BIG-Gap"  # Marks a metadata record that stands for a reply. Its block is the detail, as text.
WITHHELD = "withheld"  # A gap is one of these two, or the kind of a failure.
ABANDONED = "abandoned"
JOURNAL_URI = "urn:big-agent:journal"


def request_key(request: Request) -> str:
    identity = (request.method, str(web_address(request.url, or_news=True)), request.body or "", request.render)
    return hashlib.sha256(ascii(identity).encode()).hexdigest()[:32]
