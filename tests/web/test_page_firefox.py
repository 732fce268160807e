"""The main scenes in real Firefox. They share one test, since Firefox takes seconds to start."""

import cv2
import pytest
from selenium.webdriver import Keys
from selenium.webdriver.common.by import By

from tests.support.command_line import rows
from tests.support.firefox import firefox
from tests.web.devices import doubtful

pytestmark = pytest.mark.slow


def test_an_evening_of_every_game(server, tmp_path):
    cv2.imwrite(str(tmp_path / "dice.jpg"), doubtful())
    with firefox() as page:
        page.browser.get(server.url)
        page.click("+ Character")
        page.type("Zoë", Keys.ENTER)
        page.sees("#roll", "Zoë")
        page.click("Modifier up")
        page.type("3 4 ", Keys.ENTER)
        page.sees("#stage", "3 + 4 + 1 = 8", "Success")
        page.control("Difficulty").send_keys(Keys.DOWN)
        page.type("r")
        page.sees("#stage", "#4")
        page.browser.find_element(By.CSS_SELECTOR, "[type=file]").send_keys(f"{tmp_path}/dice.jpg")
        page.click("Die 2 is 5")
        page.sees("#stage", "3 + 5 = 8")

        page.click("Mind")
        page.type("331")
        page.sees("#asks", "restore")
        page.type("c", Keys.ENTER)
        page.sees("#stage", "3, 3, 1", "restored")
        page.double_click("Rest Zoë")
        page.double_click("Sleep")
        page.click("Sleep anyway")
        page.sees("#stage", "Zoë sleeps")
        page.click("Contest", "Face 6", "Face 6")
        page.sees(".next-die", "Foe's first die")
        page.type("12")
        page.sees("#stage", "Full success")

        page.click("Dice", "Dice notation")
        page.type("d20+5 adv", Keys.ESCAPE)
        page.sees("#roll", "2d20kh1+5")
        page.type("17 3", Keys.ENTER)
        page.sees("#stage", "= 22")
        page.click("Correct #10")
        page.type("4 3", Keys.ENTER)
        page.sees("#stage", "= 9")
        page.browser.get(f"{server.url}/overlay?pools")
        page.sees("#overlay", "= 9", "Mind")
    games = ["cubes"] * 3 + ["tide", "choose", "sleep", "contest", "roll", "correct"]
    assert [row["type"] for row in rows("log")] == ["add", "remove", *games]
