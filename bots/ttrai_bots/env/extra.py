"""Imported before the libraries of the extra `rl`, to say how to get them."""

from importlib.util import find_spec

for _library in ("gymnasium", "pettingzoo"):
    if find_spec(_library) is None:
        raise ModuleNotFoundError(f"the environments need {_library}: install ttrai[rl]", name=_library)
