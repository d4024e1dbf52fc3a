"""Keep a key out of everything that comes back from the wire."""

from urllib.parse import quote, quote_plus

from big.model.source import Secret

REDACTED = "REDACTED"
_SHORTEST_KEY = 6  # Local servers take dummy keys such as "none", and replacing those would garble the reply.


def scrubbed_bytes(data: bytes, secret: Secret | None) -> bytes:
    for spelling in _spellings(secret):
        data = data.replace(spelling.encode(), REDACTED.encode())
    return data


def scrubbed(text: str, secret: Secret | None) -> str:
    for spelling in _spellings(secret):
        text = text.replace(spelling, REDACTED)
    return text


def _spellings(secret: Secret | None) -> list[str]:
    key = secret.value.strip().rpartition(" ")[2] if secret else ""  # Without a scheme such as "Bearer".
    if len(key) < _SHORTEST_KEY:
        return []
    return [key, quote_plus(key), quote(key), quote(key, safe="/?:@!$'()*,"), key.replace("/", r"\/")]
