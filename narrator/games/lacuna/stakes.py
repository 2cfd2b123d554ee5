"""What a case still has to settle, by the words that would name it. Nothing here reads the truth."""

import re

from engine.lacuna import keys
from engine.lacuna.state import Aim, State
from narrator.kit.turn import Scene
from narrator.kit.understanding import Stake

_LONGEST_ROLE = 4
_SUSPICION = ("Hostile Personality", "suspect", "suspicious", "alibi", "impostor", "culprit", "creeps", "creepy")
# Each word of a proper name, less its title. "The old hand" is known only by the whole.
_PROPER = re.compile(r"\b(?!(?:The|Mrs?|Ms|Miss|Dr|Agent|Old|Young)\b)[A-Z][\w-]+")


def stakes(scene: Scene[State]) -> list[Stake]:
    words, mission = scene.words, scene.state.mission
    if not mission or mission.sent or scene.state.result:
        return []
    found = [Stake((*_SUSPICION, words.get(keys.QUARRY, "")))]
    for suspect in mission.board.suspects:
        key = keys.Suspect(suspect.id)
        name, role = words[key.name], words[key.about].partition(",")[0]
        if Aim(suspect=suspect.id) != mission.here:
            found.append(Stake((name, *_PROPER.findall(name), *[role] * (len(role.split()) <= _LONGEST_ROLE))))
    places = [keys.Place(each).name for each in mission.places if Aim(place=each) != mission.here]
    venues = [keys.Venue(number + 1).name for number in range(len(mission.board.venues))]
    return found + [Stake((words[name],), is_hidden=name in venues) for name in (*places, *venues)]
