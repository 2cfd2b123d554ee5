"""A case in somebody's own words. The tables fill whatever it leaves out, and the engine makes the evidence."""

from typing import Annotated

from engine.values import Authored, Limits

# Four marks make six different pairs.
MAX_SUSPECTS = 6
MAX_PLACES = 8

Name = Annotated[str, Limits(min_length=1, max_length=60)]


class Named(Authored):
    name: Name
    about: Annotated[str, Limits(max_length=500)] = ""


class Scenario(Authored):
    title: Annotated[str, Limits(min_length=1, max_length=100)]
    briefing: Annotated[str, Limits(max_length=2000)] = ""
    suspects: Annotated[tuple[Named, ...], Limits(max_length=MAX_SUSPECTS)] = ()
    places: Annotated[tuple[Named, ...], Limits(max_length=MAX_PLACES)] = ()
    # A suspect's name and a place's. The seed picks one that is left out.
    hostile: Annotated[str, Limits(max_length=60)] = ""
    lair: Annotated[str, Limits(max_length=60)] = ""
    secret: Annotated[str, Limits(max_length=1000)] = ""

    def __post_init__(self) -> None:
        names = [each.name.casefold() for each in (*self.suspects, *self.places)]
        for each in (*self.suspects, *self.places):
            if names.count(each.name.casefold()) > 1:
                raise ValueError(f'"{each.name}" is given twice; each suspect and place needs its own name')
        for field, group, choices in (("hostile", "suspects", self.suspects), ("lair", "places", self.places)):
            if (name := getattr(self, field)) and not number_of(name, choices):
                known = ", ".join(each.name for each in choices) or "there are none"
                raise ValueError(f'{field} is "{name}", which is not one of the {group} ({known})')


def number_of(name: str, choices: tuple[Named, ...]) -> int:
    """From 1; 0 if it is none of them."""
    return next((n for n, each in enumerate(choices, 1) if each.name.casefold() == name.casefold()), 0)
