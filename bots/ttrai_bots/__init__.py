"""The bots of ttrai, and the analysis that rests on them. `__init__.pyi` lists what is public."""

import lazy_loader

__getattr__, __dir__, __all__ = lazy_loader.attach_stub(__name__, __file__)
