"""The virtual tray in a terminal: its LEDs drawn large, and its buttons on the keyboard."""

from prompt_toolkit import Application
from prompt_toolkit.formatted_text import StyleAndTextTuples
from prompt_toolkit.key_binding import KeyBindings
from prompt_toolkit.layout import FormattedTextControl, Layout, Window

from rolltray.tray.virtual import VirtualTray
from rolltray.tray.virtual.board import Colour

# The button, whether it is held, the keys that press it, and the first key's name on screen.
_KEYS = (
    ("ROLL", False, ("space", "r"), "space"),
    ("MODE", False, ("tab", "m"), "tab"),
    ("LEFT", False, ("left", "a"), "←"),
    ("RIGHT", False, ("right", "d"), "→"),
    ("OK", False, ("enter", "down"), "enter"),
    ("BACK", False, ("backspace", "up"), "backspace"),
    ("OK", True, ("o",), "o"),
    ("BACK", True, ("u",), "u"),
    ("MODE", True, ("k",), "k"),
)
_HOLDS = {"OK": "menu", "BACK": "undo", "MODE": "real dice"}
_REDRAW_S = 0.03


def play(tray: VirtualTray) -> None:
    """Returns when the player quits."""
    keys = KeyBindings()
    for button, hold, names, _ in _KEYS:
        for name in names:
            keys.add(name)(lambda _, button=button, hold=hold: tray.press(button, hold))
    for name in ("q", "c-c", "c-d"):
        keys.add(name)(lambda event: event.app.exit())
    window = Window(FormattedTextControl(lambda: screen(tray), show_cursor=False))
    application: Application[None] = Application(
        Layout(window), key_bindings=keys, full_screen=True, refresh_interval=_REDRAW_S
    )
    application.run()


def screen(tray: VirtualTray) -> StyleAndTextTuples:
    face = tray.face
    lit = f"fg:#{min(255, 195 + 9 * face.intensity):02x}3020"
    text: StyleAndTextTuples = [("bold", " Rolltray\n"), ("", f" ╭{'─' * 66}╮\n")]
    for row in face.rows:
        text.append(("", " │ "))
        text += [(lit, "██") if led == "#" else ("fg:#555555", "· ") for led in row]
        text.append(("", " │\n"))
    text.append(("", f" ╰{'─' * 66}╯\n{' ' * 24}"))
    text += [(_glow(colour), "●  " if any(colour) else "○  ") for colour in face.light]
    text.append(("", "\n\n"))
    for button, hold, _, key in _KEYS:
        meaning = f"hold {button} ({_HOLDS[button]})" if hold else button
        text += [("reverse", f" {key} "), ("", f" {meaning}  ")]
        if (button, hold) in (("RIGHT", False), ("BACK", False)):
            text.append(("", "\n"))
    text += [("reverse", " q "), ("", " quit\n\n")]
    state = "A laptop is connected" if tray.connected else "To log its rolls"
    text.append(("", f"{state}: rolltray log --port {tray.url}\n"))
    return text


def _glow(colour: Colour) -> str:
    """The light is dimmed to spare the USB port; a screen need not be."""
    peak = max(colour)
    return "fg:#" + "".join(f"{value * 255 // peak if peak else 85:02x}" for value in colour)
