"""What a job still has to settle, by the words that would name it."""

import re

from engine.heist import keys
from engine.heist.state import State
from narrator.base.matching import stems, words_in
from narrator.kit.turn import Scene
from narrator.kit.understanding import Stake

# Alone, these name nothing in particular.
_COMMON = (
    "room floor stairs back front side last first old new great little big long low high two three night day man men"
    " woman mr mrs miss ms dr sir lady lord madame signor round head house hall way water light time"
)
_JOINT = re.compile(r",|'s\b| (?:in|on|of|at|that|with|between) ")


def stakes(scene: Scene[State]) -> list[Stake]:
    state, words = scene.state, scene.words
    if state.result:
        return []
    # The Cardinal may be spoken of, though the Cardinal's mastiff is an obstacle.
    free = stems(_COMMON, *(words.get(key, "") for key in (keys.PLACE, keys.CLIENT, keys.OPPOSITION)))

    def names(name: str) -> tuple[str, ...]:
        # Of "the seamless guest deck" only the deck is a name for it, or no guest could be spoken of.
        heads = [words_in(part)[-1] for part in _JOINT.split(name) if words_in(part)]
        proper = words_in(" ".join(word for word in name.split() if word.istitle()))
        return (name, *(word for word in (*heads, *proper) if not stems(word) <= free))

    obstacles = [Stake(names(words[keys.Obstacle(each.id).name]), is_obstacle=True) for each in state.table]
    return [Stake(names(words[keys.TARGET]), is_prize=True), *obstacles]
