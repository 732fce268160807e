"""Released names. They now live in `rolltray_core.types`."""

from rolltray_core.types import Draw, Json, Log, Row

__all__ = ["Draw", "Json", "Log", "Row"]
