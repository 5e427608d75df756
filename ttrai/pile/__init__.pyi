from .moves import Pass as Pass
from .moves import Pile as Pile
from .moves import Play as Play
from .position import PilePosition as PilePosition
