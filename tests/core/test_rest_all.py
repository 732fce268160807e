from tests.support.tables import add, command, ready, set_ready, tide, undo


def test_everyone_worn_refills_the_named_pool_or_their_most_worn(table):
    add(table, "Bo", "Cy")
    for name in ("Bo", "Player"):
        table.set_next({"character": name})
        set_ready(table, Hands=1, Mind=1)
    event = table.apply(command("rest", all=True, pools={"Bo": "Hands"}))
    assert (event["all"], event["rested"]) == (True, [["Player", "Mind", 3], ["Bo", "Hands", 1]])
    assert [each.rests for each in table.party.characters] == [1, 1, 0]
    undo(table)
    assert ready(table)["Mind"] == 1


def test_only_those_with_a_rest_left_rest(table, refused):
    add(table, "Bo")
    refused(command("rest", all=True), "same")
    table.apply(command("set", name="rests_per_day", value=1))
    table.apply(command("rest", pool="Mind"))
    set_ready(table, Mind=1)
    refused(command("rest", all=True), "rests")
    table.apply(tide("Heart", 3, 1, 1, character="Bo"))
    assert table.apply(command("rest", all=True))["rested"] == [["Bo", "Heart", 1]]


def test_a_rest_by_all_names_what_is_wrong(table, refused):
    table.apply(tide("Mind", 1, 1))
    assert "Player" in refused(command("rest", all=True), "choice")
    refused(command("rest", all=True, pools={"Player": "Luck"}), "unknown")
    refused(command("rest", all=True, pools=["Mind"]), "invalid")
    refused(command("rest", all=True, pool="Mind"), "invalid")
    refused(command("rest", pools={"Player": "Mind"}), "invalid")
