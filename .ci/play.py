"""Play one whole game through an installed command: play.py COMMAND GAME [FLAGS]."""

import json
import os
import subprocess
import sys
from collections import Counter

# A tiny model may write nothing that passes the checks, and then a player would ask again.
RETRIES = 3

command, game, *flags = sys.argv[1:]
wanted = "model" if os.environ.get("NARRATOR_MODEL") else "builtin"
tellers = Counter()
arguments = [command, "play", game, "--quick", "--seed", "1", "--json", *flags]
with subprocess.Popen(arguments, stdin=subprocess.PIPE, stdout=subprocess.PIPE, encoding="utf-8") as process:

    def send(line):
        if line:
            print(line, file=process.stdin, flush=True)
        reply = json.loads(process.stdout.readline())
        assert reply["ok"], reply
        assert not reply["notice"], reply["notice"]
        return reply

    line = None
    for _ in range(300):
        reply = send(line)
        for _ in range(RETRIES):
            if reply["narrated_by"] not in (wanted, None):
                reply = send("/retry")
        tellers.update(filter(None, [reply["narrated_by"]]))
        if reply["state"]["result"]:
            break
        line = reply["legal"][0]
    process.stdin.close()

print(f"{game}: {reply['state']['result']}, told by {dict(tellers)}")
assert process.returncode == 0
assert reply["state"]["result"]
assert tellers[wanted] > tellers.total() / 2
