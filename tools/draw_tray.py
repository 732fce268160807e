"""Draws the manual's pictures and the printable card, by pressing the firmware's buttons."""

import random
import tempfile
from html import escape
from pathlib import Path

from rolltray.parse import system_files
from rolltray.tray.virtual.board import VirtualBoard
from rolltray_device.runner import Runner

DOCS = Path(__file__).resolve().parents[1] / "docs" / "guide"

# A script is buttons to tap, `OK...` to hold one, `MODE!` to tap without waiting, `=35` or `=17,4`
# for the next faces, a wait in ms, or `@blades` for a campaign of Dice alone with that system.
FOUR = "OK LEFT LEFT LEFT OK OK OK OK OK OK RIGHT OK OK LEFT OK BACK "
MIND = FOUR + "MODE RIGHT OK LEFT "
COST = MIND + "OK LEFT "
CONTEST = "OK RIGHT RIGHT OK "
PRIVATE = "OK" + " LEFT" * 5 + " OK OK "
DICE = "MODE MODE "
SCENES = {
    "ready": "",
    "player": FOUR + "RIGHT",
    "modifier": FOUR + "OK LEFT",
    "name": "MODE!",
    "meaning": FOUR + "RIGHT OK LEFT =44 ROLL 2200",
    "success": "=35 ROLL",
    "failure": "LEFT =44 ROLL",
    "odds": "RIGHT OK",
    "level": "OK RIGHT OK RIGHT",
    "aid": FOUR + "OK..." + " RIGHT" * 5 + " OK LEFT OK =66 ROLL BACK",
    "sides": CONTEST + "RIGHT",
    "side": CONTEST + "OK OK RIGHT",
    "full": CONTEST + "=5432 ROLL",
    "compromise": CONTEST + "=5544 ROLL",
    "partial": CONTEST + "OK OK RIGHT =5543 ROLL RIGHT",
    "lost": CONTEST + "=5432 ROLL RIGHT",
    "standstill": CONTEST + "=5445 ROLL",
    "risk": CONTEST + "OK... RIGHT RIGHT OK RIGHT =3412 ROLL",
    "worse": CONTEST + "OK... RIGHT RIGHT OK RIGHT =3412 ROLL RIGHT",
    "who": MIND + "BACK",
    "pool": MIND,
    "worn-pool": MIND + "=333 ROLL OK OK OK",
    "dice": MIND + "OK OK LEFT",
    "cost": COST,
    "no-success": MIND + "=112 ROLL",
    "one-success": MIND + "=412 ROLL",
    "two-successes": MIND + "=331 ROLL",
    "three-successes": MIND + "=343 ROLL 900",
    "waive": COST + "=331 ROLL OK",
    "restore": COST + "=331 ROLL OK RIGHT",
    "sacrifice": MIND + "=112 ROLL OK RIGHT",
    "sure": MIND + "=112 ROLL OK RIGHT OK",
    "choose": MIND + "=331 ROLL ROLL",
    "key-in": "MODE... RIGHT OK",
    "naming": "OK LEFT LEFT LEFT OK RIGHT OK OK RIGHT OK RIGHT RIGHT RIGHT RIGHT OK RIGHT",
    "new": "OK LEFT LEFT LEFT OK OK",
    "last": FOUR + "ROLL BACK BACK",
    "undo": "ROLL BACK...",
    "private": PRIVATE + "1100",
    "cover": PRIVATE + "ROLL",
    "give": FOUR + "ROLL BACK BACK OK RIGHT RIGHT OK",
    "d20": DICE + "RIGHT " * 5,
    "die": DICE + "OK LEFT LEFT LEFT",
    "total": DICE + "RIGHT " * 5 + "OK OK OK OK RIGHT =12, ROLL",
    "natural": "@d20 " + "RIGHT " * 5 + "=20, ROLL",
    "dropped": DICE + "RIGHT OK OK OK RIGHT =17,4 ROLL BACK BACK OK RIGHT RIGHT OK",
    "blades": "@blades RIGHT RIGHT",
    "critical": "@blades RIGHT RIGHT =662 ROLL",
    "weak-hit": "@pbta RIGHT =43 ROLL",
    "fate": "@fate RIGHT =5531 ROLL BACK BACK OK RIGHT RIGHT OK",
    "percentile": "@percentile RIGHT RIGHT",
    "successes": "@pool RIGHT RIGHT =651 ROLL",
    "digits": "@percentile OK... OK RIGHT RIGHT RIGHT RIGHT RIGHT OK",
    "wiring": "OK LEFT LEFT LEFT LEFT OK" + " RIGHT" * 6 + " OK",
}

# The card's two columns. An entry is a heading, a line of text, or a scene with its lines.
CARD = (
    (
        "2 Clacky Cubes: reach 8 on 2d6",
        ("player", "◀ ▶ who rolls, then ROLL.", "(Alone, there is no who.)"),
        ("modifier", "OK, then ◀ ▶: a modifier.", "It lasts for one roll."),
        ("success", "Dice, total, and", "✓ success or ✗ failure."),
        ("odds", "OK again: the odds, then", "◀ ▶ through the menu."),
        ("", "Menu: LEVEL is a difficulty, ALLY is help now."),
        ("", "BANK: a success keeps aid for someone. When the"),
        ("", "tray shows AID?, hold OK and press OK to use it."),
        "Contest (in the menu)",
        ("side", "◀ ▶ number of sides, OK,", "each side's modifier, ROLL."),
        ("compromise", "The best side. ◀ ▶ the", "others. ROLL is a rematch."),
        ("", "✓ full success · underlined ✓ compromise · ~ partial"),
        ("", "✗ failure · = standstill · ! suffers the risk · !! worse"),
        "Any dice",
        ("d20", "◀ ▶ who, OK, ◀ ▶ the number.", "ROLL again repeats it."),
        ("die", "OK: saved rolls, die,", "count, advantage, target."),
        "Your own dice (hold MODE)",
        ("key-in", "◀ ▶ turn a die, OK takes it.", "Every roll: SETUP, MY DICE."),
        "Secret rolls (menu: PRIVATE)",
        ("cover", "The result stays covered", "until you press OK."),
    ),
    (
        "Tidepool: each 3 or 4 is a success",
        ("who", "◀ ▶ who rolls, then ROLL.", "Each peak is a die to roll."),
        ("pool", "OK, then ◀ ▶: another pool.", "Dots are exhausted dice."),
        ("cost", "OK again, then ◀ ▶: a cost.", "Once more for fewer dice."),
        ("", "Menu: REST refills one pool, SLEEP refills them all."),
        ("no-success", "Failure: ACCEPT it, or SAC", "a whole pool to succeed."),
        ("one-success", "Success, on the GM's terms."),
        ("two-successes", "Effortless: WAIVE the terms,", "or RESTORE a die."),
        ("three-successes", "Exceptional: take a BONUS,", "or BOTH waive and restore."),
        ("", "-1 or -2: dice exhausted by a pair, a triple or a cost."),
        ("", "A blinking ? is a choice: OK, then ◀ ▶ and OK."),
        ("restore", "Under a choice: the pools", "as it would leave them."),
        ("sure", "To say yes: ▶, then OK."),
        "Characters (menu: PARTY)",
        ("new", "NEW: Hands, Heart, Mind.", "Pick one later for its NAME."),
        "Mistakes",
        ("undo", "Hold BACK. OK undoes it,", "and ▶ fixes it instead."),
        ("last", "BACK shows the last rolls.", "◀ older; OK to fix or undo."),
    ),
)
BUTTONS = (
    ("ROLL", "rolls", ""),
    ("MODE", "other game", "hold: real dice"),
    ("◀ ▶", "change", "hold: repeat"),
    ("OK", "next, or yes", "hold: menu"),
    ("BACK", "back, or clear", "hold: undo"),
)


class _Unplugged:
    def read(self) -> bytes:
        return b""

    def writable(self) -> bool:
        return True

    def write(self, data: bytes) -> None:
        """No laptop is listening."""


class _ScriptedBoard(VirtualBoard):
    """Its clock moves only when the firmware pauses, and its dice can be loaded."""

    def __init__(self, folder: Path) -> None:
        super().__init__(folder, _Unplugged(), random.Random(0).randbytes)
        self.now_ms = 0
        self.faces: list[int] = []

    def ticks_ms(self) -> int:
        return self.now_ms

    def sleep(self, duration_ms: int) -> None:
        self.now_ms += 10

    def urandom(self, count: int) -> bytes:
        return bytes([self.faces.pop(0) - 1]) if self.faces else super().urandom(count)


def play(script: str) -> tuple[str, ...]:
    """The LEDs of a new tray at the end of a script."""
    with tempfile.TemporaryDirectory() as folder:
        board = _ScriptedBoard(Path(folder))
        runner = Runner(board)

        def wait(duration_ms: int) -> None:
            for _ in range(duration_ms // 10):
                runner.turn()

        def tap(word: str, rest_ms: int = 0) -> None:
            board.set_button(word.rstrip("."), True)
            wait(700 if word.endswith(".") else 40)
            board.set_button(word.rstrip("."), False)
            wait(rest_ms or {"ROLL": 420, "MODE": 860}.get(word, 40))

        wait(20)
        for word in script.split():
            if word.startswith("="):
                faces = word[1:].split(",") if "," in word else list(word[1:])
                board.faces = [int(face) for face in faces if face]
            elif word.startswith("@"):
                assert runner.journal
                system = system_files.chosen(word[1:])
                runner.journal.table.apply({"type": "play", "games": ["roll"], "system": system})
                tap("MODE")
            elif word.isdigit():
                wait(int(word))
            elif word.endswith("!"):
                tap(word[:-1], 40)
            else:
                tap(word)
        return board.face.rows


def leds(rows: tuple[str, ...], lit: str, dark: str) -> str:
    """An LED is a unit square, from the origin."""
    dots = "".join(
        f"M{x}.5 {y}.5h0" for y, row in enumerate(rows) for x, led in enumerate(row) if led == "#"
    )
    grid = "".join(f"M.5 {y}.5h31.1" for y in range(8))
    return (
        f'<path d="{grid}" stroke="{dark}" stroke-width=".3" stroke-dasharray="0 1"/>'
        f'<path d="{dots}" stroke="{lit}" stroke-width=".94"/>'
    )


def svg(size: str, box: str, body: str) -> str:
    return (
        f'<svg xmlns="http://www.w3.org/2000/svg" {size} viewBox="{box}" stroke-linecap="round">\n'
        f"{body}\n</svg>\n"
    )


def picture(rows: tuple[str, ...]) -> str:
    ground = '<rect x="-1" y="-1" width="34" height="10" rx=".8" fill="#140c0c"/>'
    return svg('width="204" height="60"', "-1 -1 34 10", ground + leds(rows, "#ff4a36", "#3c2a2a"))


def card(scenes: dict[str, tuple[str, ...]]) -> str:
    """190 by 250 mm, which fits both A4 and US Letter. Black on white, for any printer."""

    def text(x: float, y: float, words: str, size: float = 3.4, style: str = "") -> str:
        return f'<text x="{x:g}" y="{y:g}" font-size="{size}"{style}>{escape(words)}</text>'

    bold, centred = ' font-weight="bold"', ' text-anchor="middle"'
    parts = ['<rect width="190" height="250" fill="#fff"/>', text(2, 9, "Rolltray", 8, bold)]
    parts.append(text(42, 9, "Unsure? Wait, and it explains itself. Dark? Any button wakes it."))
    for index, (button, meaning, held) in enumerate(BUTTONS):
        x = 2 + 37.5 * index
        parts.append(
            f'<rect x="{x:g}" y="13" width="36" height="16" rx="2" fill="none" stroke="#000"'
            ' stroke-width=".3"/>'
        )
        parts += [
            text(x + 18, 18.2, button, 4.4, bold + centred),
            text(x + 18, 22.8, meaning, 3.4, centred),
            text(x + 18, 27, held, 3.4, centred),
        ]
    for x, column in zip((2, 98), CARD, strict=True):
        y = 30.0
        for entry in column:
            if isinstance(entry, str):
                parts.append(text(x, y + 7, entry, 4.2, bold))
                y += 9
            elif not entry[0]:
                parts.append(text(x, y + 3.5, entry[1]))
                y += 4.9
            else:
                dots = leds(scenes[entry[0]], "#000", "#bbb")
                parts.append(f'<g transform="translate({x} {y + 1:g}) scale(1.3)">{dots}</g>')
                top = y + 9.8 - 2.3 * len(entry[1:])
                parts += [text(x + 44, top + 4.6 * at, line) for at, line in enumerate(entry[1:])]
                y += 13.6
    size = 'width="190mm" height="250mm" font-family="Helvetica, Arial, sans-serif"'
    return svg(size, "0 0 190 250", "\n".join(parts))


def drawings() -> dict[Path, str]:
    scenes = {name: play(script) for name, script in SCENES.items()}
    made = {DOCS / "tray" / f"{name}.svg": picture(rows) for name, rows in scenes.items()}
    return made | {DOCS / "tray-card.svg": card(scenes)}


if __name__ == "__main__":
    (DOCS / "tray").mkdir(parents=True, exist_ok=True)
    for path, drawing in drawings().items():
        path.write_text(drawing, encoding="utf-8", newline="\n")
