"""Where a job's words are filed."""

from engine.keys import Key, Keys, Part

TARGET, CLIENT, GOAL, BRIEFING = Key("target"), Key("client"), Key("goal"), Key("briefing")
PAYOFF, REGRET = Key("payoff"), Key("regret")
PLACE, OPPOSITION, SETTING = Key("place"), Key("opposition"), Key("setting")
SCENERY = Key("scenery")  # The setting alone, where an invented briefing has been joined to it.
TOPIC = Key("topic")  # Of the latest finding.
ALIAS = Key("alias")  # Of whoever last spent their cards.


class Obstacle(Keys):
    name, finding, tags = Part(), Part(), Part()
    method = Part()  # How the player said that they found it.
    quoted = Part()  # Its name, where that is in the player's own words.
    trace, changed, spot = Part(), Part(), Part()
    plan, payoff = Part(), Part()  # The player's words for a plan against it, and the table's for a bot's paying off.


class Surprise(Keys):
    name, text, success, failure = Part(), Part(), Part(), Part()
    method = Part()  # How the player said that they met it.


class Cost(Keys):
    price, text, echo, trace = Part(), Part(), Part(), Part()


class Consequence(Keys):
    name, text, echo = Part(), Part(), Part()
    step = Part()  # What the opposition does about it.


class Task(Keys):
    intent, result, prepared, helped, flashback = Part(), Part(), Part(), Part(), Part()


def line(name: str) -> Key:
    return Key(f"line.{name}")


class Person(Keys):
    """One of a scenario's own."""

    name, about, wants, knows, met = Part(), Part(), Part(), Part(), Part()


class Past(Keys):
    title, client, target, place, opposition = Part(), Part(), Part(), Part(), Part()
    price, way_out = Part(), Part()


def operative(number: int) -> Key:
    return Key(f"operative.{number}")


def twist(part: str) -> Key:
    return Key(f"twist.{part}")


def adversary(part: str) -> Key:
    return Key(f"adversary.{part}")


def way_out(part: str) -> Key:
    return Key(f"way_out.{part}")
