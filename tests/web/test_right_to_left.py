"""Right-to-left names and notes, by where Chromium draws each letter."""

import re
import unicodedata
from collections import defaultdict

import pytest

from rolltray.app.keepers import LaptopKeeper
from rolltray.discord import message
from rolltray.logbook.book import Logbook
from rolltray.present import bidi
from tests.support.command_line import plain
from tests.support.page import LISTEN, ForkedServer
from tests.support.tables import command
from tests.web.inspection import drawn, left_to_right
from tests.web.phones import Phones, touch
from tests.web.player import sees

SUM = "3 + 5 - 1 («גשם») + 2 («חבל») = 9"
# Its own Latin word, number and punctuation belong inside it.
INTENT, INTENT_DRAWN = "לתפוס את Bob, עם 3 חברים!", "«עם 3 חברים!» ,Bob «לתפוס את»"
SENTENCES = {
    "דן 3 + 5 = 8": "«דן» 3 + 5 = 8",
    "سعد: 2d6 -1": "«سعد»: 2d6 -1",
    "Traits: גשם -1, ערב טוב +2": "Traits: «גשם» -1, «ערב טוב» +2",
    "Note: שלום, יש 3 אורקים": "Note: «שלום, יש 3 אורקים»",
    "Bo\u202e rolls 3 + 5": "Bo rolls 3 + 5",
    "Bo\u2067\u202b 3 + 5 = 8": "Bo 3 + 5 = 8",
    "Bo\u2069\u200f 3 + 5 = 8": "Bo 3 + 5 = 8",
}


@pytest.fixture
def as_text(visit):
    """Draws lines as a chat or a Markdown viewer does, each in its first letter's direction."""
    tab = visit("about:blank")

    def draw(text):
        tab.set_content("<p dir=auto style='white-space: pre'></p>" * len(text.splitlines()))
        lines = tab.locator("p")
        fill = "(all, lines) => all.forEach((each, at) => (each.textContent = lines[at]))"
        lines.evaluate_all(fill, text.splitlines())
        return "\n".join(line for each in lines.all() for line in left_to_right(each))

    return draw


def roll_in_hebrew():
    plain("party add שרה גוף=3 לב=2")
    plain("party edit שרה --trait גשם=-1 --trait חבל=2")
    return plain("cubes --as שרה --dice 3,5 --trait גשם --trait חבל --intent", INTENT)


def test_the_terminal_discord_and_the_recap_keep_their_order(as_text):
    shown = as_text(roll_in_hebrew())
    assert (drawn(SUM) in shown, drawn(INTENT_DRAWN) in shown) == (True, True)
    line = drawn(f"«שרה» rolls 2d6: {SUM} -> Success ({INTENT_DRAWN}).")
    assert line in as_text(plain("log"))
    recap = as_text(plain("export --format markdown"))
    assert line in recap
    assert drawn("| «שרה» | «גוף» 3/3, «לב» 2/2 | «גשם» -1, «חבל» +2 |") in recap
    plain("contest", "דן:3,5", "سعد+1:1,2")
    with Logbook() as logbook:
        post = message.content(logbook.latest(logbook.campaign(), 1))
    for content in (post, re.sub("[\u2068\u2069]", "", post)):  # a chat may strip isolates
        _, first, second = as_text(content).splitlines()
        assert first.startswith(drawn("«דן» 3 + 5 = 8 → **Full success**"))
        assert second.startswith(drawn("«سعد» 1 + 2 + 1 = 4 → **"))


def test_json_and_csv_have_the_plain_text():
    roll_in_hebrew()
    for line in ("log --json", "status --json", "export --format jsonl", "export --format csv"):
        assert not re.search("\u2068|u2068", plain(line))
    assert f"שרה rolls 2d6: 3 + 5 - 1 (גשם) + 2 (חבל) = 9 -> Success ({INTENT})" in plain("export")


def test_every_screen_keeps_its_order(rolltray_home, visit, browser):
    with Logbook() as logbook:  # as the release would have stored it
        LaptopKeeper(logbook, logbook.campaign()).send(command("add", name="Bo\u202e"))
    plain("cubes --as Bo --dice 1,2")
    roll_in_hebrew()
    with ForkedServer(rolltray_home, "--lan", "--listen", LISTEN) as server, Phones(browser) as own:
        host, phone = visit(server.url), own.join(server.invitation, "שרה")
        for screen in (host, phone, visit(f"{server.url}/tv"), visit(f"{server.url}/overlay")):
            sees(screen, ".roll", "= 9")
            roll = drawn(f"«שרה» rolls 2d6 #5 ✓Success {SUM} {INTENT_DRAWN}")
            assert " ".join(left_to_right(screen.locator(".roll"))) == roll
        touch(phone, "History")
        for screen in (host, phone):
            sees(screen, ".entries", "1 + 2")
            lines = left_to_right(screen.locator(".entries"))
            assert {drawn(SUM), "Bo rolls 2d6", "Bo joins the party"} <= set(lines)
        assert drawn("Traits: «גשם» −1, «חבל» +2") in left_to_right(host.locator("#party"))
        assert own.errors == []


def test_any_other_sentence_is_isolated_alike_by_the_page_and_the_laptop(page, as_text):
    isolate = "async (all) => (await import('/static/lib/bidi.js')).isolate(all)"
    isolated = bidi.isolate_all(list(SENTENCES))
    assert as_text("\n".join(isolated)).splitlines() == list(map(drawn, SENTENCES.values()))
    assert page.evaluate(isolate, list(SENTENCES)) == isolated
    assert page.evaluate(isolate, isolated) == bidi.isolate_all(isolated) == isolated


def test_every_right_to_left_letter_is_isolated_and_no_other_script_is_touched():
    letters = defaultdict(list)
    for letter in map(chr, range(0x20000)):  # the later planes have only Chinese, and tags
        letters[unicodedata.bidirectional(letter)].append(letter)
    others = "".join(letters["L"]) + "Zoë 👩\u200d🚀"
    assert bidi.isolate(others, others) == others
    reordering = "".join(letters["R"] + letters["AL"] + letters["AN"])
    assert bidi.isolate(reordering) == bidi.OPEN + reordering + bidi.CLOSE
