import csv
import io
import json
import time

import pytest

from rolltray.logbook.book import Logbook
from tests.support.command_line import plain, refused, rows
from tests.support.tables import command, correct, cubes, new_table, tide


def sheet():
    text = plain("export --format CSV")
    assert text.startswith("\ufefftime,")
    return list(csv.DictReader(io.StringIO(text[1:], newline="")))


def test_csv_has_a_row_for_each_roller():
    plain("party add Zoë")
    plain("cubes --as zoë --dice 3,5 --mod -1 --risk", 'a "fall",\nlong')
    plain("contest goblin:5,5 elf:4,4 --intent elf:idol")
    _, zoe, goblin, elf = sheet()
    fields = ("character", "die1", "die2", "die3", "modifier", "total", "outcome", "risk")
    assert [zoe[f] for f in fields] == [
        "Zoë",
        "3",
        "5",
        "",
        "-1",
        "7",
        "failure",
        'a "fall",\nlong',
    ]
    assert (goblin["seq"], elf["seq"], goblin["intent"], elf["intent"]) == ("3", "3", "", "idol")


@pytest.mark.parametrize("name", ["=SUM(A1)", "+1+x", "-2+x", "@cmd"])
def test_a_name_like_a_formula_stays_text(name):
    plain("party edit", f"--name={name}")
    plain("cubes", f"--intent=\t{name}")
    row = sheet()[-1]
    assert (row["character"], row["intent"]) == (f"'{name}", f"'\t{name}")
    assert row["summary"].startswith("'")


def test_json_lines_are_the_logs():
    plain("cubes --private --intent win")
    plain("undo")
    assert [json.loads(line) for line in plain("export --format jsonl").splitlines()] == rows("log")


def test_a_recap_is_of_the_last_evening_and_fit_to_share():
    with Logbook() as logbook:
        tray = new_table()
        for hour in (23, 25, 30):  # the first two are one evening
            when = time.mktime((2026, 3, 14, hour, 0, 0, 0, 0, -1))
            logbook.store(tray.apply(cubes(2, 2)), logbook.campaign(), when)
    plain("cubes --dice 6,6 --intent '<b>*win*</b>'")
    plain("cubes --dice 1,1 --private")
    plain("cubes --dice 3,3")
    plain("undo")
    recap = plain("export --format markdown")
    assert r"6 + 6 = 12 -> Success (\<b>\*win\*\</b>)" in recap
    assert recap.count("\n- ") == 1
    assert "1 + 1" in plain("export --format markdown --private")
    earlier = plain("export --format markdown --evening 2026-03-14")
    assert (earlier.splitlines()[0], earlier.count("\n- ")) == ("# Main, Saturday 14 March 2026", 2)


def test_an_export_never_overwrites_a_file(tmp_path):
    plain("cubes")
    plain("export -o", tmp_path / "é.csv")
    assert (tmp_path / "é.csv").read_bytes().decode() == plain("export")
    assert "there already" in refused("export -o", tmp_path / "é.csv")
    assert "csv, jsonl, markdown" in refused("export --format xls")
    assert "year-month-day" in refused("export --evening 01/02/2026")


def store(*commands, table=None, day=14):
    table = table or new_table()
    with Logbook() as logbook:
        for each in commands:
            when = time.mktime((2026, 3, day, 20, 0, 0, 0, 0, -1))
            logbook.store(table.apply(each), logbook.campaign(), when)
    return table


def test_what_a_correction_replaced_is_marked_and_counts_once():
    choice = command("choose", of=1, choice="restore")
    store(tide("Mind", 3, 3, 1), choice, correct(1, 3, 2, 1), correct(1, 4, 2, 1))
    assert list(sheet()[0])[27:31] == ["summary", "replaced", "effect", "faces"]
    assert [row["replaced"] for row in sheet()] == ["1", "1", "1", "0"]
    recap = plain("export --format markdown")
    assert recap.count("~~ (replaced by tray #4)") == 3
    assert "Rolls: Player 1.\n" in recap


def test_a_roll_corrected_on_a_later_evening_counts_on_its_own_for_the_new_roller():
    table = store(command("add", name="Ada"), cubes(1, 1, character="Player"))
    store(correct(2, roller="Ada"), table=table, day=15)
    assert "Rolls: Ada 1.\n" in plain("export --format markdown --evening 2026-03-14")
    assert "Rolls: none.\n" in plain("export --format markdown")


def test_a_recap_has_no_bookkeeping_and_no_sign_of_a_private_roll():
    table = store(cubes(6, 6, private=True), command("reveal", of=1))
    alone = plain("export --format markdown")
    assert alone.count("\n- ") == 1
    store(command("undo", of=1), command("redo", of=1), table=table)
    store(cubes(1, 1), correct(5, 5, 5), command("hide", of=5), table=table)
    store(cubes(2, 2, private=True), table=table, day=15)
    store(command("handover", **table.party.contents()), table=table, day=16)
    assert plain("export --format markdown") == alone
    assert "2 + 2" in plain("export --format markdown --private")


def test_a_recap_ends_with_the_party_less_what_came_in_private():
    store(cubes(6, 6))
    plain("party edit --name 'A|da' --trait acrobat=+1")
    plain("tide Mind --dice 1,3,1")
    plain("party edit --trait traitor=+2 --add-aid 2 --aid-name poison --private")
    plain("scene rain=-1")
    assert plain("export --format markdown").endswith(
        "## The party as it stands\n\n"
        "| Character | Ready dice | Traits |\n| --- | --- | --- |\n"
        "| A\\|da | Hands 2/2, Heart 3/3, Mind 3/4 | acrobat +1 |\n\n"
        "The scene: rain -1.\n"
    )
    assert "traitor +2 | \\+2 (poison) |" in plain("export --format markdown --private")
    plain("set system blades")
    plain("party edit --roll sword=1d8")
    plain("party edit --roll dagger=1d4 --private")
    assert "| A\\|da | acrobat +1 | sword 1d8 |" in plain("export --format markdown")
    assert "as it stands, after " in plain("export --format markdown --evening 2026-03-14")


def test_an_export_into_a_folder_is_named_for_its_campaign_and_date(tmp_path):
    store(cubes(6, 6))
    plain("campaign rename Main '../Zoë: a/b?'")
    (folder := tmp_path / "exports").mkdir()
    plain("export --format markdown -o", folder)
    plain("export -o", folder)
    names = {"Zoë a b 2026-03-14.md", f"Zoë a b {time.strftime('%Y-%m-%d')}.csv"}
    assert {path.name for path in folder.iterdir()} == names


def test_a_roll_in_notation_is_one_row_with_all_its_dice_and_counts_once():
    plain("roll --vs 15 --dice 3,17,6,2", "2d20kh1+1d6!+1 # =stealth")
    plain("roll 1d12+1d4 --dice 11,3")
    plain("roll 2dF --dice 1,6")
    plain("cubes --dice 3,5")
    fields = ("faces", "kinds", "kept", "die1", "die2", "die3", "total", "outcome")
    table = sheet()
    assert [[row[f] for f in fields] for row in table] == [
        ["[3, 17, 6, 2]", "[d20, d20, d6, d6]", "[0, 1, 1, 1]", "", "", "", "26", "success"],
        ["[11, 3]", "[d12, d4]", "[1, 1]", "11", "3", "", "14", ""],
        ["[1, 6]", "[dF, dF]", "[1, 1]", "", "", "", "0", ""],
        ["[3, 5]", "[d6, d6]", "[1, 1]", "3", "5", "", "8", "success"],
    ]
    assert list(table[0].items())[-4:] == [
        ("notation", "2d20kh1+1d6!+1"),
        ("label", "'=stealth"),
        ("vs", "15"),
        ("system", ""),
    ]
    assert "Rolls: Player 4." in plain("export --format markdown")
