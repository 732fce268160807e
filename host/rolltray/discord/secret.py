"""A webhook's URL is a secret, so it is in a file of its own that only its owner can read.

It is never in the logbook, which a player might pass on. That knows a webhook by its `digest`.
"""

import hashlib
import os
import re
from pathlib import Path

from rolltray.logbook.book import Campaign

# The Discord apps copy one webhook's URL with several hosts, and a player may add a version.
_SPELLING = re.compile(r"^https://.*?(?=/webhooks/)")
_VERSION = re.compile(r"/v\d+(?=/webhooks/)")


def read(folder: Path, campaign: Campaign | None) -> str | None:
    try:
        return _path(folder, campaign).read_text(encoding="utf-8", errors="replace").strip()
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
    return hashlib.sha256(_usual(url).encode()).hexdigest()[:16] if url else "unknown"


def is_same_webhook(url: str | None, other: str) -> bool:
    """Whichever thread of its channel each names."""
    return _usual(url or "").partition("?")[0] == _usual(other).partition("?")[0]


def _usual(url: str) -> str:
    return _VERSION.sub("", _SPELLING.sub("https://discord.com/api", url))


def _path(folder: Path, campaign: Campaign | None) -> Path:
    return folder / (f"discord-webhook-{campaign.id}" if campaign else "discord-webhook")
