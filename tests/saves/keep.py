"""Write the sample saves that the current format lacks."""

import json
from pathlib import Path

from narrator.export.archive import archived
from narrator.games.catalogue import TITLES
from narrator.store.schema import FORMAT
from tests.driving import explore, new_session, play_out, send, story

ASIDES = ["/note: Zoë's idea", "/thread: who talked?", "/clock 4: dawn", "/clock 1 +1", "/ask likely: is it raining?"]
ASIDES += [
    "/npc",
    "/pin: the moon is green",
    "/correct 1: so they say",
    "/talk the porter: Quiet night?",
    "/x",
    "/retry",
]

for game in TITLES:
    path = Path(__file__).with_name(f"{game}-format-{FORMAT}.sqlite")
    if path.exists():
        continue
    with new_session(game, 7, crew=3, path=path, difficulty="easy") as session:
        explore(session)
        if game == "heist":
            send(session, "/plan 1: I bring a stepladder")
        play_out(session)
        for line in [session.legal()[0], *ASIDES, "/tell: I take a bow"]:
            send(session, line)
        if session.view()["result"]:
            send(session, "/next")
        explore(session)
        fork, branches = session.head.id, {}
        for name, moves in (("short", 2), ("long", 12)):
            send(session, f"/back {fork}")
            for _ in range(moves):
                send(session, session.legal()[0])
            send(session, f"/branch {name}")
            branches[name] = {"state": session.view(), "story": story(session)}
        path.with_suffix(".export.json").write_text(archived(session), encoding="utf-8")
    path.with_suffix(".json").write_text(json.dumps(branches, indent=1, ensure_ascii=False) + "\n", encoding="utf-8")
