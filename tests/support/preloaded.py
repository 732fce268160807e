"""What a server imports by the time that it has drawn a page, for `forked.py` to import once."""

import gc
from importlib import import_module

from rolltray import games

for name in (
    *("rolltray.cli.main", "rolltray.cli.serve", "anyio._backends._asyncio"),
    *("uvicorn.protocols.http.auto", "uvicorn.protocols.websockets.auto"),
):
    import_module(name)
games.views()
gc.freeze()  # or a collection in a forked process would copy every page of memory
