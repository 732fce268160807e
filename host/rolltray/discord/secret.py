"""A webhook's URL is a secret, so it is in a file of its own that only its owner can read.

It is never in the logbook, which a player might pass on. That knows a webhook by its `digest`.
"""

import hashlib
import os
from pathlib import Path

from rolltray.logbook.book import Campaign


def read(folder: Path, campaign: Campaign | None) -> str | None:
    try:
        return _path(folder, campaign).read_text(encoding="utf-8")
    except FileNotFoundError:
        return None


def write(folder: Path, campaign: Campaign | None, url: str) -> None:
    remove(folder, campaign)  # or the new secret would keep the old file's permissions
    path = _path(folder, campaign)
    with open(path, "w", encoding="utf-8", opener=lambda p, f: os.open(p, f, 0o600)) as file:
        file.write(url)


def remove(folder: Path, campaign: Campaign | None) -> None:
    _path(folder, campaign).unlink(missing_ok=True)


def digest(url: str | None) -> str:
    """Tells one webhook from another without giving either away."""
    return hashlib.sha256(url.encode()).hexdigest()[:16] if url else "unknown"


def _path(folder: Path, campaign: Campaign | None) -> Path:
    return folder / (f"discord-webhook-{campaign.id}" if campaign else "discord-webhook")
