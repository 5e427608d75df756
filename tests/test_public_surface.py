"""Programs written against a release keep working: every pinned name, argument and flag is still there.

After adding to the surface, pin the additions with `python -m tests.test_public_surface`.
"""

import dataclasses
import enum
import importlib
import inspect
from pathlib import Path

import click

from ttrai_bots import list_bots
from ttrai_service.cli import main

PINNED = Path(__file__).with_name("samples") / "public_surface.txt"
MODULES = ("ttrai", "ttrai.arena", "ttrai.board", "ttrai.pile", "ttrai_bots", "ttrai_service")
MODULES += tuple(f"ttrai_bots.env.{name}" for name in ("board_v0", "pile_v0", "self_play"))
# Users build these. They get every other object from a function.
BUILT_BY_USERS = {"Advice", "Budget", "Client", "Fault", "InvalidInput", "Marks", "Suggestion"}
# Members that our own modules share, and that are no part of the promise.
SHARED_INSIDE = {"at", "city_names", "highlights", "kind", "lettered_tickets", "restriction"}
SHARED_INSIDE |= {"cities_meant", "country_ticket", "extra_points", "most_cards"}


def arguments(name, function):
    """One line an argument, so that adding an optional one at the end changes no other line."""
    parameters = inspect.signature(function).parameters.values()
    required = [one.name for one in parameters if one.default is one.empty and "VAR" not in one.kind.name]
    yield f"{name}({', '.join(required)})"
    for place, one in enumerate(parameters):
        if one.name not in required:
            yield f"{name}: {one.name} {'by keyword' if one.kind is one.KEYWORD_ONLY else f'at {place}'}"


def members(name, owner):
    if issubclass(owner, enum.Enum):
        yield from (f"{name}.{member.name} = {member.value}" for member in owner)
        return
    if owner.__name__ in BUILT_BY_USERS or owner.__module__.endswith(".moves"):
        yield from arguments(name, owner)
    fields = [field.name for field in dataclasses.fields(owner)] if dataclasses.is_dataclass(owner) else []
    # A public base has lines of its own. What comes from a private one is the subclass's.
    exported = {export for module in MODULES for export in importlib.import_module(module).__all__}
    private = [
        base
        for base in owner.__mro__[1:]
        if base.__module__.startswith("ttrai") and base.__name__ not in exported
    ]
    attributes = {
        member: value for base in reversed([owner, *private]) for member, value in vars(base).items()
    }
    for member in sorted({*fields, *attributes}):
        value = attributes.get(member)
        if not member.startswith("_") and member not in SHARED_INSIDE:
            yield from (
                arguments(f"{name}.{member}", value) if inspect.isfunction(value) else [f"{name}.{member}"]
            )


def flags(name, command):
    yield name
    for parameter in command.params:
        yield from (f"{name} {flag}" for flag in parameter.opts + parameter.secondary_opts)
    if isinstance(command, click.Group):
        context = click.Context(command)
        for child in command.list_commands(context):
            yield from flags(f"{name} {child}", command.get_command(context, child))


def surface():
    for module in map(importlib.import_module, MODULES):
        for export in module.__all__:
            name, thing = f"{module.__name__}.{export}", getattr(module, export)
            yield name
            if inspect.isclass(thing):
                yield from members(name, thing)
            elif inspect.isfunction(inspect.unwrap(thing)):
                yield from arguments(name, thing)
    yield from flags("$ ttrai", main)
    yield from (f"bot {info.name} of the {info.game} game" for info in list_bots())


def test_nothing_that_was_released_has_gone_or_changed():
    assert sorted(set(PINNED.read_text().splitlines()) - set(surface())) == []


def test_nothing_is_public_without_being_pinned():
    assert sorted(set(surface()) - set(PINNED.read_text().splitlines())) == []


if __name__ == "__main__":
    PINNED.write_text("\n".join(sorted({*surface(), *PINNED.read_text().splitlines()})) + "\n")
