"""A table's characters and settings, and the changes that take one state to another.

A change is `[who, field, old, new]`. `who` is a character's number, or 0 for a setting. The field
`character` adds or removes a whole record. The field `pools` replaces a run of pools, and has a
fifth value: where the run starts. Swapping `old` and `new` gives the opposite change, which is all
that undo needs.
"""

from rolltray_core import games
from rolltray_core.character import FIELDS, Character
from rolltray_core.refusal import Refusal
from rolltray_core.turn import Turn as Turn  # a released name

TYPE_CHECKING = False
if TYPE_CHECKING:
    from rolltray_core.types import Json, Row


class Party:
    def __init__(self, characters: "list[Character]", settings: "Json") -> None:
        self.characters = characters  # in the order of their numbers
        self.settings = settings

    def find(self, name: object) -> "Character | None":
        for character in self.characters:
            if character.name == name:
                return character
        return None

    def named(self, name: object) -> Character:
        character = self.find(name)
        if character is None:
            names = ", ".join([each.name for each in self.characters])
            which = f"character called {name[:48]}" if isinstance(name, str) else "such character"
            raise Refusal("unknown", f"There is no {which}. The party: {names}.")
        return character

    def numbered(self, who: int) -> "Character | None":
        for character in self.characters:
            if character.who == who:
                return character
        return None

    def copy(self) -> "Party":
        """A draft for a command to work on, so that a refusal half-way changes nothing."""
        characters = [Character(each.who, each.record()) for each in self.characters]
        return Party(characters, dict(self.settings))

    def changes_to(self, after: "Party") -> "list[Row]":
        changes: list[Row] = [
            [0, key, self.settings.get(key), value]
            for key, value in after.settings.items()
            if self.settings.get(key) != value
        ]
        remaining = {each.who: each for each in after.characters}
        for old in self.characters:
            was = old.record()
            if old.who not in remaining:
                changes.append([old.who, "character", was, None])
                continue
            now = remaining.pop(old.who).record()
            if was != now:
                for field, a, b in zip(FIELDS, was, now):
                    if a != b:
                        values = _run(a, b) if field == "pools" else [a, b]
                        changes.append([old.who, field] + values)
        for who in sorted(remaining):
            changes.append([who, "character", None, remaining[who].record()])
        return changes

    def change(self, changes: "list[Row]") -> None:
        for change in changes:
            who, field, old, new = change[:4]
            character = self.numbered(who)
            if who == 0:
                self.settings[field] = new
            elif character is None:
                self.characters.append(Character(who, new))
                self.characters.sort(key=lambda each: each.who)
            elif field == "character":
                self.characters.remove(character)
            elif field == "pools":
                pools, start = character.pools, change[4]
                character.pools = pools[:start] + new + pools[start + len(old) :]
            else:
                setattr(character, field, new)


def opposite(changes: "list[Row]") -> "list[Row]":
    return [[each[0], each[1], each[3], each[2]] + each[4:] for each in changes]


def _run(old: "list[Row]", new: "list[Row]") -> "Row":
    """The old and new stretch in which two lists differ, and where it starts."""
    shortest = min(len(old), len(new))
    start = tail = 0
    while start < shortest and old[start] == new[start]:
        start += 1
    while start + tail < shortest and old[-1 - tail] == new[-1 - tail]:
        tail += 1
    return [old[start : len(old) - tail], new[start : len(new) - tail], start]


if not TYPE_CHECKING:

    def __getattr__(name: str) -> object:
        """Released names that now come from the games, which load only when they are asked for."""
        if name == "SETTINGS":
            return tuple([setting for setting, _ in games.settings()])
        raise AttributeError(name)
