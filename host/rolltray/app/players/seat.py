"""A player's seat, and what can be done from it."""

from dataclasses import dataclass, replace

from rolltray.app import counted_twice, drafts, mending, preview, rests, running
from rolltray.app.players import characters, permission, seating
from rolltray.app.players.keeper import PlayerKeeper, without_the_laptops_details
from rolltray.app.seat import Seat
from rolltray.app.spelling import respell
from rolltray.logbook import seats
from rolltray.logbook.book import Logbook
from rolltray.logbook.entry import Entry
from rolltray.logbook.seats import SeatRecord
from rolltray_core.refusal import Refusal
from rolltray_core.types import Json

OTHER_CAMPAIGN = (
    "The table is playing another campaign. Keep this page open, and your seat comes back when the"
    " host returns to yours. To play in the other one too, scan the table's code."
)


@dataclass(frozen=True)
class PlayerSeat(Seat):
    """A command's `id` is the phone's own. Sent again, even after a restart, it is one event."""

    keeper: PlayerKeeper
    record: SeatRecord

    @property
    def draft_name(self) -> str:
        return seats.draft_name(self.record.id)

    def command_id(self, phones_id: str) -> str:
        return seats.command_id(self.record.id, phones_id)

    def has_sent(self, command_id: str) -> bool:
        is_ours = seats.sender(self.logbook.db, command_id) == self.record.id
        return is_ours and self.logbook.answer(command_id) is not None

    def play(
        self,
        command: Json,
        notes: Json | None = None,
        private: bool = False,
        faces: list[int] | str | None = None,
        seen: int | None = None,
        ask_first: bool = False,
    ) -> Entry:
        """A command as a phone sent it. `rests.send` says what the last two are for."""
        command = command | {"id": self.command_id(command["id"])}
        if known := self.logbook.answer(command["id"]):
            return known
        if command["type"] == "undo":
            return self._undo(command)
        permission.require_own_words(command, notes or {})
        # The keeper asks again. Asking first keeps other refusals from telling of others' sheets.
        self.keeper.allowed(respell(command, self.keeper.table()))
        with permission.discreet():
            if command["type"] in rests.TYPES and faces is None:
                return rests.send(self, command, notes, private, seen, ask_first)
            with counted_twice.unless_just_read(self, command, faces, self.record.id):
                return self.send(command, notes, private, faces)

    def set_up(
        self,
        fields: Json,
        notes: Json,
        private: bool | str | None = None,
        seen: int | None = None,
        keep_dice: bool = False,
    ) -> None:
        permission.require_own_words(fields, notes)
        if private and not (fields or notes):
            seen = None  # on a slow network its roll may be right behind, and must not be public
        drafts.set_up(self, fields, notes, private, seen, keep_dice)

    def preview(self, fields: Json, faces: str) -> Json:
        """`preview.preview` of the seat's draft, for its own roller."""
        permission.require_own_words(fields, {})
        table = self.keeper.table()
        if fields.get("character", table.active.name) != table.active.name:
            raise Refusal(permission.FORBIDDEN, "A preview is for whoever is set up to roll.")
        return preview.preview(table, fields, faces)

    def _undo(self, command: Json) -> Entry:
        """Take back one of the seat's own events, if nothing later rests on it."""
        logbook, campaign = self.logbook, self.campaign
        place = command.get("of_table", self.keeper.table().id), command.get("of", 0)
        permission.require_undoable(logbook, self.record, logbook.entry(*place))
        undo = {"type": "undo", "id": command["id"], "of_table": place[0], "of": place[1]}
        with permission.discreet(), without_the_laptops_details():
            host = Seat(logbook, campaign, running.keeper(logbook, campaign))
            is_newest = place == mending.to_undo(logbook, campaign, host.keeper.table())
            return mending.send(host, undo if is_newest else undo | {"alone": True})


def sit(logbook: Logbook, token: str) -> PlayerSeat:
    return seated(logbook, seating.admit(logbook, token))


def seated(logbook: Logbook, record: SeatRecord) -> PlayerSeat:
    """A seat plays only while its campaign is the open one."""
    campaign = logbook.campaign()
    if record.campaign_id != campaign.id:
        raise Refusal(permission.NOT_OPEN, OTHER_CAMPAIGN)
    party = characters.by_id(logbook, campaign, running.table(logbook, campaign))
    if characters.as_now_known(record, party) != record.characters:
        with logbook.transaction() as db:
            record = seats.numbered(db, record.id) or record
            record = replace(record, characters=characters.as_now_known(record, party))
            seats.keep(db, record)
    return PlayerSeat(logbook, campaign, PlayerKeeper(logbook, campaign, record), record)
