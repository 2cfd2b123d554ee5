"""The numbers of the solo mission (L15, L16). docs/lacuna-rules.md gives the win rates that they lead to."""

from engine.game import Difficulty

# For one agent, then for a team, which has somebody good at everything.
TURNS: dict[Difficulty, tuple[int, int]] = {"easy": (14, 10), "standard": (10, 8), "hard": (9, 7)}
TURNS_A_SUSPECT = 2  # For each that a scenario has beyond the usual number.
RESISTANCE: dict[Difficulty, int] = {"easy": 17, "standard": 24, "hard": 26}
# A mission from before L16 has fewer clues to set against it.
EARLY_RESISTANCE: dict[Difficulty, int] = {"easy": 7, "standard": 9, "hard": 10}
# The Hostile Personality breaks out of the showdown when it has dealt this many traumas.
TRAUMAS_TO_ESCAPE: dict[Difficulty, int] = {"easy": 3, "standard": 2, "hard": 2}
DEDUCTION_STATIC: dict[Difficulty, int] = {"easy": 0, "standard": 2, "hard": 3}
STIPEND = 1

SUSPECTS = 4
PLACES = 5
MARKS = 4
MARKS_EACH = 2
VENUES = 4
CASES_REMEMBERED = 12
SCENES_PER_ZONE = 2
CONFRONT_FROM_SCENE = 3
CLUES_TO_OUTWIT = 4
ACCUSATION_TURNS = 3
ACCUSATION_STATIC = 2
TURNS_TO_LEAVE = 5  # Three tries at ejecting, and the two scenes between them.

FRIGHT = 10
# The fright as the showdown opens is the Static and this much more: for one agent, for two, and for a larger team.
UNMASKING: dict[Difficulty, tuple[int, ...]] = {"easy": (0, 5, 20), "standard": (0, 15, 45), "hard": (20, 30, 55)}
SCENE_STATIC = 2
COST_STATIC = 3
# The Hostile Personality shows that it has noticed when Static is this far short of a new tier.
WARNING_STATIC = 4
# Each die beyond a quiet pool adds Static.
QUIET_POOL = 5
LOUD_DIE_STATIC = 2
CALM = 10
REST = 20
SEDATIVE = 30
BREATHER = 25
BREATHER_WEAR = 2  # Taken off its total for each one tried before.
FOUND_GEAR = 1
ISSUED_GEAR = 2
CONTROL_ANSWERS = 2

# Scenes and the mystery have a stream to themselves, so that editing a list of lines cannot change a seed's mission.
STREAM = "mission"
