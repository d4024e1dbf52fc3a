"""Text to comparable words."""

import re
import unicodedata

_WORD = re.compile(r"[\u3040-\u9fff]|[^\W_\u3040-\u9fff]+")  # Chinese and Japanese have no spaces.
WORD_OR_SIGN = re.compile(r"([^\W\d_]+|[/+%×≈~])|\d[\d.,]*")
_TERM = re.compile(r"[^\W\d_]+|\d+")
_ACCENTS = re.compile("[\u0300-\u036f]")


def fold(text: str) -> str:
    """Lower case, without accents."""
    if text.isascii():
        return text.lower()
    return _ACCENTS.sub("", unicodedata.normalize("NFKD", text.replace("™", "").replace("’", "'"))).casefold()


def fold_in_place(text: str) -> str:
    """Folded letter by letter, so that positions carry over."""
    return text.lower() if text.isascii() else "".join(fold(sign)[:1] or " " for sign in text)


def words_of(text: str) -> list[str]:
    """Folded runs of letters and digits."""
    return _WORD.findall(fold(text))


def terms(text: str) -> list[str]:
    """Words without plural endings, and with "WH-1000XM5" the same as "wh1000 xm5"."""
    return [singular(term) for term in _TERM.findall(fold(text))]


def wording(text: str) -> list[str]:
    """Lower-case words, a few signs, and "#" for each number, so that phrases are alike whatever their figures."""
    words = WORD_OR_SIGN.findall(text.lower())
    return words if all(words) else [word or "#" for word in words]


def mentions(text: str, words: str) -> bool:
    """Whether the text has every one of the words, in any order."""
    wanted = set(terms(words))
    return bool(wanted) and wanted.issubset(terms(text))


def singular(word: str) -> str:
    """Good enough to compare by: a plural and its singular nearly always give the same result."""
    if len(word) < 4 or word[-1] != "s" or word.endswith(("ss", "us", "is", "lens")):
        return word
    if word.endswith("ies") and len(word) > 4:
        return word[:-3] + "y"
    return word[:-2] if word.endswith(("sses", "shes", "ches", "xes", "lenses")) else word[:-1]
