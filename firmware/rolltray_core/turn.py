"""What a command works with while it is being resolved."""

TYPE_CHECKING = False
if TYPE_CHECKING:
    from rolltray_core.character import Character
    from rolltray_core.party import Party
    from rolltray_core.types import Command, Draw, Setup


class Turn:
    def __init__(self, party: "Party", seq: int, active: str, draw: "Draw") -> None:
        self.party = party  # a draft: it is thrown away if the command is refused
        self.seq = seq  # of the event to come
        self.active = active
        self.draw = draw

    def character(self, command: "Command | Setup") -> "Character":
        """The character whom a command or a set-up names, or else the active one."""
        return self.party.named(command.get("character", self.active))

    def actor(self, command: "Command") -> "Character":
        """The command's character, if they are free to act."""
        character = self.character(command)
        character.require_no_choice()
        return character

    def trial(self) -> "Turn":
        """The same turn on a copy of the party, for a plan that must try a change out."""
        return Turn(self.party.copy(), self.seq, self.active, self.draw)
