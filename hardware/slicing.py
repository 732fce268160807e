"""Print times and weights, from PrusaSlicer: `python -m hardware.slicing` writes sliced.csv.

Only that command needs the slicer. Everything else reads the file, and scales a row by how much
the part's volume has changed since it was sliced.
"""

import argparse
import configparser
import csv
import re
import subprocess
import tempfile
from dataclasses import dataclass
from pathlib import Path

from manifold3d import Manifold

from hardware.model import stl

SLICED_CSV = Path(__file__).with_name("sliced.csv")
_PRESETS = (
    "printer:Original Prusa MINI & MINI+",
    "print:0.20mm SPEED @MINI",
    "filament:Generic PLA",
)
_AS_IN_THE_GUIDE = {"perimeters": "2", "fill_density": "15%", "skirts": "0"}
_MINUTES = {"d": 24 * 60, "h": 60, "m": 1, "s": 1 / 60}


@dataclass(frozen=True)
class Estimate:
    grams: float
    minutes: float
    growth: float  # the part's volume, over what it was when it was sliced


def estimate(name: str, solid: Manifold) -> Estimate:
    with SLICED_CSV.open(encoding="utf-8", newline="") as file:
        row = {row["part"]: row for row in csv.DictReader(file)}[name]
    growth = solid.volume() / float(row["mm3"])
    return Estimate(float(row["grams"]) * growth, float(row["minutes"]) * growth, growth)


def _preset(bundle: configparser.RawConfigParser, name: str) -> dict[str, str]:
    """With all that it inherits, which the slicer's command line does not look up."""
    own, settings = dict(bundle[name]), dict[str, str]()
    for parent in filter(None, map(str.strip, own.pop("inherits", "").split(";"))):
        settings |= _preset(bundle, f"{name.split(':')[0]}:{parent}")
    return settings | own


def _slice(model: Path, settings: Path) -> tuple[str, int, float, int]:
    output = settings.with_name("part.gcode")
    command = ["prusa-slicer", "--export-gcode", "--load", settings, "--output", output, model]
    subprocess.run([str(word) for word in command], check=True)
    notes = dict(re.findall(r"^; (.+?) = (.*)", output.read_text(encoding="utf-8"), re.MULTILINE))
    time = re.findall(r"(\d+)([dhms])", notes["estimated printing time (normal mode)"])
    minutes = sum(int(count) * _MINUTES[unit] for count, unit in time)
    volume = stl.solid(model.read_bytes()).volume()
    return model.stem, round(volume), float(notes["total filament used [g]"]), round(minutes)


def main() -> None:
    parser = argparse.ArgumentParser(description="Slice every STL file, and write sliced.csv.")
    parser.add_argument("bundle", type=Path, help="PrusaSlicer's profiles/PrusaResearch.ini")
    bundle = configparser.RawConfigParser(strict=False)
    bundle.read_string(parser.parse_args().bundle.read_text(encoding="utf-8"))
    chosen = {key: value for name in _PRESETS for key, value in _preset(bundle, name).items()}
    with tempfile.TemporaryDirectory() as scratch:
        settings = Path(scratch, "settings.ini")
        lines = (f"{key} = {value}\n" for key, value in (chosen | _AS_IN_THE_GUIDE).items())
        settings.write_text("".join(lines), encoding="utf-8")
        rows = [_slice(model, settings) for model in sorted(SLICED_CSV.parent.glob("stl/*.stl"))]
    with SLICED_CSV.open("w", encoding="utf-8", newline="") as file:
        csv.writer(file, lineterminator="\n").writerows(
            [("part", "mm3", "grams", "minutes"), *rows]
        )


if __name__ == "__main__":
    main()
