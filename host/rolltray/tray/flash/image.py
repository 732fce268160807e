"""The files that go on a tray: main.py, and the firmware's modules, compiled and packed.

Each package points its `__path__` into the pack, which is mounted at `/~`. There its modules lie in
a numbered folder. The paths are short because MicroPython keeps each one in memory for good.
"""

import shutil
import subprocess
import sys
import sysconfig
import tempfile
from functools import cache
from importlib.resources import files
from pathlib import Path, PurePosixPath

from rolltray.errors import RolltrayError
from rolltray.tray.flash import names, pack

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
_READER = "rolltray_device/packed.py"
_HOME = "rolltray_core"  # of the pack, its reader and any text file
# These are imported when the stack is at its deepest, and the pack's reader takes 500 bytes of it.
_NOT_PACKED = PurePosixPath("rolltray_core/games")
OLD_MAIN = "main.py.before-rolltray"  # where another project's main.py is kept


def sources() -> dict[str, Path]:
    """Each source file of the firmware, by its place on the board."""
    found = {}
    for package in PACKAGES:
        root = Path(str(files(package)))
        for path in sorted([*root.rglob("*.py"), *root.rglob("*.txt")]):
            found[path.relative_to(root.parent).as_posix()] = path
    found["main.py"] = found.pop(MAIN)
    return {place: path for place, path in found.items() if place not in (*TYPES_ONLY, _READER)}


def write(folder: Path) -> list[Path]:
    """Put the board's files in a folder, in place of earlier ones. Anything else in it stays."""
    if mpy_cross is None:
        raise RolltrayError(_how_to_install_compiler())
    if any((folder / place).exists() for place in TYPES_ONLY):
        raise RolltrayError(f"{folder} holds the firmware's source. Choose another folder.")
    contents = _board_files()
    main = folder / "main.py"
    if main.exists() and b"rolltray_device" not in main.read_bytes():
        main.replace(folder / OLD_MAIN)
    for package in PACKAGES:
        if (folder / package).exists():
            shutil.rmtree(folder / package)
    for place, data in contents.items():
        (folder / place).parent.mkdir(parents=True, exist_ok=True)
        (folder / place).write_bytes(data)
    return [folder / place for place in contents]


def _board_files() -> dict[str, bytes]:
    """Each file's contents, by its place on the board. The first is a compiled module."""
    found = {PurePosixPath(place): source for place, source in sources().items()}
    folders = sorted(place.parent for place in found if place.stem == "__init__")
    numbers = {folder: number for number, folder in enumerate(folders)}
    separate = {f"{_HOME}/packed.mpy": _compiled(_reader())}
    packed = {}
    for place, source in found.items():
        folder = place.parent
        if place.name == "main.py":
            separate[place.name] = source.read_bytes()
        elif place.suffix != ".py":
            separate[f"{_HOME}/{place.name}"] = source.read_bytes()
        elif place.stem == "__init__":
            code = _compiled(source, _path_setting(folder, numbers[folder]))
            if folder.parent in numbers:
                packed[f"/{numbers[folder.parent]}/{folder.name}.mpy"] = code
            else:
                separate[f"{folder}/__init__.mpy"] = code
        elif folder == _NOT_PACKED:
            separate[f"{folder}/{place.stem}.mpy"] = _compiled(source)
        else:
            packed[f"/{numbers[folder]}/{place.stem}.mpy"] = _compiled(source)
    return separate | {f"{_HOME}/{pack.NAME}": pack.joined(packed)}


def _path_setting(package: PurePosixPath, number: int) -> str:
    """Statements that tell MicroPython where a package's modules are."""
    path = f'packed.FOLDER + "/{package.name}"' if package == _NOT_PACKED else f'"/~/{number}"'
    return f"from {_HOME} import packed; __path__ = {path}; "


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


def _reader() -> Path:
    return Path(str(files("rolltray_device"))).parent / _READER


@cache
def _shared_names() -> set[str]:
    modules = [path for path in (*sources().values(), _reader()) if path.suffix == ".py"]
    texts = [path.read_text(encoding="utf-8") for path in modules]
    return names.shared_among([*texts, _path_setting(_NOT_PACKED, 0)])


def _compiled(source: Path, preface: str = "") -> bytes:
    """The preface shares the first line, so that a traceback's lines are still the source's."""
    text = names.with_texts_as_objects(source.read_text(encoding="utf-8"))
    # A program on the board may call the core by its released names and keywords.
    is_core = source.is_relative_to(str(files("rolltray_core")))
    text = preface + names.shortened(text, None if is_core else _shared_names())
    # As a constant, the compiler drops what it guards: the types would take flash and memory.
    code = text.replace("TYPE_CHECKING = False", "TYPE_CHECKING = const(False)").encode()
    # -s names the file in tracebacks, and the module's own name is in memory anyway.
    name = source.parent.name if source.stem == "__init__" else source.stem
    with tempfile.TemporaryDirectory() as scratch:
        target = Path(scratch, "module.mpy")
        arguments = ("-s", name, "-o", str(target), "--", "-")
        compiler = mpy_cross.run(*arguments, stdin=subprocess.PIPE, stderr=subprocess.PIPE)
        complaint = compiler.communicate(code)[1].decode(errors="replace")
        if compiler.returncode:
            raise RolltrayError(f"mpy-cross could not compile {source}: {complaint}")
        return target.read_bytes()
