"""The page in a real browser. It has no script of its own, so a second page frames it and does the measuring."""

import html
import json
import os
import re
import shutil
import subprocess

import pytest

from tests.driving import run

CHROMIUM = shutil.which("chromium") or shutil.which("chromium-browser")
pytestmark = pytest.mark.skipif(not CHROMIUM, reason="chromium is not on PATH")

MEASURE = """
function measure(frame) {
  const page = frame.contentDocument, style = each => frame.contentWindow.getComputedStyle(each);
  const drawn = query => [...page.querySelectorAll(query)].filter(each => each.getBoundingClientRect().width).length;
  const light = colour => colour.match(/\\d+/g).slice(0, 3).reduce((sum, each) => sum + +each, 0) / 765;
  const seen = {
    paper: light(style(page.body).backgroundColor), ink: light(style(page.body).color),
    overflow: page.documentElement.scrollWidth - page.documentElement.clientWidth,
    pieces: drawn(".card, .die"), lines: drawn(".chart polyline"), scripts: page.scripts.length,
    fetched: frame.contentWindow.performance.getEntriesByType("resource").length, text: page.body.innerText,
  };
  page.querySelector("#story-only").click();
  return {...seen, mechanicsLeft: drawn(".mechanics"), passagesLeft: drawn(".passage")};
}
onload = () => document.body.textContent = JSON.stringify([...document.querySelectorAll("iframe")].map(measure));
"""


def chromium(tmp_path, page, *flags):
    (tmp_path / "page.html").write_text(page, encoding="utf-8")
    command = [CHROMIUM, "--headless", "--disable-gpu", "--disable-quic", "--no-first-run", "--disable-sync"]
    command += ["--disable-background-networking", "--disable-component-update"]
    command += ["--host-resolver-rules=MAP * ~NOTFOUND", f"--user-data-dir={tmp_path / 'profile'}"]
    command += ["--no-sandbox"] if hasattr(os, "geteuid") and os.geteuid() == 0 else []
    command += [*flags, (tmp_path / "page.html").as_uri()]
    return subprocess.run(command, capture_output=True, encoding="utf-8", timeout=120, check=True).stdout


def test_the_page_is_drawn_light_dark_and_narrow(played, markup, tmp_path):
    page = html.escape(run("export", "night", "--format", "html").stdout)
    styles = ("width: 1000px; color-scheme: light", "width: 320px; color-scheme: dark")
    frames = "".join(f'<iframe style="{style}" srcdoc="{page}"></iframe>' for style in styles)
    dom = chromium(tmp_path, f'<meta charset="utf-8"><script>{MEASURE}</script><body>{frames}', "--dump-dom")
    light, dark = json.loads(html.unescape(re.search("<body>(.*)</body>", dom, re.DOTALL)[1]))
    assert light["ink"] < 0.2 < 0.8 < light["paper"]
    assert dark["paper"] < 0.2 < 0.8 < dark["ink"]
    for seen in (light, dark):
        assert (seen["overflow"], seen["scripts"], seen["fetched"], seen["mechanicsLeft"]) == (0, 0, 0, 0)
        assert seen["pieces"] > 10
        assert seen["lines"]
        assert seen["passagesLeft"] >= len(played)
        assert markup in seen["text"]


@pytest.mark.parametrize("game", ["heist"])
def test_the_page_prints(played, tmp_path):
    chromium(tmp_path, run("export", "night", "--format", "html").stdout, f"--print-to-pdf={tmp_path / 'out.pdf'}")
    assert 3 <= len(re.findall(rb"/Type /Page\b", (tmp_path / "out.pdf").read_bytes())) <= 12
