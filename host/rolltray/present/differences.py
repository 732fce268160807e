"""What differs between two parties, so that a player can choose one."""

from rolltray.present import changes
from rolltray_core.party import Party
from rolltray_core.types import Json


def between(laptop: Party, tray: Party) -> list[Json]:
    """A row for each character, rule or shared thing that differs: `what`, `laptop` and `tray`."""
    ours, theirs = _facts(laptop), _facts(tray)
    rows = [
        {"what": what, "laptop": ours.get(what, "absent"), "tray": theirs.get(what, "absent")}
        for what in ours | theirs
    ]
    differing = [row for row in rows if row["laptop"] != row["tray"]]
    order = [", ".join(each.name for each in party.characters) for party in (laptop, tray)]
    return differing or [{"what": "The party", "laptop": order[0], "tray": order[1]}]


def _facts(party: Party) -> dict[str, str]:
    settings = party.settings.items()
    facts = {f"Rule: {changes.setting_title(k)}": changes.setting_words(v) for k, v in settings}
    for each in party.characters:
        parts = [changes.character_words(each)]
        parts += [f"short rests today: {each.rests}"] * bool(each.rests)
        facts[each.name] = "; ".join(parts + ["a choice open"] * bool(each.open))
    return facts | changes.shared_words(party)
