import pytest

from rolltray.parse import party_file
from tests.support.command_line import one, plain, ready, refused

FILE = """\
[[characters]]
name = "Zoë"
pools = [{ name = "Grit", size = 3, ready = 1, colour = "grey" }, { name = "Wits", size = 2 }]
aid = [{ strength = 2, lasting = true }]
"""


def party():
    return one("status")["characters"]


def test_a_character_by_array_by_rolling_or_with_pools_of_their_own():
    plain("party add Ada Hands=4 Heart=2 Mind=3")
    plain("party add Bo --rolled --dice '1 2 4 4 2 3'")
    plain("party add Cy Luck=1 Grit --rolled --dice 3,3")
    assert ready("--as ada") == {"Hands": 4, "Heart": 2, "Mind": 3}
    assert ready("--as bo") == {"Hands": 1, "Heart": 4, "Mind": 2}
    assert ready("--as cy") == {"Luck": 1, "Grit": 3}


def test_an_edit_says_what_it_changed():
    out = plain(
        "party edit player mind=2 Luck=3 --ready luck=1 --color heart=Gray --rename heart=HEART"
        " --remove-pool hands --name PLAYER"
    )
    assert "Luck has 1 of 3 ready." in out
    assert ready() == {"HEART": 3, "Mind": 2, "Luck": 1}
    assert (party()[0]["name"], party()[0]["pools"][0]["colour"]) == ("PLAYER", "grey")


def test_undo_brings_back_a_removed_character():
    plain("party add Bo Grit=2")
    before = party()
    plain("party remove player")
    assert one("cubes")["character"] == "Bo"
    plain("undo")
    plain("undo")
    assert party() == before


@pytest.mark.parametrize(
    ("line", "cause"),
    [
        ("party add PLAYER", "Two characters"),
        ("party add Bo grit=1 GRIT=2", "Two of Bo's pools"),
        ("party add Bo Grit=5", "1 to 4"),
        ("party add Bo Grit", "POOL=SIZE"),
        ("party add Bo Grit=2 --rolled", "no size"),
        ("party add " + "я" * 25, "48"),
        ("party edit --ready hands=3", "0 to 2"),
        ("party edit --rename hands=mind", "Two of"),
        ("party edit --colour hands=plaid", "red, orange"),
        ("party edit Player", "nothing"),
        ("party remove Player", "only character"),
        ("party load missing.toml", "missing.toml"),
    ],
)
def test_a_refusal_names_its_cause(line, cause):
    assert cause in refused(line)


def test_a_saved_party_loads_whole(tmp_path):
    plain("party add '🐉 \"W\"' Сила=4")
    plain("party edit --ready mind=0 --colour mind=red --add-aid 3")
    plain("rest hands")
    plain("party save", tmp_path / "é.toml")
    plain("party load --campaign other", tmp_path / "é.toml")
    assert one("status --campaign other")["characters"] == party()


def test_a_party_with_an_open_choice_is_not_saved(tmp_path):
    plain("tide Mind --dice 1")
    assert "Player has a choice open" in refused("party save", tmp_path / "p.toml")


@pytest.mark.parametrize(
    "saved",
    [
        FILE.encode(),
        FILE.replace("\n", "\r\n").encode("utf-8-sig"),
        FILE.replace("ë", "e\u0308 ").encode(),
        FILE.replace("size = 3", 'Size = "3"').replace("ready = 1", "ready = 1.0").encode(),
        FILE.replace('colour = "grey"', "color = 'Gray'").encode(),
    ],
)
def test_a_file_as_people_save_it(tmp_path, saved):
    (tmp_path / "p.toml").write_bytes(saved)
    plain("party load", tmp_path / "p.toml")
    (zoe,) = party()
    assert (zoe["name"], zoe["aid"]) == ("Zoë", [{"strength": 2, "lasting": True}])
    assert [tuple(pool.values()) for pool in zoe["pools"]] == [
        ("Grit", 3, 1, "grey"),
        ("Wits", 2, 2, None),
    ]


@pytest.mark.parametrize(
    ("saved", "cause"),
    [
        (b"", "no [[characters]]"),
        (FILE.encode("utf-16"), "UTF-8"),
        (FILE.encode("cp1252"), "UTF-8"),
        (FILE.replace('"Zoë"', "“Zoë”").encode(), "line 2"),
        (FILE.replace("size = 2", "sise = 2").encode(), "sise"),
        (FILE.replace("size = 2", "size = 9").encode(), "Character 1: A pool's size"),
        ((FILE + FILE.replace("Zoë", "zoë")).encode(), "Two characters"),
        (b"format = 4\n" + FILE.encode(), "newer"),
        ((FILE + "scene = { rain = -1 }").encode(), "above the first [[characters]]"),
        ((FILE + 'traits = [{ name = "shy" }]').encode(), "Character 1: The trait shy needs"),
        ((FILE + "traits = { shy = 1, Shy = 2 }").encode(), "Two traits"),
        (b"aid = [{ strength = 9 }]\n" + FILE.encode(), "strength of aid"),
        pytest.param(b"#" * 300_000, "limit", id="huge"),
    ],
)
def test_a_wrong_file_is_refused_with_its_cause(tmp_path, saved, cause):
    (tmp_path / "p.toml").write_bytes(saved)
    assert cause in refused("party load", tmp_path / "p.toml")


def test_a_file_keeps_ids_traits_the_scene_and_named_aid(tmp_path):
    plain("party add Ada")
    plain("party edit Ada --trait acrobat=1 --add-aid 1 --aid-name map")
    plain("scene rain=-1")
    plain("party aid --add 2 --name rope")
    plain("party save", tmp_path / "p.toml")
    assert "\nformat = 3\n" in (tmp_path / "p.toml").read_text(encoding="utf-8")
    plain("party load --campaign other", tmp_path / "p.toml")
    here, there = one("status"), one("status --campaign other")
    for field in ("characters", "scene", "aid"):
        assert there[field] == here[field] != []


def test_a_file_with_no_scene_clears_it_but_one_of_format_1_leaves_it(tmp_path):
    plain("party save", tmp_path / "new.toml")
    (tmp_path / "old.toml").write_text("format = 1\n" + FILE, encoding="utf-8")
    plain("scene rain=-1")
    plain("party load", tmp_path / "old.toml")
    assert one("status")["scene"] == [{"name": "rain", "value": -1}]
    plain("party load", tmp_path / "new.toml")
    assert one("status")["scene"] == []


@pytest.mark.parametrize("order", [("Ada", "Bo"), ("Bo", "Ada")])
def test_a_copied_block_is_a_new_character_wherever_it_is_pasted(tmp_path, order):
    plain("party add Ada")
    ada = party()[1]["id"]
    blocks = [f'[[characters]]\nid = "{ada}"\nname = "{name}"\n' for name in order]
    (tmp_path / "p.toml").write_text("".join(blocks), encoding="utf-8")
    plain("party load", tmp_path / "p.toml")
    ids = {each["name"]: each["id"] for each in party()}
    assert ids["Ada"] == ada != ids["Bo"]
    assert [sheet.get("id") for sheet in party_file.load(tmp_path / "p.toml")] == [ada, None]


@pytest.mark.parametrize(
    "written",
    ['[{ name = "Calm", value = -1 }]', '[{ Name = " Calm", VALUE = "−1" }]', "{ Calm = -1.0 }"],
)
def test_traits_and_the_scene_as_people_write_them(tmp_path, written):
    text = f'Scene = {written}\n{FILE}id = ""\nTraits = {written}\n'
    (tmp_path / "p.toml").write_text(text, encoding="utf-8")
    plain("party load", tmp_path / "p.toml")
    assert one("status")["scene"] == party()[0]["traits"] == [{"name": "Calm", "value": -1}]
