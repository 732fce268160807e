"""Presses bouncing buttons at random, with slow erases, across the clock's wrap."""

import gc
import json
import random
import sys

import power
import world

ROUNDS = 10
ROLL, MODE, LEFT, RIGHT, OK, BACK = range(2, 8)
# ROLL and MODE leave every menu, so the deeper screens are reached only in spells without them.
PLAYING = [ROLL] * 2 + [MODE] + [LEFT, RIGHT] * 3 + [OK] * 5 + [BACK] * 2
# To the menu, the last roll's menu and an older one's. A negative pin is held.
DOORS = [[-OK], [BACK, BACK, OK], [BACK, BACK, LEFT, OK]]
ENDINGS = [[OK], [OK, ROLL], [LEFT, OK, OK], [ROLL, -BACK, OK]]
# A redo, a hidden roll, a private one and a choice of games, which have only one way to them.
RARE_PATHS = [
    [-BACK, OK, OK, -OK] + [LEFT] * 5 + [OK, OK],
    [BACK, OK, LEFT, LEFT, OK],
    [-OK] + [LEFT] * 5 + [OK, OK, ROLL, ROLL],
    [-OK] + [LEFT] * 4 + [OK] + [RIGHT] * 7 + [OK, OK, BACK, BACK],
]
# From Tidepool to a roll with the party's aid, which chance alone may never reach.
SHARED_AID = [MODE, MODE, -OK, RIGHT, OK, ROLL]
BROWSING = [LEFT] * 5 + [RIGHT] * 2 + [OK] * 4 + [BACK]
# Fields of an event that show which screens the presses reached.
FIELDS = ("private", "named", "shared", "amended", "alone", "rested", "label", "system")
SAVED_ROLLS = [["boom", "6d4!ro1kh3+1d100 vs 50"], ["storm", "100d1000"], ["fate", "4dF+1"]]
SYSTEM = {
    "name": "pool",
    "roll": "1d6kh1",
    "number": "dice",
    "no_dice": "2d6kl1",
    "outcomes": [{"name": "hit", "tone": "good", "at_least": 5}, {"name": "miss", "tone": "bad"}],
}
presses = int(sys.argv[2])
report = {
    "used": [0] * ROUNDS,
    "events": {},
    "counting": True,
    "fault": "",
    "presses": 0,
    "sleeps": 0,
    "doubled": 0,
    "missed": 0,
    "merged": 0,  # taps of one button that an erase made into one
}


def wait(duration_ms):
    world.least_pause_ms = 10 if duration_ms < 2000 else duration_ms // 50
    end_ms = world.uptime_ms() + duration_ms
    while world.uptime_ms() < end_ms:
        yield


def schedule(pin, at_ms, down_ms):
    for start_ms, level in ((at_ms, 0), (at_ms + down_ms, 1)):
        for bounce in range(1 + 2 * random.getrandbits(2)):
            world.schedule(start_ms + bounce, pin, level ^ bounce & 1)


def press(pin, down_ms, rest_ms):
    schedule(pin, 1, down_ms)
    yield from wait(down_ms + rest_ms)


def burst(buttons):
    """Five presses, planned ahead so that they fall into erases, and checked against the count."""
    counts = power.main["runner"].buttons.presses
    before, pins, at_ms = bytes(counts), [random.choice(buttons) for _ in range(5)], 50
    power.erase_ms = random.choice((45, 45, 45, 400))
    for pin in pins:
        down_ms = 700 if random.random() < 0.04 else random.randint(30, 90)
        schedule(pin, at_ms, down_ms)
        at_ms += down_ms + random.choice((40, 40, 80, 150, 500))
    yield from wait(at_ms)
    for button in range(6):
        made, counted = pins.count(ROLL + button), (counts[button] - before[button]) % 256
        report["doubled"] += max(0, counted - made)
        report["merged" if counted else "missed"] += max(0, made - counted)
    report["presses"] += len(pins)


def go_deep():
    """Open a menu at a random entry, which presses that go either way would seldom reach."""
    pins = [MODE] + random.choice(DOORS) + [RIGHT] * random.randint(0, 17) + [OK]
    for pin in pins + random.choice(ENDINGS):
        yield from press(abs(pin), 700 if pin < 0 else 50, 500)


def send(command):
    """Between a laptop's commands, the tray has time to see to its memory."""
    power.journal().table.apply(command)
    while power.main["runner"].tray.loader.step():
        pass


def restore_party():
    """The presses wear the party down, so each round ends by making the largest again."""
    table = power.journal().table
    report["counting"] = False
    yield from wait(2000)
    yield from press(MODE, 50, 3000)
    for character in table.party.characters:
        if character.open:
            choice = ("accept", None, "waive", "bonus")[character.open[1]]
            send({"type": "choose", "of": character.open[0], "choice": choice})
    while len(table.party.characters) > 1:
        send({"type": "remove"})
    send({"type": "edit", "name": "Leaving"})
    if table.party.games:
        send({"type": "play", "games": []})
    with open(sys.argv[1] + ".party") as file:
        for line in file:
            sheet = json.loads(line)
            send({"type": "add", "name": sheet["name"], "pools": sheet["pools"]})
            for aid in sheet["aid"]:
                send({"type": "edit", "character": sheet["name"], "grant": aid})
            if table.party.find("Leaving"):
                send({"type": "remove", "character": "Leaving"})
    furnish(table)
    for _ in range(2):  # each game in turn, so that the same modules end up in memory
        yield from press(MODE, 50, 3000)
    while table.next["game"] != "tide":
        yield from press(MODE, 50, 3000)
    report["counting"] = True


def furnish(table):
    """Add what the buttons can use but cannot make."""
    for character in table.party.characters:
        if not character.traits:
            send({"type": "edit", "character": character.name, "traits": [["a", 1], ["b", -2]]})
        if not character.rolls:
            send({"type": "edit", "character": character.name, "rolls": SAVED_ROLLS})
    if not table.party.system:
        send({"type": "play", "system": SYSTEM})
    if not table.party.scene:
        send({"type": "scene", "factors": [["rain", -1]]})
    if not table.party.aid:
        send({"type": "party_aid", "grant": [1, True, "rope"]})


def used_bytes():
    """Without what comes and goes: the modules that there is room for, and half a snapshot."""
    power.main["runner"].tray.loader.make_room_for_a_party()
    power.journal().stop_saving()
    gc.collect()
    return gc.mem_alloc()


def play():
    yield from restore_party()
    for pin in SHARED_AID:
        yield from press(abs(pin), 700 if pin < 0 else 50, 1000)
    for index in range(ROUNDS):
        for count in range(presses // ROUNDS // 5):
            if count % 12 in (6, 9):
                yield from go_deep()
            yield from burst(PLAYING if count % 12 < 6 else BROWSING)
            lull_ms = 310_000 if random.random() < 0.02 else random.choice((0, 0, 0, 2200))
            report["sleeps"] += lull_ms > 300_000
            yield from wait(lull_ms)
        for pin in [MODE, ROLL, MODE] + RARE_PATHS[index % len(RARE_PATHS)]:
            yield from press(abs(pin), 700 if pin < 0 else 50, 500)
        yield from restore_party()
        report["used"][index] = used_bytes()
    report["wraps"] = (world.start_ticks + world.uptime_ms()) // world.TICKS_PERIOD


def turn():
    if not power.journal():
        report["fault"] = power.main["runner"].fault
    elif next(player, True) is None:
        return
    sys.stderr.write(json.dumps(report))
    sys.exit()


def count_types():
    from rolltray_core.table import Table

    apply = Table.apply

    def counted(table, command):
        event = apply(table, command)
        if report["counting"]:
            for name in [event["type"]] + [field for field in FIELDS if field in event]:
                report["events"][name] = report["events"].get(name, 0) + 1
        return event

    Table.apply = counted


# The stand-in's own names would make MicroPython's table of them grow in mid-play, which a Pico's
# never does (tests/emulator/test_names.py). So it is made to grow now, while the heap is whole.
for number in range(1260):
    gc.collect()  # or the names would be strewn over the heap
    used = gc.mem_alloc()
    hasattr(gc, f"{number:x}")
    if gc.mem_alloc() - used > 1280 * 8:
        break
power.seed(int(sys.argv[3]))
power.mount(sys.argv[1])
count_types()
player = play()
world.start_ticks = world.TICKS_PERIOD - 100 * presses
world.on_pause = turn
power.run()
