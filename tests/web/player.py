"""What a player does on the page, and sees there."""

from playwright.sync_api import expect


def click(page, *names, inside="body"):
    for name in names:
        page.locator(inside).get_by_role("button", name=name, exact=True).click()


def pick(page, label, option):
    """Opens the list with a click, and picks with the keys."""
    box = page.get_by_role("combobox", name=label, exact=True)
    wanted = box.get_by_role("option", name=option, exact=True)
    steps = wanted.evaluate("option => option.index - option.parentElement.selectedIndex")
    box.click()
    for key in ["ArrowDown"] * steps + ["ArrowUp"] * -steps + ["Enter"]:
        page.keyboard.press(key)


def write(page, label, words, role="textbox"):
    """With real keys, which a handler can swallow where `fill` would not notice."""
    box = page.get_by_role(role, name=label, exact=True)
    box.press("ControlOrMeta+a")
    box.press_sequentially(words)


def unfold(page, summary):
    page.locator("summary", has_text=summary).first.click()


def sees(page, selector, *texts):
    for text in texts:
        expect(page.locator(selector)).to_contain_text(text)


def lacks(page, selector, *texts):
    for text in texts:
        expect(page.locator(selector)).not_to_contain_text(text)


def holds(page, label, words):
    expect(page.get_by_role("textbox", name=label, exact=True)).to_have_value(words)


def tap(page, *faces):
    click(page, *(f"Face {face}" for face in faces))


def activate(page, character):
    sheet = page.locator("#party").get_by_role("listitem", name=character, exact=True)
    sheet.locator(".name").click()
    expect(sheet).to_have_attribute("data-active", "true")


def set_up_pool(page, character, pool):
    sheet = page.locator("#party").get_by_role("listitem", name=character, exact=True)
    sheet.get_by_role("button", name=pool).click()
    sees(page, "#roll", f"{character}, ", f"of {pool}")


def answer(page, choice):
    page.locator("#asks").get_by_role("button", name=choice).click()
    expect(page.locator("#asks .option")).to_have_count(0)


def hold_requests(page):
    """As a slow tray would, until `let_requests_go`."""
    page.evaluate("""() => {
        const send = window.fetch, gate = new Promise((open) => (window.letGo = open));
        window.fetch = async (...request) => (await gate, send(...request));
    }""")


def let_requests_go(page):
    page.evaluate("letGo()")
