"""The bracketed forms of a .ttaems file, each with its line."""

import re
from dataclasses import dataclass, field

from big.model.errors import BadInput

MAX_NESTING = 12
MAX_SHOWN = 60

_TOKEN = re.compile(r";[^\n]*|[()\n]|[^\s();]+")


class LineError(BadInput):
    def __init__(self, line: int, message: str) -> None:
        # A label can be as long as the file.
        words = [word if len(word) <= MAX_SHOWN else f"{word[:MAX_SHOWN]}..." for word in message.split()]
        super().__init__(f"line {line}: {' '.join(words)}")


@dataclass(slots=True)
class Form:
    name: str
    line: int
    words: list[str] = field(default_factory=list)
    forms: list["Form"] = field(default_factory=list)

    @property
    def keyword(self) -> str:
        return self.name.lower()


def parse_forms(text: str) -> list[Form]:
    line = 1
    open_forms = [Form("file", line)]
    for found in _TOKEN.finditer(text):
        token, form = found[0], open_forms[-1]
        if token == "\n":
            line += 1
        elif token == "(":
            if len(open_forms) > MAX_NESTING:
                raise LineError(line, f"brackets nest past the limit of {MAX_NESTING}. Close the earlier ones.")
            open_forms.append(Form("", line))
            form.forms.append(open_forms[-1])
        elif token == ")":
            if len(open_forms) == 1:
                raise LineError(line, "this ) closes nothing. Remove it, or add the ( that it belongs to.")
            if not form.name:
                raise LineError(line, "these brackets have no keyword. Write (keyword values).")
            open_forms.pop()
        elif token[0] == ";":
            continue
        elif len(open_forms) == 1:
            raise LineError(line, f"{token} is outside any form. Put ; before a comment, or give a .ttaems file.")
        elif form.name:
            form.words.append(token)
        else:
            form.name = token
    if len(open_forms) > 1:
        raise LineError(open_forms[1].line, f"({open_forms[1].name} is never closed. Add the missing ).")
    return open_forms[0].forms
