"""Records made from the log of a USA or Europe game on Board Game Arena."""

from ttrai.board.importing.building import Imported, import_log

__all__ = ["Imported", "import_log"]
