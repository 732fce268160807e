"""Files and numbers that are far outside what is meant. Each gets a short refusal."""

import subprocess
import sys

import pytest
from PIL import Image

from tests.support.command_line import one, plain, refused, run

DIGITS = "9" * 5000
ADA = '[[characters]]\nname = "Ada"\n'
SYSTEM = 'roll = "2d6"\noutcomes = [{ name = "hit", tone = "good" }]\n'
NOT_MEANT = {
    "brackets": ("a = " + "[" * 1000 + "]" * 1000, "more than 16 deep"),
    "fewer brackets": ("a = " + "[" * 100 + "]" * 100, "more than 16 deep"),
    "dotted key": ("a." * 7000 + "a = 1", "more than 16 deep"),
    "quoted dotted header": ("[" + '"a" . ' * 2500 + "a]", "more than 16 deep"),
    "digits": (f"format = {DIGITS}", "number that is far too long"),
    "hex digits": (f"format = 0x{DIGITS}", "number that is far too long"),
    "accents": ('title = "a' + "\u0301\u0316" * 3000 + '"', "longer than 1,000"),
    "entries": ("aid = [" + "{}," * 5000 + "]", "longer than 1,000"),
}
# The cap is set after the imports, since what they reserve depends on the number of cores.
# So does what the reader's networks reserve, and no photo gets as far as them.
WITH_LITTLE_MEMORY = """
import os, resource, sys
import rolltray.capture.photos, rolltray.vision.annotate
from rolltray.cli.main import main
with open("/proc/self/statm") as sizes:
    cap = int(sizes.read().split()[0]) * os.sysconf("SC_PAGESIZE") + 300_000_000
rolltray.vision.reader.pipeline.Reader.__init__ = lambda reader: None
resource.setrlimit(resource.RLIMIT_AS, (cap, cap))
main(sys.argv[1:])
"""
on_linux = pytest.mark.skipif(sys.platform != "linux", reason="only Linux enforces a cap on memory")


def with_little_memory(*arguments):
    command = [sys.executable, "-c", WITH_LITTLE_MEMORY, *map(str, arguments)]
    done = subprocess.run(command, capture_output=True, text=True, check=False)
    assert done.returncode == 1, done.stderr
    return done.stderr.splitlines()


def party_file(folder, text):
    (path := folder / "party.toml").write_text(text, encoding="utf-8")
    return path


def own_system(home, text):
    (home / "systems").mkdir(parents=True)
    (home / "systems/odd.toml").write_text(text, encoding="utf-8")


@pytest.mark.parametrize("case", NOT_MEANT)
def test_a_party_or_a_system_file_that_is_out_of_all_proportion(tmp_path, rolltray_home, case):
    text, cause = NOT_MEANT[case]
    own_system(rolltray_home, text)
    assert cause in refused("party load", party_file(tmp_path, text))
    assert cause in refused("set system odd")


@on_linux
@pytest.mark.parametrize("case", ["endless", "dotted"])
def test_a_party_file_cannot_use_up_the_memory(tmp_path, case):
    path = "/dev/zero" if case == "endless" else party_file(tmp_path, "a." * 20_000 + "a = 1")
    (line,) = with_little_memory("party", "load", path)
    assert ("limit of 256 KB" if case == "endless" else "more than 16 deep") in line


@pytest.mark.parametrize(
    "text",
    [
        '[[characters]]\nname = ["Ada", "Bo"]',
        '[[characters]]\nname = { first = "Ada" }',
        "[[characters]]\nname = true",
        ADA + 'id = ["a"]',
        ADA + 'pools = [{ name = ["Grit"], size = 2 }]',
        ADA + 'pools = [{ name = "Grit", size = 2, colour = ["red"] }]',
        ADA + 'aid = [{ name = ["rope"] }]',
        ADA + 'rolls = { sword = ["1d8"] }',
        'system = ["d20"]\n' + ADA,
    ],
)
def test_a_list_or_a_table_is_not_taken_for_text_in_a_party(tmp_path, text):
    assert "must be one text" in refused("party load", party_file(tmp_path, text))


@pytest.mark.parametrize(
    "text", [SYSTEM + 'title = ["Odd"]', SYSTEM.replace('"hit"', '["hit", "miss"]')]
)
def test_a_list_is_not_taken_for_text_in_a_system(rolltray_home, text):
    own_system(rolltray_home, text)
    assert "must be one text" in refused("set system odd")


def test_spaces_from_a_web_page_are_spaces_and_curly_quotes_are_named(tmp_path):
    plain("party load", party_file(tmp_path, ADA.replace(" ", "\N{NO-BREAK SPACE}")))
    assert [each["name"] for each in one("status")["characters"]] == ["Ada"]
    curly = party_file(tmp_path, ADA.replace('"Ada"', "“Ada”"))
    assert "line 2, column 8). Use straight quotes" in refused("party load", curly)


def test_a_number_is_still_a_name_and_a_comment_may_hold_dots(tmp_path):
    text = f"# {'.' * 100}\n# {'It is so. ' * 100}\n[[characters]]\nname = 47"
    plain("party load", party_file(tmp_path, text))
    assert [each["name"] for each in one("status")["characters"]] == ["47"]


@pytest.mark.parametrize(
    "line",
    [
        f"tide Mind --count {DIGITS}",
        f"watch demo --throws {'9' * 19}",
        f"party edit Player --roll {DIGITS}=1d6",
        f"party load {DIGITS}",
    ],
    ids=lambda line: line[:16],
)
def test_a_huge_number_gets_a_short_refusal(line):
    assert len(refused(line)) < 600


@on_linux
def test_a_photo_that_is_too_large_for_the_free_memory_says_so(tmp_path):
    photo = Image.new("L", (10_000, 10_000), 90)
    photo.save(tmp_path / "plain.jpg")
    photo.save(tmp_path / "progressive.jpg", progressive=True)  # its decoder runs out, not Python
    lines = with_little_memory("read", tmp_path / "plain.jpg", tmp_path / "progressive.jpg")
    assert ["needs more memory than is free" in line for line in lines] == [True, True]


def test_a_photo_that_is_one_long_thread_is_refused(tmp_path):
    Image.new("L", (1, 70_000)).save(tmp_path / "thread.png")
    assert "side of over 65,535" in refused("read", tmp_path / "thread.png")


def test_a_campaigns_file_or_a_folder_is_named_for_what_it_is(tmp_path):
    file = one("campaign export -o", tmp_path)["file"]
    assert "rolltray campaign import" in refused("party load", file)
    assert refused("campaign import .").startswith('"." is a folder.')


def test_names_that_cannot_be_seen_or_told_apart_load_with_a_warning(tmp_path):
    names = ["Ada", "\u200b", "A\u200bda", "Bo"]
    text = "".join(f'[[characters]]\nname = "{name}"\n' for name in names)
    (tmp_path / "party.toml").write_text(text, "utf-8")
    status, _, err = run("party load", tmp_path / "party.toml")
    assert [line.partition(".")[0] for line in err.splitlines()] == [
        "Character 2 has a name with nothing to see",
        "Character 3 looks the same as number 1: Ada",
    ]
    assert (status, [each["name"] for each in one("status")["characters"]]) == (0, names)
