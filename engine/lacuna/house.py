"""The numbers of the solo mission (L15). docs/lacuna-rules.md gives the win rates that they lead to."""

from engine.game import Difficulty

# By team size, from 1: more hearts and more talents need less time.
TURNS: dict[Difficulty, tuple[int, ...]] = {
    "easy": (11, 9, 9, 9, 9, 9),
    "standard": (8, 7, 7, 7, 7, 7),
    "hard": (7, 6, 6, 6, 6, 6),
}
RESISTANCE: dict[Difficulty, int] = {"easy": 7, "standard": 9, "hard": 10}
STIPEND = 1

SUSPECTS = 4
PLACES = 5
SCENES_PER_ZONE = 2
CONFRONT_FROM_SCENE = 3
CLUES_TO_OUTWIT = 4
ACCUSATION_TURNS = 2
ACCUSATION_STATIC = 2
TURNS_TO_LEAVE = 5  # Three tries at ejecting, and the two scenes between them.

FRIGHT = 10
SCENE_STATIC = 2
COST_STATIC = 3
# Each die beyond a quiet pool adds Static. Otherwise a team could spend one heart on every check.
QUIET_POOL = 10
LOUD_DIE_STATIC = 2
CALM = 10
REST = 20
SEDATIVE = 30
FOUND_GEAR = 1
ISSUED_GEAR = 2
CONTROL_ANSWERS = 2
# By scene: a team that gets there with fewer clues than this is sent one.
TIP_OFF_BELOW = {3: 1, 4: 3}

# Scenes and the mystery have a stream to themselves, so that editing a list of lines cannot change a seed's mission.
STREAM = "mission"
