"""The files that go on a tray: the firmware's modules, compiled, and its main.py."""

import shutil
import subprocess
import sys
import sysconfig
from importlib.resources import files
from pathlib import Path

from rolltray.errors import RolltrayError
from rolltray.tray.flash import names

try:
    import mpy_cross  # type: ignore[import-untyped]
except ModuleNotFoundError:  # on Windows on ARM, which it has no wheel for
    mpy_cross = None

PACKAGES = ("rolltray_core", "rolltray_device")
MAIN = "rolltray_device/main.py"
# They stay on the laptop: types for a checker, and released names that only CPython serves.
TYPES_ONLY = (
    "rolltray_core/shapes.py",
    "rolltray_core/types.py",
    "rolltray_device/_released.py",
    "rolltray_device/parts.py",
    "rolltray_device/ui/games/protocol.py",
)
OLD_MAIN = "main.py.before-rolltray"  # where another project's main.py is kept


def sources() -> dict[str, Path]:
    """Each source file that the board needs, by its place on the board."""
    found = {}
    for package in PACKAGES:
        root = Path(str(files(package)))
        for path in sorted([*root.rglob("*.py"), *root.rglob("*.txt")]):
            found[path.relative_to(root.parent).as_posix()] = path
    found["main.py"] = found.pop(MAIN)
    return {place: path for place, path in found.items() if place not in TYPES_ONLY}


def write(folder: Path) -> list[Path]:
    """Put the board's files in a folder, in place of earlier ones. Anything else in it stays."""
    if mpy_cross is None:
        raise RolltrayError(_how_to_install_compiler())
    if any((folder / place).exists() for place in TYPES_ONLY):
        raise RolltrayError(f"{folder} holds the firmware's source. Choose another folder.")
    main = folder / "main.py"
    if main.exists() and b"rolltray_device" not in main.read_bytes():
        main.replace(folder / OLD_MAIN)
    for package in PACKAGES:
        if (folder / package).exists():
            shutil.rmtree(folder / package)
    folder.mkdir(parents=True, exist_ok=True)
    return [
        _copy(source, folder / place)
        if place == "main.py" or source.suffix != ".py"
        else _compile(source, place, folder)
        for place, source in sources().items()
    ]


def _how_to_install_compiler() -> str:
    """The wheel only wraps a program, so the x64 one serves wherever Windows can emulate x64."""
    wheel = "mpy-cross"
    if sysconfig.get_platform() == "win-arm64":
        packages = sysconfig.get_path("purelib")
        wheel = f'--platform win_amd64 --only-binary :all: --target "{packages}" {wheel}'
    return (
        "The firmware's compiler, mpy-cross, is not installed. Run this, and then flash again:"
        f" {sys.executable} -m pip install {wheel}"
    )


def _copy(source: Path, target: Path) -> Path:
    target.parent.mkdir(parents=True, exist_ok=True)
    return Path(shutil.copyfile(source, target))


def _compile(source: Path, place: str, folder: Path) -> Path:
    target = (folder / place).with_suffix(".mpy")
    target.parent.mkdir(parents=True, exist_ok=True)
    text = names.shortened(source.read_text(encoding="utf-8"))
    # As a constant, the compiler drops what it guards: the types would take flash and memory.
    code = text.replace("TYPE_CHECKING = False", "TYPE_CHECKING = const(False)").encode()
    # -s names the file in tracebacks, and the module's own name is in memory anyway.
    name = source.parent.name if source.stem == "__init__" else source.stem
    arguments = ("-s", name, "-o", str(target), "--", "-")
    compiler = mpy_cross.run(*arguments, stdin=subprocess.PIPE, stderr=subprocess.PIPE)
    complaint = compiler.communicate(code)[1].decode(errors="replace")
    if compiler.returncode:
        raise RolltrayError(f"mpy-cross could not write {target}: {complaint}")
    return target
