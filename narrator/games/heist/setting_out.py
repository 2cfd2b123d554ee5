"""Reading a sentence as setting out on this job, or as asking for another."""

import re

from engine.heist import commands as c
from engine.heist import keys
from engine.heist.state import GOAL_ID, State
from narrator.games.heist.tables import nearest_job
from narrator.kit.sentence import Sentence
from narrator.kit.turn import Scene
from narrator.kit.understanding import Reading

_WISH = (
    r"\b(?:(?:can|could|may) (?:i|we|you)|(?:i|we)(?:'d| would)? (?:rather|prefer|want|like|fancy)|give (?:me|us)"
    r"|let'?s|how about)\b"
)
_JOB = r"(?:job|heist|mission|scenario)\b"
_ANOTHER = re.compile(
    rf"(?:{_WISH}(?: \w+){{0,3}} |^(?:an? )?)(?:another|different|new|fresh|(?:re-?roll|change|swap) th(?:e|is)) {_JOB}"
    r"(?! (?:as|for|in|at|on|after|later|next|if|when|once)\b)"
    rf"|\b(?:i|we)(?:'ve| have)? (?:already )?(?:done|played) this {_JOB}"
    rf"|{_WISH} (?:to )?rob (?:somewhere (?:else|different)|an? \w+ instead)",
    re.IGNORECASE,
)
_OWN_GOAL = re.compile(
    rf"{_WISH} (?:to )?(?P<goal>(?:steal|rob|rescue|nick|burgle) (?:back )?(?:an?|some) [^,.?!]+?)"
    r"(?P<instead> instead)?\W*$",
    re.IGNORECASE,
)
_TRAVELLING = re.compile(
    r"\b(?:row|sail|paddle|swim|drive|ride|cycle|fly|head|set|move)s? (?:out|off|over|across|down|up) "
    r"(?:to|for|towards?) (?P<to>[^,.;]{2,40})\W*$",
    re.IGNORECASE,
)
_WALKING_AWAY = "You can walk away from this job, unpaid, and I will then offer the next."


def other_job(scene: Scene[State], text: str) -> Reading | None:
    state, own = scene.state, _OWN_GOAL.search(text)
    # Once the place is being cased, "I'd rather steal a uniform" is about the means.
    fresh = state.phase == "plan" and not state.findings
    if own and fresh and (own["instead"] or "rather" in own[0]):
        goal = c.NameGoal(words=own["goal"], kind=nearest_job(own["goal"]))
        return Reading(goal, remark=f"The job would then be to {own['goal']}.", plain=True, aimed=True)
    if state.phase in ("plan", "run") and _ANOTHER.search(text):
        instead = " Or name your own, as in: I'd rather steal a racehorse." * fresh
        return Reading(c.Abort(), remark=_WALKING_AWAY + instead, plain=True, aimed=True)
    return None


def sets_out(scene: Scene[State], text: str) -> bool:
    """Whether it is a journey to the scene of the job, with no other errand."""
    if not (scene.state.findings and (going := _TRAVELLING.search(text))) or re.search(r" (?:and|to) ", going["to"]):
        return False
    there = f"{scene.words[keys.PLACE]} {scene.words[keys.Obstacle(GOAL_ID).name]} {scene.state.story.kind} place job"
    return bool(Sentence(going["to"]).naming(there))
