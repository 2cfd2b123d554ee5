"""What the story says of a job that was replaced, of costs and of aspects."""

import re

import pytest

from engine.chance import Chance
from engine.heist.state import SUIT_OF
from narrator.base.settings import Endpoint
from narrator.export.formats import PROSE, written
from narrator.games.heist.creation import opening
from narrator.games.heist.tables import tables
from narrator.kit.creation import Setup
from narrator.kit.draw import in_words
from narrator.story.model import ModelTeller
from tests.driving import new_session, replies, run, send, story
from tests.heist_table import PLAN, SHEET, magpie
from tests.models import Wordy


def old_words(session):
    return [session.head.words[key] for key in ("title", "target", "client")]


@pytest.mark.parametrize("form", PROSE)
@pytest.mark.parametrize("before", [[], ["/goal: steal a teapot"], ["/legwork"]], ids=str)
def test_a_replaced_job_is_no_part_of_the_story(form, before):
    session = new_session("heist")
    old = old_words(session)
    for line in [*before, "/goal: free the racehorse", "/legwork"]:
        send(session, line)
    text = " ".join(written(session, form, mechanics=False).replace("&#39;", "'").split())
    assert [words for words in [*old, "teapot"] if words in text] == []
    assert "Free the racehorse." in text
    assert story(session)[-1][:30] in text
    assert old[2] in written(session, "md")


def test_undoing_the_goal_brings_the_job_back():
    session = new_session("heist")
    before = written(session, "md", mechanics=False), send(session, "/facts")
    send(session, "/goal: free the racehorse")
    assert old_words(new_session("heist"))[2] not in str(send(session, "/facts").screen)
    send(session, "/undo")
    assert (written(session, "md", mechanics=False), send(session, "/facts")) == before


@pytest.mark.parametrize("invent", ["on", "off"])
def test_a_replaced_job_is_not_sent_to_a_model(model, invent):
    model.default = Wordy()
    session = new_session("heist", teller=ModelTeller(Endpoint(model.url, "stub", style="free")))
    old, target = old_words(session)[1:], session.head.words["target"]
    send(session, f"/invent {invent}")
    assert old[1] in str(model.requests)
    model.requests.clear()
    for line in ("/goal: free the racehorse", "/legwork", f"/talk the porter: seen a {target.split()[-1]}?"):
        send(session, line)
    sent = " ".join(message["content"] for request in model.requests for message in request["messages"])
    assert session.head.words["place"] in sent
    assert [words for words in old if words in sent] == []


def ending(*lines):
    """The price of a job's one cost, and how the job ends after these lines."""
    session = new_session("heist", deck="QD 9S 2C 2H", rules="written")
    for line in ("/legwork", "/go", "/task 2 with 1", "/play 2C"):
        send(session, line)
    price = session.head.words["cost.1.price"]
    for line in [*lines, "/keep", "/abort"]:
        send(session, line.format(price=price))
    return price, story(session)[-1]


@pytest.mark.parametrize("lines", [[], ["/tell: I get by, and there is the matter of {price} too."]], ids=str)
def test_a_cost_that_was_told_is_counted_at_the_end(lines):
    price, told = ending(*lines)
    assert f"The job has had its price: {price}." in told


def test_a_cost_that_was_never_told_is_not():
    price, told = ending("/tell: I stroll by.")
    assert (price in told, "price" in told) == (False, False)


def test_every_price_reads_as_one_item_that_nobody_would_want():
    every = tables()
    jobs = (*every.jobs.values(), every.anywhere)
    hurdles = [*every.unwritten, *(hurdle for job in jobs for hurdle in (*job.obstacles, *job.goals))]
    prices = [cost.price for hurdle in hurdles for cost in hurdle.costs]
    prices += [surprise.cost.price for job in jobs for surprise in job.surprises]
    wrong = re.compile(r"[,;.]( |$)| and |gratitude|admiration|friendship|esteem|thanks|devotion")
    assert [price for price in prices if wrong.search(price)] == []


def test_an_aspect_with_commas_reads_as_one_wherever_aspects_are_listed(tmp_path):
    aspect = "quick, quiet, gone"
    (sheet := tmp_path / "sheet.toml").write_text(SHEET.read_text().replace("safecracker", aspect))
    args = [sheet if arg == SHEET else arg for arg in magpie("", "--name", "one")]
    lines = [*PLAN, "/sheet", "/task 2 with 1,3"]
    shown = [run(*args, lines=lines).stdout, *(run("export", "one", "--format", form).stdout for form in PROSE)]
    for text in map(" ".join, map(str.split, shown)):
        assert len(re.findall(f'[“"]{aspect}[”"]', text)) == text.count(aspect) > 1
    assert "Fixer: “quick; quiet; gone”" in run("export", "one", "--format", "lonelog").stdout
    assert replies("resume")[0]["state"]["crew"][0]["aspects"][2]["text"] == aspect


def test_creation_has_the_right_words_for_every_approach():
    class Asker:
        def show(self, screen):
            shown.extend(in_words(screen))

        def question(self, text, default=""):
            return "own" if "your own" in text else default

    shown = []
    for seed in range(20):
        opening(Setup(), Chance(seed), Asker())
    gains = {row.partition(" gains ")[2] for row in shown if " gains " in row}
    assert gains == {f"another {approach.title()} aspect." for approach in SUIT_OF}
