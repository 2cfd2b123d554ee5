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


class Surprise(Keys):
    name, text, success, failure = Part(), Part(), Part(), Part()
    method = Part()  # How the player said that they met it.


class Cost(Keys):
    price, text, echo = Part(), Part(), Part()


class Consequence(Keys):
    name, text, echo = Part(), Part(), Part()


class Task(Keys):
    intent, result = Part(), Part()


def line(name: str) -> Key:
    return Key(f"line.{name}")
