"""Tells the parts of a page that are about its own product from the site's frame and from other products."""

import re

from selectolax.lexbor import LexborNode

from big.extractors.page.document import Document, lineage
from big.extractors.page.links import title_holders
from big.extractors.page.prices import find_prices

_ELSEWHERE = re.compile(
    r"(?<![a-z])(?<!no-)(?<!has-)(?:related|recommend\w*|recently|similar|up-?sells?|cross-?sells?|cookies?"
    r"|consent|gdpr"
    r"|mini-?cart|(?:mega)?menu|newsletter|size-?(?:chart|guide)|seller|trustpilot|(?:site"
    r"|page)[-_]?(?:header|footer))(?![a-z])"
    r"|(?:^|\s)(?:footer|widget-area)(?:\s|$)"
)


class ProductPart:
    """`others` are the elements that are known to show other products."""

    def __init__(self, document: Document, others: list[LexborNode]) -> None:
        self.holders = title_holders(document)
        self.others = {node.mem_id for node in others}
        self._known = dict.fromkeys(self.holders, True) | dict.fromkeys(self.others, False)

    def has(self, node: LexborNode) -> bool:
        passed, inside = [], True
        for element in lineage(node):
            if element.mem_id in self._known:
                inside = self._known[element.mem_id]
                break
            passed.append(element.mem_id)
            if self._is_elsewhere(element):
                inside = False
                break
        self._known.update(dict.fromkeys(passed, inside))
        return inside

    def outermost(self, nodes: list[LexborNode]) -> list[LexborNode]:
        """Those of the nodes that are about the product, and within no other of them."""
        kept = {node.mem_id: node for node in nodes if node.mem_id not in self.holders and self.has(node)}
        covered: dict[int, bool] = dict.fromkeys(kept, True)
        return [node for node in kept.values() if not _is_covered(node, covered)]

    def _is_elsewhere(self, element: LexborNode) -> bool:
        if element.tag in ("nav", "dialog"):
            return True
        # An article or a review has a header, a footer and asides of its own.
        if (
            element.tag in ("header", "footer", "aside")
            and (parent := element.parent)
            and parent.mem_id in self.holders
        ):
            in_content = ("article",) if element.tag == "aside" else ("article", "main")
            if not any(outer.tag in in_content for outer in lineage(parent)):
                return (
                    element.tag != "aside" or bool(element.css_first("li a,h2 a,h3 a,h4 a")) or _lists_prices(element)
                )
        return bool(_ELSEWHERE.search(f"{element.attrs.get('class') or ''} {element.id or ''}".lower()))


def _lists_prices(aside: LexborNode) -> bool:
    """As against a buy box, which has a way to buy."""
    return aside.css_first("form,button") is None and len(find_prices(aside.text(separator=" ")[:2000])) > 1


def _is_covered(node: LexborNode, covered: dict[int, bool]) -> bool:
    passed, answer = [], False
    for element in lineage(node.parent) if node.parent else ():
        if element.mem_id in covered:
            answer = covered[element.mem_id]
            break
        passed.append(element.mem_id)
    covered.update(dict.fromkeys(passed, answer))
    return answer
