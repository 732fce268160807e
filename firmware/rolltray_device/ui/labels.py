"""Names in the LEDs' few letters. Two names of one list never get the same label."""

from rolltray_device.ui import font

TYPE_CHECKING = False
if TYPE_CHECKING:
    from rolltray_core.character import Character
    from rolltray_core.party import Party

# What each letter is shown as, in both cases: MicroPython folds ASCII only.
_SPELLINGS = (
    " A:ÀÁÂÃÄÅĀĂĄàáâãäåāăąАаΑαΆά B:БбΒβ C:ÇĆČçćč D:ĎĐÐďđðДдΔδ E:ÈÉÊËĒĖĘĚèéêëēėęěЕеЁёЭэЄєΕεΈέΗηΉή"
    " F:ФфΦφ G:ĞğГгҐґΓγ H:ХхΧχ I:ÌÍÎÏĪİìíîïīıИиІіЇїΙιΊί K:КкΚκ L:ŁĽłľЛлΛλ M:МмΜμ N:ÑŃŇñńňНнΝν"
    " O:ÒÓÔÕÖØŌŐòóôõöøōőОоΟοΌόΩωΏώ P:ПпΠπ R:ŘřРрΡρ S:ŚŞŠȘśşšșСсΣσς T:ŤȚťțТтΤτ"
    " U:ÙÚÛÜŪŮŰùúûüūůűУу V:Вв X:Ξξ Y:ÝŸýÿЙйЫыΥυΎύ Z:ŹŻŽźżžЗзΖζ AE:Ææ CH:Чч OE:Œœ PS:Ψψ"
    " SH:ШшЩщ SS:ß TH:ÞþΘθ TS:Цц YA:Яя YU:Юю ZH:Жж"
).encode()
_IN_FONT = font.CHARACTERS.encode()
_MOST_BYTES = 20  # of a name: more than the display has room for
_MOST_REMEMBERED = 64  # a whole party's names, and the pools of three of them
_spelt: "dict[str, str]" = {}


def spell(name: str) -> str:
    """The start of a name in the font's capitals, without what the font cannot show."""
    if name not in _spelt:
        if len(_spelt) >= _MOST_REMEMBERED:
            _spelt.clear()
        _spelt[name] = letters(name.encode()[:_MOST_BYTES]).strip()
    return _spelt[name]


def letters(text: bytes) -> str:
    """By bytes: MicroPython searches all its names for each new str, and keeps single letters."""
    data, found = text.upper(), bytearray()
    for at, byte in enumerate(data):
        if 0xC3 <= byte <= 0xD2:  # starts a Latin, Greek or Cyrillic letter
            found.extend(_respelt(data[at : at + 2]))
        elif 0x41 <= byte <= 0x5A or (byte < 0x80 and _IN_FONT.find(data[at : at + 1]) >= 0):
            found.append(byte)
    return found.decode()


def rehearse(party: "Party", character: "Character", beside: bool = False) -> None:
    """Spell the names that the next press may need. Done then, it would hold up the display.

    With `beside`, they include the pools of the characters whom LEFT and RIGHT lead to.
    """
    everyone = party.characters
    names, at = [each.name for each in everyone], everyone.index(character)
    for step in (0, 1, -1) if beside else (0,):
        names += [pool[0] for pool in everyone[(at + step) % len(everyone)].pools]
    for name in [name for name in _spelt if name not in names]:
        del _spelt[name]
    for name in names:
        spell(name)


def label(names: "list[str]", index: int, width: int) -> str:
    """One of a list's names in this many columns. A name that would be unclear gets its number."""
    whole = spell(names[index])
    short = font.fit(whole, width)
    if not short:
        return f"#{index + 1}"
    for other, name in enumerate(names):
        if other != index:
            theirs = spell(name)
            if theirs.startswith(short) and font.fit(theirs, width) == short:
                number = f".{index + 1}"
                return font.fit(whole, width - len(font.render(number)) - 1) + number
    return short


def of_character(party: "Party", character: "Character", width: int) -> str:
    everyone = party.characters
    return label([each.name for each in everyone], everyone.index(character), width)


def of_pool(character: "Character", index: int, width: int) -> str:
    return label([pool[0] for pool in character.pools], index, width)


def _respelt(character: bytes) -> bytes:
    at = _SPELLINGS.find(character) if len(character) == 2 else -1
    if at < 0:
        return b""
    start = _SPELLINGS.rfind(b" ", 0, at) + 1
    return _SPELLINGS[start : _SPELLINGS.find(b":", start)]
