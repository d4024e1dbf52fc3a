"""Reads the fields of one form as labels, numbers and distributions."""

from collections.abc import Collection
from difflib import get_close_matches
from math import isfinite
from urllib.parse import unquote

from big.taems.distributions import TOLERANCE, Distribution
from big.taems.model import Attribute
from big.taems.syntax import Form, LineError
from big.taems.validation import distribution_fault


def unknown(line: int, word: str, kind: str, known: Collection[str]) -> LineError:
    close = get_close_matches(word[:100], known, n=1)
    return LineError(line, f"{word} is not {kind}. Write {close[0] if close else 'one of ' + ', '.join(known)}.")


def number(word: str, line: int) -> float:
    try:
        if isfinite(value := float(word)):
            return value
    except ValueError:
        pass
    raise LineError(line, f"{word} is not a number. Write numbers like 16, 0.5 or 1e-4.")


class Fields:
    def __init__(self, form: Form, known: Collection[str]) -> None:
        self.form = form
        self.by_keyword: dict[str, Form] = {}
        if form.words:
            raise LineError(form.line, f"{form.words[0]} stands alone in {form.name}. Write (field value).")
        for each in form.forms:
            if each.keyword not in known:
                raise unknown(each.line, each.name, f"a field of {form.name}", known)
            if self.by_keyword.setdefault(each.keyword, each) is not each:
                raise LineError(each.line, f"{form.name} has {each.name} twice. Remove one.")

    def __contains__(self, keyword: str) -> bool:
        return keyword in self.by_keyword

    def require(self, keyword: str) -> Form:
        if keyword not in self:
            raise LineError(self.form.line, f"{self.form.name} has no {keyword}. Add ({keyword} ...).")
        return self.by_keyword[keyword]

    def line(self, keyword: str) -> int:
        return self.by_keyword.get(keyword, self.form).line

    def words(self, keyword: str) -> list[str]:
        form = self.require(keyword)
        if form.forms:
            raise LineError(form.line, f"{form.name} holds another form. Close it with ) after its values.")
        return form.words

    def label(self, keyword: str, default: str | None = None) -> str:
        if keyword not in self and default is not None:
            return default
        words = self.words(keyword)
        if len(words) != 1:
            raise LineError(self.line(keyword), f"{keyword} has {len(words)} values. Give one, with no spaces.")
        return unquote(words[0])

    def labels(self, keyword: str) -> tuple[str, ...]:
        return tuple(map(unquote, self.words(keyword))) if keyword in self else ()

    def number(self, keyword: str, default: float | None = None) -> float:
        return (
            default if keyword not in self and default is not None else number(self.label(keyword), self.line(keyword))
        )

    def optional_number(self, keyword: str) -> float | None:
        return self.number(keyword) if keyword in self else None

    def distribution(self, keyword: str, default: Distribution | None = None) -> Distribution:
        """Probabilities that were rounded are scaled to add up to 1."""
        if keyword not in self and default is not None:
            return default
        line = self.line(keyword)
        numbers = [number(word, line) for word in self.words(keyword)]
        if len(numbers) % 2 or not numbers:
            raise LineError(line, f"{keyword} has {len(numbers)} numbers. Write pairs of a value and its probability.")
        points = tuple(zip(numbers[::2], numbers[1::2], strict=True))
        if fault := distribution_fault(points):
            raise LineError(line, f"{keyword} {fault}.")
        total = sum(numbers[1::2])
        return points if abs(total - 1) <= TOLERANCE else tuple((value, share / total) for value, share in points)

    def attributes(self) -> tuple[Attribute, ...]:
        forms = self.by_keyword["spec_attributes"].forms if "spec_attributes" in self else []
        for form in forms:
            if not form.words or form.forms:
                raise LineError(form.line, f"the attribute {form.name} is malformed. Write (name Type text).")
        return tuple(
            Attribute(unquote(form.name), unquote(" ".join(form.words[1:])), unquote(form.words[0])) for form in forms
        )
