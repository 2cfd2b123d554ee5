"""Open each game through an installed command, and fetch all that its pages load: serve.py COMMAND."""

import json
import re
import subprocess
import sys
import tempfile
from os import environ
from urllib.request import ProxyHandler, Request, build_opener

opener = build_opener(ProxyHandler({}))
arguments = [sys.argv[1], "serve", "--port", "0", "--no-open", "--offline"]
with (
    tempfile.TemporaryDirectory() as saves,
    subprocess.Popen(
        arguments, stdout=subprocess.PIPE, text=True, env=environ | {"NARRATOR_SESSIONS": saves}
    ) as server,
):
    try:
        link = server.stdout.readline().strip()

        def fetch(where, body=None):
            request = Request(link + where, body and json.dumps(body).encode(), {"content-type": "application/json"})
            return opener.open(request, timeout=60).read().decode()

        pages = [fetch("")]
        for game in ("heist", "lacuna"):
            fetch("new", {"game": game})
            pages.append(fetch("table"))
            assert f"table {game}" in pages[-1]
        files = {*re.findall(r'"(static/[^"]+)"', "".join(pages))}
        files |= {f"static/{name}" for each in files for name in re.findall(r'from "\./(.+?)"', fetch(each))}
        assert all(map(fetch, files))
        print(f"serve: {len(pages)} pages and {len(files)} files")
    finally:
        server.terminate()
