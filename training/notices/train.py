"""Rebuilds the model of a page's small print: `python -m training.notices.train DATA_FOLDER [--grade]`.

The files in `lines/` are invented and model-labelled, each by its own author. A heading such as `[deposit]` labels the
lines below it. `{price}` stands for the amount that the page shows, and `{more}` and `{less}` for any other.
"""

import argparse
import re
from collections import Counter, defaultdict
from pathlib import Path
from typing import NamedTuple

import numpy as np
from sklearn.feature_extraction import DictVectorizer
from sklearn.linear_model import LogisticRegression

from big.extractors.page.document import Document
from big.extractors.product import notices
from big.extractors.product.cgrep import Scan, choose_price
from big.extractors.product.notices import Model, phrases, scale_of, sentences_of, stems, with_placeholders
from big.extractors.product.quickext import read_markup
from big.extractors.product.stock_words import STOCK
from training.datasets import read
from training.pages.files import in_use, save

LINES = Path(__file__).with_name("lines")
SHELVES = Path(__file__).parents[1] / "match" / "cases"
EVERY_NTH_OFFER, ORDINARY_WEIGHT = 3, 0.3
PAGES = {"zyte-products": 1, "wcxb-products": 1, "wcxb-reviews": 1, "swde-camera-amazon": 60}  # One page in so many.
LINES_OF_A_PAGE = 150
HARMLESS = ("none", "stocked")
REGULARISATION = 20.0
LEAST_WEIGHT = 0.6  # Log-odds between a phrase's highest and lowest label.
LEAST_USES, LEAST_SHARE = 3, 0.12  # Of a word, in a label's lines, for it to tell of that label.


class Line(NamedTuple):
    author: str
    label: str
    text: str


def labelled_lines() -> list[Line]:
    lines, label = [], ""
    for path in sorted(LINES.glob("*.txt")):
        for text in filter(str.strip, path.read_text("utf-8").splitlines()):
            if heading := re.fullmatch(r"\[([a-z-]+)\]", text):
                label = heading[1]
            else:
                lines.append(Line(path.stem, label, text.format_map(notices.AMOUNTS)))
    return lines


def ordinary_lines() -> list[Line]:
    """Descriptions from the judge's shelves, so that everyday words alarm nobody."""
    rows = [row.split(" | ") for path in sorted(SHELVES.glob("*.txt")) for row in path.read_text("utf-8").splitlines()]
    details = [fields[4] for fields in rows if len(fields) == 5 and len(fields[0]) == 1][::EVERY_NTH_OFFER]
    return [Line("", "none", sentence) for text in details for sentence in sentences_of(text)]


def page_lines(folder: Path) -> list[Line]:
    """What follows the title of real pages. Nearly all of it is harmless, but for what speaks of stock."""
    texts = set()
    for row in (row for name, step in PAGES.items() for row in read(folder / "pages" / f"{name}.jsonl.xz")[::step]):
        document = Document(row["html"], row["url"])
        scan = Scan(document, read_markup(document), most_amounts=12)
        price = choose_price(scan).amount
        for line in range(scan.title + 1, min(len(scan.layout.lines), scan.title + LINES_OF_A_PAGE)):
            texts |= {with_placeholders(each, price) for each in sentences_of(scan.layout.sentence(line))}
    return [Line("", "none", text) for text in sorted(texts) if STOCK.labels(text) <= {"InStock", "aside", "not"}]


def telling_words(lines: list[Line]) -> dict[str, list[str]]:
    amounts = set(stems(" ".join(notices.AMOUNTS.values())))
    uses: dict[str, Counter[str]] = defaultdict(Counter)
    for line in lines:
        for word in filter(str.isalpha, set(stems(line.text)) - amounts):
            uses[word][line.label] += 1 if line.author else ORDINARY_WEIGHT
    telling = {
        word: sorted(label for label, n in counts.items() if n >= max(LEAST_USES, LEAST_SHARE * counts.total()))
        for word, counts in uses.items()
    }
    return {word: found for word, labels in telling.items() if (found := [x for x in labels if x not in HARMLESS])}


def train(lines: list[Line]) -> Model:
    worded = [stems(line.text) for line in lines]
    counts = Counter(phrase for words in worded for phrase in phrases(words))
    rows = [{each: scale_of(words) for each in phrases(words) if counts[each] > (" " in each)} for words in worded]
    vectoriser = DictVectorizer()
    fitted = LogisticRegression(C=REGULARISATION, max_iter=300).fit(
        vectoriser.fit_transform(rows),
        [line.label for line in lines],
        [1.0 if line.author else ORDINARY_WEIGHT for line in lines],
    )
    weights = zip(vectoriser.feature_names_, fitted.coef_.T, strict=True)
    return Model(
        labels=fitted.classes_.tolist(),
        bias=fitted.intercept_.round(2).tolist(),
        weights={name: row.round(1).tolist() for name, row in weights if np.ptp(row) > LEAST_WEIGHT},
        telling=telling_words(lines),
    )


def grade(lines: list[Line]) -> None:
    """Each author's lines are read by a model that was trained without them."""
    verdicts = []
    for author in sorted({line.author for line in lines} - {""}):
        with in_use(notices, train([line for line in lines if line.author != author])):
            verdicts += [(line.label, notices.warning_in(line.text)[1]) for line in lines if line.author == author]
    for least in (0.5, 0.7, 0.8, 0.9):
        found, false = (np.mean([p > least for label, p in verdicts if (label in HARMLESS) == each]) for each in (0, 1))
        print(f"above {least}: finds {found:.3f} of the warnings, and {false:.3f} of the harmless lines")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--grade", action="store_true", help="measure it, and save nothing")
    parser.add_argument("folder", type=Path)
    options = parser.parse_args()
    with in_use(notices, Model()):
        lines = labelled_lines() + ordinary_lines() + page_lines(options.folder)
    if options.grade:
        grade(lines)
    else:
        save(notices, train(lines), indent=-1)


if __name__ == "__main__":
    main()
