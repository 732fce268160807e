"""What a follower tells whoever runs it."""


class LinkListener:
    """It is called in the follower's thread. This one does nothing; a screen overrides it."""

    def notice(self, text: str) -> None:
        """How the link stands: a tray found, lost or awaited."""

    def warn(self, text: str) -> None:
        """Something that the player must hear, even from a command that is only passing."""

    def progress(self, done: int, total: int) -> None:
        """A catch-up, counted in events. It is over when the two are equal."""

    def logged(self) -> None:
        """The logbook may have new entries or gaps."""
