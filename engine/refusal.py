"""The one error that players are meant to see."""


class Refusal(Exception):
    """Something cannot be done, and nothing has changed. The message names the cause and what to do instead."""


class PrivateRefusal(Refusal):
    """Its message names a hidden card or a file, so only the host may read it."""
