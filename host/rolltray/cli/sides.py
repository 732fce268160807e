"""A contest's sides as `contest` and `odds` take them, and the options that are about one side."""

from dataclasses import dataclass

from rolltray.app.spelling import respell
from rolltray.errors import RolltrayError
from rolltray.parse import banked, names, typed
from rolltray_core.party import Party
from rolltray_core.table import Table
from rolltray_core.types import Json


@dataclass
class Sides:
    entries: list[Json]  # as the command has them, with their names respelled
    party: Party
    usual: str | None = None  # the side meant where an option leaves out SIDE:

    @property
    def names(self) -> list[str]:
        return [side["name"] for side in self.entries]

    def named(self, name: str) -> Json:
        name = names.match(name, self.names)
        if name not in self.names:
            listed = ", ".join(self.names)
            raise RolltrayError(f"{typed.quoted(name)} is not one of the sides: {listed}.")
        return self.entries[self.names.index(name)]

    def sort(self, texts: list[str] | None, option: str) -> dict[str, list[str]]:
        """Sort values of the form `SIDE:TEXT` by their side."""
        found: dict[str, list[str]] = {}
        for text in texts or []:
            name, rest = typed.after_name(text, self.names, ":=") or (self.usual, text)
            if name is None:
                raise RolltrayError(
                    f"Say whose --{option} that is, as SIDE:...,"
                    f" with one of: {', '.join(self.names)}."
                )
            found.setdefault(name, []).append(rest.strip())
        return found

    def add_factors(self, traits: list[str] | None, scene: list[str] | None) -> None:
        for field, option, texts in (("traits", "trait", traits), ("scene", "scene", scene)):
            for name, theirs in self.sort(texts, option).items():
                self.named(name)[field] = theirs

    def add_banked_aid(self, own: list[str] | None, shared: list[str] | None) -> None:
        """Each is `SIDE`, for the oldest aid, or `SIDE=AID`."""
        for field, texts in (("use_aid", own), ("use_shared", shared)):
            done = set()
            for text in texts or []:
                name, picked = typed.name_and_value(text, self.names, "SIDE=AID", "1", ":=")
                side = self.named(name)
                if name in done:
                    raise RolltrayError(f"{name} is given two aids of one kind. Keep one.")
                done.add(name)
                holder = self.party.find(name) if field == "use_aid" else self.party
                side[field] = banked.place(picked, holder)


def read_sides(texts: list[str] | None, table: Table) -> Sides:
    """The sides that were typed, or with none, those that are set up."""
    party = names.of_party(table.party)
    set_up = table.filled({"type": "contest"}).get("sides", [])
    listed = [typed.side(each, party) for each in texts] if texts else set_up
    return Sides(respell({"type": "contest", "sides": listed}, table)["sides"], table.party)
