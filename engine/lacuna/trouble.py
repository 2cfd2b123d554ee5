"""Working a scenario's trouble into the entries that fill its gaps, so that they belong to this story."""

from collections.abc import Iterator, Mapping
from itertools import cycle

from engine.lacuna.scenario import Kit, Scenario
from engine.lacuna.straight import Anywhere
from engine.values import Lines


def troubled(plain: Anywhere, kits: Mapping[str, Kit], own: Scenario) -> tuple[Anywhere, dict[str, Kit], Scenario]:
    def told(words: str) -> str:
        return words.replace("{trouble}", own.trouble)

    def in_turn(lines: Lines) -> Iterator[str]:
        return cycle(map(told, lines))

    lines = plain.troubled
    ties, abouts, meetings = in_turn(lines.ties), in_turn(lines.abouts), in_turn(lines.meetings)
    tied = {
        name: kit.but(scenes=tuple(each.but(text=f"{each.text} {next(ties)}") for each in kit.scenes))
        for name, kit in kits.items()
    }
    suspects = tuple(
        each.but(about="; ".join(filter(None, (each.about.rstrip("."), next(abouts))))) for each in own.suspects
    )
    plain = plain.but(
        site=plain.site.but(text=f"{told(lines.site)} {lines.spot}"),
        voices=tuple(each.but(meeting=next(meetings)) for each in plain.voices),
        kit=plain.kit.but(scenes=tuple(each.but(text=told(each.text)) for each in lines.scenes)),
    )
    return plain, tied, own.but(suspects=suspects)
