"""How a table says no."""


class Refusal(Exception):
    """A command that was not carried out, and changed nothing.

    `code` is for programs and the LEDs (docs/reference/engine.md lists them). `message` is one line
    for a player, with the cause and the way out.
    """

    def __init__(self, code: str, message: str) -> None:
        super().__init__(code, message)
        self.code = code
        self.message = message

    def __str__(self) -> str:
        return self.message
