"""The one error that players are meant to see."""


class Refusal(Exception):
    """Something cannot be done, and nothing has changed. The message names the cause and what to do instead."""
