"""When a scenario is set, which decides the entries that may fill its gaps."""

from typing import Literal

Era = Literal["past", "present", "future"]
