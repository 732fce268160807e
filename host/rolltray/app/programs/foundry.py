"""The Foundry module's files, as a folder or a zip to install."""

import io
import os
import zipfile
from pathlib import Path

from rolltray.errors import RolltrayError
from rolltray.operating_system.files import write as write_file

MODULE_ID = "rolltray"  # Foundry wants its folder to have this name
_BESIDE_THE_PACKAGE = Path(__file__).parents[3]
_SHIPPED = ("module.json", "*.js")


def files() -> list[Path]:
    """A wheel has them in `rolltray_foundry`, and a checkout in `foundry`."""
    folder = _BESIDE_THE_PACKAGE / "rolltray_foundry"
    folder = folder if folder.is_dir() else _BESIDE_THE_PACKAGE / "foundry"
    return sorted(path for pattern in _SHIPPED for path in folder.glob(pattern))


def zipped() -> bytes:
    data = io.BytesIO()
    with zipfile.ZipFile(data, "w", zipfile.ZIP_DEFLATED) as archive:
        for path in files():
            archive.writestr(f"{MODULE_ID}/{path.name}", path.read_bytes())
    return data.getvalue()


def write(target: Path) -> Path:
    """As a zip if `target` is named like one, or else as a folder inside it. Gives what it made.

    It replaces an earlier copy of the module, and nothing else.
    """
    is_zip = target.suffix.lower() == ".zip"
    made = target if is_zip or _is_the_module(target) else target / MODULE_ID
    try:
        if made.exists() and not _is_the_module(made) and (is_zip or any(made.iterdir())):
            raise RolltrayError(f"{made} is there already, and is not this module. Name another.")
        if is_zip:
            write_file(made, zipped(), replaces=_is_the_module)
            return made
        made.mkdir(exist_ok=True)
        for path in files():
            write_file(made / path.name, path.read_bytes(), replaces=lambda _: True)
    except OSError as error:
        raise RolltrayError(
            f"Cannot write to {target} ({error.strerror}). Name Foundry's Data/modules folder,"
            " or a .zip file."
        ) from error
    return made


def _is_the_module(path: Path) -> bool:
    if zipfile.is_zipfile(path):
        with zipfile.ZipFile(path) as archive:
            return f"{MODULE_ID}/module.json" in archive.namelist()
    return path.resolve().name == MODULE_ID and os.path.isfile(path / "module.json")
