import re
import shlex
from pathlib import Path

import pytest

from docs.reference import reference
from narrator.front.cli import cli
from narrator.games.catalogue import GAMES, TITLES
from narrator.play.verbs.registry import SHARED_VERBS

ROOT = Path(__file__).parent.parent
PAGES = [ROOT / "README.md", *sorted(ROOT.glob("docs/*.md"))]
each_page = pytest.mark.parametrize("page", PAGES, ids=lambda page: page.name)


def test_the_reference_has_not_drifted():
    assert (ROOT / "docs/reference.md").read_text(encoding="utf-8") == reference()


def test_the_readme_lists_every_page():
    readme = PAGES[0].read_text(encoding="utf-8")
    assert [page.name for page in PAGES[1:] if f"docs/{page.name}" not in readme] == []


@each_page
def test_links_lead_somewhere(page):
    targets = re.findall(r"\]\((?!https?:)([^)#]+)", page.read_text(encoding="utf-8"))
    assert [target for target in targets if not (page.parent / target).exists()] == []


@each_page
def test_commands_and_their_flags_exist(page):
    text = page.read_text(encoding="utf-8")
    verbs = {verb.name for verb in (*SHARED_VERBS, *(verb for name in TITLES for verb in GAMES[name]().verbs))}
    assert set(re.findall(r"`/([a-z]+)[ :`]", text)) - verbs == set()
    for line in re.findall(r"(?:^(?:\$ )?(?:uv run )?|`)narrator ([a-z][^`\n#>|]*)", text, re.MULTILINE):
        name, *words = shlex.split(line)
        flags = {flag for parameter in cli.commands[name].params for flag in parameter.opts}
        assert {word for word in words if word.startswith("--")} <= flags | {"--help"}, line
