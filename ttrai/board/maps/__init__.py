"""Where maps come from: the built-in ones, map files and generated maps."""

from ttrai.board.maps.generating import generate_map
from ttrai.board.maps.loading import BUILTIN_MAPS, builtin_map, load_map, map_to_json

__all__ = ["BUILTIN_MAPS", "builtin_map", "generate_map", "load_map", "map_to_json"]
