"""What must hold on every screen: axe-core finds nothing serious, and nothing spills sideways."""

import re
from pathlib import Path

from tests.support.page import require

AXE = Path(__file__).parents[2] / "tools/js/node_modules/axe-core/axe.min.js"
SERIOUS = """async (selector) => (await axe.run(selector, {resultTypes: ["violations"]})).violations
    .filter(({impact}) => ["serious", "critical"].includes(impact))
    .flatMap(({id, nodes}) => nodes.map(({html}) => `${id}: ${html}`))"""
# Text that is cut short on purpose is inside something that hides its overflow.
SPILT = """(selector) => [...document.querySelectorAll(`${selector}, ${selector} :not(svg *)`)]
    .filter((each) => each.clientWidth && each.scrollWidth > each.clientWidth + 4)
    .filter((each) => !each.matches("input, select, .names, .clip, .unseen, .unseen *, h1"))
    .filter((each) => !each.matches(".total-bar"))  // its label is wider than a thin bar
    .map((each) => each.outerHTML.slice(0, 120))"""


def faults(page, selector="body"):
    if not page.evaluate("'axe' in window"):
        require(AXE.exists(), "axe-core is missing: run `npm --prefix tools/js ci`")
        page.evaluate(AXE.read_text(encoding="utf-8"))
    return page.evaluate(SERIOUS, selector) + page.evaluate(SPILT, selector)


_LEFT_TO_RIGHT = r"""(element) => {
    const walker = document.createTreeWalker(element, NodeFilter.SHOW_TEXT), letters = [];
    for (let node; (node = walker.nextNode()); ) {
        for (const {0: letter, index} of node.data.matchAll(/\P{Cf}/gu)) {
            const range = new Range();
            range.setStart(node, index);
            range.setEnd(node, index + letter.length);
            const {x, y, width, height} = range.getBoundingClientRect();
            if (width) letters.push({letter, x, middle: y + height / 2, height});
        }
    }
    const lines = [];
    for (const each of letters) {
        const line = lines.find(([one]) => Math.abs(one.middle - each.middle) < one.height / 2);
        line ? line.push(each) : lines.push([each]);
    }
    lines.forEach((line) => line.sort((a, b) => a.x - b.x));
    return lines.map((line) => line.map(({letter}) => letter).join("").trim());
}"""


def left_to_right(locator):
    """Each line of an element's text, with its letters in the order in which they are drawn."""
    return locator.evaluate(_LEFT_TO_RIGHT)


def drawn(sentence):
    """What `left_to_right` should give, where what is «in these» reads from the right."""
    return re.sub("«(.*?)»", lambda found: found[1][::-1], sentence)
