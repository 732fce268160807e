"""For a command that only reads: it gives all that a damaged logbook has, and then says so."""

from collections.abc import Callable, Iterator
from contextlib import contextmanager
from typing import Protocol, TypeVar

from rolltray.app.damage import DamageReader
from rolltray.errors import RolltrayError
from rolltray.home import home
from rolltray.logbook.book import Logbook
from rolltray.logbook.damage import notice

T = TypeVar("T")


class Read(Protocol):
    def __call__(self, reading: Callable[[Logbook], T], /) -> T:
        """If `reading` meets damage it is called again, and goes on from where it had come to."""


@contextmanager
def despite_damage() -> Iterator[Read]:
    with DamageReader(home()) as reader:
        # Damage that the doctor or a backup has found may be of a kind that no reading notices.
        yield reader.read_copy if notice.read(home()) else reader.read
    if reader.words:
        raise RolltrayError(reader.words)
