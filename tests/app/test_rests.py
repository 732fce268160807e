"""No rest is spent twice by a double click, or for nothing without a warning."""

import threading
from concurrent.futures import ThreadPoolExecutor

import pytest

from rolltray.web.requests import ACTIONS
from rolltray_core.refusal import Refusal
from tests.support.command_line import run


def wear(host):
    host.send("edit", pools=[{"pool": "Mind", "ready": 1}, {"pool": "Heart", "ready": 1}])
    return host.state["table"]["seq"]


def click(host, seen, ask_first=False, **command):
    host.post("command", command=command, seen=seen, ask_first=ask_first)
    return host.state["table"]["seq"]


def test_a_double_click_is_one_event_and_a_later_click_is_another(either):
    for command in (
        {"type": "rest", "pool": "mind"},
        {"type": "rest", "all": True},
        {"type": "sleep", "character": "player"},
        {"type": "sleep", "all": True},
    ):
        seen = wear(either)
        assert [click(either, seen, **command) for _ in range(2)] == [seen + 1] * 2
        assert click(either, seen + 1, **command) == seen + 2


def test_another_pool_another_character_or_an_undone_rest_is_no_repeat(host):
    host.send("add", name="Bo")
    seen = wear(host)
    click(host, seen, type="rest", pool="Mind")
    assert click(host, seen, type="rest", pool="Heart") == seen + 2
    assert click(host, seen, type="rest", pool="Mind", character="Bo") == seen + 3
    host.undo()
    assert click(host, seen, type="rest", pool="Mind", character="Bo") == seen + 5


def test_a_needless_rest_or_sleep_is_asked_about_first(either):
    start = either.state["table"]["seq"]
    for command, words in [
        ({"type": "sleep", "all": True}, "Everyone is fully rested"),
        ({"type": "rest", "pool": "mind"}, "Player's Mind is full"),
    ]:
        with pytest.raises(Refusal, match=words) as refused:
            click(either, start, True, **command)
        assert refused.value.code == "needless"
    assert click(either, start, type="rest", pool="Mind") == start + 1
    assert click(either, start + 1, True, type="sleep") == start + 2  # it gives the rest back


def test_a_rest_that_is_sent_again_is_not_called_needless(host):
    seen = wear(host)
    assert [click(host, None, True, type="rest", pool="Mind", id="a") for _ in "12"] == [
        seen + 1
    ] * 2


def test_the_terminal_says_when_a_rest_was_for_nothing():
    status, _, said = run("rest mind")
    assert (status, "full already" in said) == (0, True)


def test_clicks_that_arrive_together_are_one_rest(either):
    seen, together = wear(either), threading.Barrier(4)

    def from_a_tab(_):
        with either.services.context() as context:
            together.wait()
            ACTIONS["command"](context, {"command": {"type": "rest", "pool": "Mind"}, "seen": seen})

    with ThreadPoolExecutor(4) as tabs:
        list(tabs.map(from_a_tab, range(4)))
    assert either.state["table"]["seq"] == seen + 1
