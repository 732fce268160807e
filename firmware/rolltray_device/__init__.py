"""The tray. `main` starts a `Runner` on a `Board`, and the runner steps a `Tray`.

Beneath them are `hardware` (buttons, matrix, sound and light), `storage` (the journal and the
settings), `link` (the serial protocol) and `ui` (everything that is shown).
"""

import sys

from rolltray_device.clock import elapsed_ms as elapsed_ms  # a released name

if sys.implementation.name != "micropython":
    # Makes this package's released module paths importable.
    import rolltray._moved  # type: ignore[import-not-found, unused-ignore]  # noqa: F401
