"""Pictures of the board, as SVG."""

from ttrai.board.picture.drawing import draw_map, draw_position, draw_table
from ttrai.board.picture.geometry import Layout, layout
from ttrai.board.picture.marks import Marks

__all__ = ["Layout", "Marks", "draw_map", "draw_position", "draw_table", "layout"]
