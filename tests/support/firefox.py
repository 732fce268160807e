"""Firefox from conda-forge, driven by Selenium, and what a player does in it."""

from contextlib import contextmanager, suppress
from pathlib import Path

from selenium import webdriver
from selenium.common import StaleElementReferenceException, TimeoutException
from selenium.webdriver.common.by import By
from selenium.webdriver.support.wait import WebDriverWait

from tests.support.page import require

PROGRAMS = Path(__file__).parents[2] / ".tools/firefox/bin"


@contextmanager
def firefox():
    driver = PROGRAMS / "geckodriver"
    require(driver.exists(), "Firefox is missing: run `python tools/install_from_conda.py firefox`")
    options = webdriver.FirefoxOptions()
    options.binary_location = str(PROGRAMS / "FirefoxApp/firefox")
    for argument in ("-headless", "--width=1366", "--height=900"):
        options.add_argument(argument)
    with webdriver.Firefox(options, webdriver.FirefoxService(str(driver))) as browser:
        yield Tab(browser)


class Tab:
    def __init__(self, browser):
        self.browser = browser

    def until(self, condition, complaint):
        wait = WebDriverWait(self.browser, 30, 0.03, [StaleElementReferenceException])
        return wait.until(lambda _: condition(), complaint)

    def control(self, name):
        """The one that is enabled and has this label, or else these words."""
        path = f'//*[@aria-label="{name}"] | //button[normalize-space()="{name}"]'

        def enabled():
            found = self.browser.find_elements(By.XPATH, path)
            return next((each for each in reversed(found) if each.is_enabled()), None)

        return self.until(enabled, f"There is no {name}")

    def click(self, *names):
        for name in names:
            self.control(name).click()

    def double_click(self, name):
        webdriver.ActionChains(self.browser, 0).double_click(self.control(name)).perform()

    def type(self, *keys):
        webdriver.ActionChains(self.browser, 0).send_keys(*keys).perform()

    def sees(self, selector, *texts):
        def words():
            return self.browser.find_element(By.CSS_SELECTOR, selector).get_property("textContent")

        with suppress(TimeoutException):
            self.until(lambda: all(text in words() for text in texts), "")
        assert [text for text in texts if text not in words()] == [], words()
