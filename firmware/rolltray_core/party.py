"""A table's characters, settings, scene, shared aid and games, and the changes between two states.

A change is `[who, field, old, new]`. `who` is a character's number, or 0 for a setting or for
one of `SHARED`. The field `character` adds or removes a whole record. The field `pools` replaces
a run of pools, and has a fifth value: where the run starts. Swapping `old` and `new` gives the
opposite change, which is all that undo needs.
"""

from rolltray_core import games
from rolltray_core.character import FIELDS, Character
from rolltray_core.refusal import Refusal
from rolltray_core.turn import Turn as Turn  # a released name

TYPE_CHECKING = False
if TYPE_CHECKING:
    from rolltray_core.types import Json, Row, System

SHARED = ("scene", "aid", "games", "system")


class Party:
    def __init__(
        self,
        characters: "list[Character]",
        settings: "Json",
        scene: "list[Row] | None" = None,
        aid: "list[Row] | None" = None,
        chosen_games: "list[str] | None" = None,
        system: "System | None" = None,
    ) -> None:
        self.characters = characters  # in the order of their numbers
        self.settings = settings
        # Like a character's values, these are replaced and never changed in place.
        self.scene = scene or []  # [name, value]
        self.aid = aid or []
        self.games = chosen_games or []  # none until the campaign chooses
        self.system = system

    def played(self) -> "list[str]":
        """The games that it offers: those that were chosen, or else all."""
        return [name for name in games.NAMES if name in self.games] or games.NAMES

    def uses_pools(self) -> bool:
        return any(name in games.WITH_POOLS for name in self.played())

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

    def successor(self, earlier: "Character | None") -> "Character | None":
        """Who a character from an earlier state is now: the one with their id, else their name."""
        for character in self.characters:
            if earlier and character.id == earlier.id:
                return character
        return self.find(earlier.name) if earlier else None

    def contents(self) -> "Json":
        """The game's state without the table's own numbers, as the `handover` command takes it."""
        sheets = [each.sheet() for each in self.characters]
        for sheet, character in zip(sheets, self.characters):
            if character.open:
                sheet["open"] = character.open[1:]
        return {
            "characters": sheets,
            "settings": dict(self.settings),
            "scene": self.scene,
            "aid": self.aid,
            "games": self.games,
            "system": self.system,
        }

    def copy(self) -> "Party":
        """A draft for a command to work on, so that a refusal half-way changes nothing."""
        characters = [Character(each.who, each.record()) for each in self.characters]
        return Party(characters, dict(self.settings), self.scene, self.aid, self.games, self.system)

    def changes_to(self, after: "Party") -> "list[Row]":
        changes: list[Row] = [
            [0, key, self.settings.get(key), after.settings[key]]
            for key in sorted(after.settings)
            if self.settings.get(key) != after.settings[key]
        ]
        for field in SHARED:
            if getattr(self, field) != getattr(after, field):
                changes.append([0, field, getattr(self, field), getattr(after, field)])
        remaining = {each.who: each for each in after.characters}
        for old in self.characters:
            was = old.record()
            if old.who not in remaining:
                changes.append([old.who, "character", was, None])
                continue
            now = remaining.pop(old.who)
            if was != now.record():
                for field in FIELDS:
                    a, b = getattr(old, field), getattr(now, field)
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
            if who == 0 and field in SHARED:
                setattr(self, field, new)
            elif who == 0:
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
