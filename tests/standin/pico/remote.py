"""Runs the firmware under the orders of `tests.standin.rig`, a JSON line each way.

On the virtual clock the firmware stands still between orders; in real time it runs on.
"""

import json
import select
import sys

import power
import world

orders = open(int(sys.argv[1]), "rb")  # noqa: SIM115
answers = open(int(sys.argv[2]), "wb")  # noqa: SIM115
options = json.loads(orders.readline())
waiting = select.poll()
waiting.register(orders, select.POLLIN)
scope = {"world": world, "power": power}
order = {"run": 0}
until_ms = 0


def serve():
    global order, until_ms
    while True:
        if order:
            if world.uptime_ms() < until_ms:
                return
            journal = scope["journal"] = power.journal()
            scope["table"] = journal and journal.table
            exec(order.get("exec", ""), scope)
            # In pieces, since a heap that is nearly full may have no room for the whole line.
            json.dump([eval(order.get("eval", "None"), scope)], answers)
            answers.write("\n")
            order = None
        if world.real_time and not waiting.poll(0):
            return
        line = orders.readline()
        if not line:
            sys.exit()
        order = json.loads(line)
        for edge in order.get("edges", ()):
            world.schedule(*edge)
        world.loaded_bytes += order.get("bytes", [])
        world.least_pause_ms = order.get("stride", 0)
        until_ms = world.uptime_ms() + order.get("run", 0)


world.real_time, world.start_ticks = options["real_time"], options["start_ticks"]
world.record_file = open(options["record"], "a")  # noqa: SIM115
world.on_pause = serve
for number in options["held"]:
    world.levels[number] = 0
if options["seed"] is not None:
    power.seed(options["seed"])
scope["flash"] = power.mount(options["image"])
power.erase_ms = options["erase_ms"]
power.run()
