"""SVG elements whose text and attributes are always escaped."""

import re
from unicodedata import east_asian_width
from xml.etree.ElementTree import Element, SubElement, tostring

INK, FAINT, RULE, ACCENT, TINT = "#1f2933", "#616e7c", "#cbd2d9", "#2563a8", "#dcebfa"
# The font is monospaced, so that the width of a text is known without measuring it.
FONT_SIZE, CHARACTER_WIDTH = 12, 7.3
MARGIN = 16
MAX_LABEL = 56

# What XML cannot hold, and the marks that reorder a line.
_UNDRAWABLE = re.compile("[\x00-\x1f\x7f-\x9f\u202a-\u202e\u2066-\u2069\ud800-\udfff\ufffe\uffff]")


def canvas(title: str, width: float, height: float) -> Element:
    svg = Element("svg", xmlns="http://www.w3.org/2000/svg", role="img", viewBox=f"0 0 {width:.0f} {height:.0f}")
    svg.attrib |= {"width": f"{width:.0f}", "height": f"{height:.0f}", "fill": INK, "font-size": str(FONT_SIZE)}
    svg.set("font-family", "ui-monospace, Menlo, Consolas, 'DejaVu Sans Mono', monospace")
    add(svg, "title", title)
    add(svg, "rect", width="100%", height="100%", fill="white")
    return svg


def add(parent: Element, tag: str, text: str = "", /, **attributes: str | float) -> Element:
    element = SubElement(parent, tag)
    for name, value in attributes.items():
        element.set(name.replace("_", "-"), value if isinstance(value, str) else f"{value:.1f}")
    element.text = _UNDRAWABLE.sub("\ufffd", text)
    return element


def shortened(label: str) -> str:
    """Both ends are kept, since labels that are addresses differ at the end."""
    half = MAX_LABEL // 2
    return label if len(label) <= MAX_LABEL else f"{label[: half - 1]}…{label[-half:]}"


def text_width(text: str) -> float:
    return CHARACTER_WIDTH * sum(2 if east_asian_width(character) in "WF" else 1 for character in text)


def markup(svg: Element) -> str:
    return tostring(svg, encoding="unicode") + "\n"
