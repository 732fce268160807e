"""Reads the parts list."""

import csv
import math
from dataclasses import dataclass
from pathlib import Path

PARTS_CSV = Path(__file__).with_name("parts.csv")


@dataclass(frozen=True)
class Part:
    group: str
    name: str
    description: str
    refs: tuple[str, ...]  # its names in the circuit
    quantity: int
    usd: float  # for that quantity
    usd_in_packs: float  # for the whole packs that hold it; 0 if it comes in another part's pack


def parts() -> list[Part]:
    with PARTS_CSV.open(encoding="utf-8", newline="") as file:
        return [
            Part(
                group=row["group"],
                name=row["part"],
                description=f"{row['part']}: {row['specification']}",
                refs=tuple(row["refs"].split()),
                quantity=int(row["quantity"]),
                usd=int(row["quantity"]) * float(row["usd_each"]),
                usd_in_packs=math.ceil(int(row["quantity"]) / int(row["in_pack"]))
                * float(row["usd_pack"]),
            )
            for row in csv.DictReader(file)
        ]


def tray_parts() -> list[Part]:
    """With every option, and without the webcam and its lamp."""
    return [part for part in parts() if part.group not in ("webcam", "lamp")]
