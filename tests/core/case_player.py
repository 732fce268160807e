"""Plays cases on whichever interpreter runs it: one game a line in, one result a line out."""

import json
import sys

from rolltray_core.games import contest, cubes, tide
from rolltray_core.refusal import Refusal
from tests.support.tables import new_table


def play(case):
    if "modifiers" in case:
        modifiers = case["modifiers"]
        return [cubes.ways(modifiers[0]), contest.ways(modifiers, 0, "risk"), tide.ways(3)]
    table, results = new_table(case["seed"]), []
    for command in case["commands"]:
        try:
            results.append(table.apply(command))
        except Refusal as refusal:
            results.append({"refused": refusal.code, "message": refusal.message})
    results.append(table.snapshot())
    return results


if __name__ == "__main__":
    with open(sys.argv[1]) as cases:
        for line in cases:
            print(json.dumps(play(json.loads(line))))
