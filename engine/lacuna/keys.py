"""Where a mission's words are filed."""

from engine.keys import Key, Keys, Part

BRIEFING, EPILOGUE, SECRET = Key("briefing"), Key("epilogue"), Key("secret")
LAIR, UNMASKED, SENT = Key("lair"), Key("unmasked"), Key("sent")
INCIDENT, ENDING = Key("incident"), Key("ending")
SETTING, QUARRY = Key("setting"), Key("quarry")  # Only a scenario has these.
INTENT = Key("intent")  # The player's words for their latest move.


class Suspect(Keys):
    name, about, innocent = Part(), Part(), Part()
    seen, tells, evades, hides = Part(), Part(), Part(), Part()


class Place(Keys):
    name, about, empty = Part(), Part(), Part()


class Mark(Keys):
    name = Part()


class Venue(Keys):
    name = Part()


class Scene(Keys):
    name, zone, arrival, text, outcome, bypass = Part(), Part(), Part(), Part(), Part(), Part()

    def way(self, way: int) -> Key:
        return Key(f"{self.stem}.way.{way}")


def clue(number: int) -> Key:
    return Key(f"clue.{number}")


def reasoning(number: int) -> Key:
    return Key(f"reasoning.{number}")


def capture(how: str) -> Key:
    return Key(f"capture.{how}")


def gear(agent: int, source: str, number: int) -> Key:
    return Key(f"gear.{agent}.{source}.{number}")


def line(name: str, number: int) -> Key:
    return Key(f"line.{name}.{number}")
