"""The pages in a real browser."""

import json
import os
import re

import pytest
from axe_playwright_python.sync_playwright import Axe
from playwright.sync_api import expect

from engine.lacuna import keys
from narrator.games.catalogue import GAMES
from narrator.play.session import Session
from tests.driving import story
from tests.serving import CHROMIUM, Server, case_with_a_gm, chromium

pytestmark = pytest.mark.skipif(not (CHROMIUM or os.environ.get("CI")), reason="chromium is not on PATH")
PHONE, DESKTOP = {"width": 360, "height": 640}, {"width": 1366, "height": 768}
PROJECTOR = {"width": 1920, "height": 1080}
SHOWN = {"head", "busy", "regions", "entries", "order"}  # HTML, and where it goes.
AUDIT = """axe.run({resultTypes: ["violations"]}).then(({passes, violations}) =>
    [passes.length, violations.flatMap(({id, nodes}) => nodes.map(each => [id, each.html, each.failureSummary]))])"""
MARKUP = '<img src=x onerror="document.title=1"><b id=markup>{{ 7*7 }}'


@pytest.fixture(scope="module")
def browser():
    expect.set_options(timeout=20_000)
    with chromium() as running:
        yield running


@pytest.fixture
def visit(browser):
    """Opens a link. A page may log no error, such as a breach of its policy, and may fetch nothing from elsewhere."""
    pages, faults = [], []

    def visit(link, viewport=DESKTOP, **options):
        page = browser.new_context(viewport=viewport, **{"reduced_motion": "reduce"} | options).new_page()
        page.set_default_timeout(20_000)
        page.received = []
        page.on("pageerror", lambda error: faults.append(error))
        page.on("console", lambda said: "net::ERR" in said.text or "409" in said.text or faults.append(said.text))
        page.on("request", lambda sent: sent.url.startswith(link) or faults.append(sent.url))
        page.on("websocket", lambda socket: socket.on("framereceived", lambda frame: page.received.append(frame)))
        # A frame may arrive before the page has finished loading.
        page.received.insert(0, page.goto(link).text())
        pages.append(page)
        return page

    yield visit
    for page in pages:
        page.context.close()
    assert faults == []


def settled(page):
    page.wait_for_selector("body.live:not(.sending)")
    return int(page.get_attribute("body", "data-head"))


def check(page, *schemes):
    # Loading the checker, and handing back all that passed, would take most of the time.
    if not page.evaluate("'axe' in window"):
        page.evaluate(Axe().axe_script)
    for scheme in schemes or ("light", "dark"):
        page.emulate_media(color_scheme=scheme)
        passed, faults = page.evaluate(AUDIT)
        assert (passed > 10, faults) == (True, [])
    wide = "[document.documentElement, ...document.querySelectorAll('.side, .play, .story, #moves, dialog, .bar')]"
    assert page.evaluate(f"{wide}.filter(each => each.scrollWidth > each.clientWidth + 1).map(e => e.className)") == []


def next_tap(page):
    """The suggested move, or else the first that is not already chosen."""
    for query in ("#question .main", "#moves .main", "#moves [aria-label^=Where] button", "#moves button"):
        if (found := page.locator(f"{query}:visible:not([data-asks], [aria-pressed=true])")).count():
            return found.first
    return None


def play_to_the_end(page, press):
    """Checks each kind of screen on the way."""
    checked = set()
    for _ in range(150):
        settled(page)
        assert page.inner_text("#alert") == ""
        shape = frozenset(re.findall(r'data-(?:line|draft)="/(\w+)[^>]*(?:main|true)', page.inner_html("#moves")))
        if (shape := (shape, page.locator("#moves .hand").count())) not in checked:
            checked.add(shape)
            check(page, ("light", "dark")[len(checked) % 2])
        if page.locator(".ending").count():
            return
        press(next_tap(page))
    raise AssertionError("The game did not end")


def passages(page):
    return page.locator(".passage").all_text_contents()


def saved_passages(path):
    with Session.open(path, GAMES, to_play=False) as session:
        return [row for passage in story(session) for row in passage.splitlines()]


def test_a_heist_by_tapping_on_a_phone(visit, saves):
    with Server("--seed", 3) as server:
        page = visit(server.host, PHONE)
        page.click("summary")
        page.get_by_label("A scenario", exact=True).check()
        check(page)
        for text in ("titel = 'A slip'", "title = 'Thé Job'"):
            file = {"name": "mine.toml", "mimeType": "text/plain", "buffer": text.encode()}
            page.get_by_label("The scenario's file").set_input_files(file)
            page.get_by_role("button", name="Begin").click()
            if "slip" in text:
                expect(page.locator("#alert")).to_contain_text("mine.toml")
        settled(page)
        assert page.text_content("h1") == "Thé Job"
        assert page.evaluate("document.getAnimations().length") == 0
        page.get_by_role("button", name="Do legwork").dblclick(delay=80)
        assert settled(page) == 2

        while not page.locator(".odds").count():
            next_tap(page).click()
            settled(page)
        odds = page.inner_text(".odds")
        page.locator(".row [aria-pressed=false]").first.click()
        expect(page.locator(".odds")).not_to_have_text(odds, use_inner_text=True)
        expect(page.locator(".odds")).to_be_in_viewport(ratio=1)
        page.reload()
        settled(page)
        expect(page.locator("#story > div").last).to_be_in_viewport()
        for tab in ("Table", "People", "Notebook"):
            page.get_by_role("button", name=tab, exact=True).click()
            check(page, "light")
        page.get_by_role("button", name="Add a note").click()
        page.keyboard.type(MARKUP + "\n")
        expect(page.locator("#story")).to_contain_text(MARKUP)
        assert page.locator("#markup, #story img").count() == 0

        play_to_the_end(page, lambda tap: tap.click())
        shown = passages(page)
        assert shown == saved_passages(saves / "heist-1.sqlite")[-len(shown) :]
        with page.expect_download() as download:
            page.get_by_role("link", name="Export").click()
        assert download.value.suggested_filename == "heist-1.html"
        page.get_by_role("button", name="Undo").click()
        expect(page.locator(".ending")).to_have_count(0)
        page.get_by_role("button", name="Menu").click()
        check(page)
        page.get_by_role("button", name="Invite others").click()
        expect(page.locator(".qr")).to_have_count(2)
        check(page, "light")


def test_a_mission_by_keyboard_with_an_agent_of_ones_own(visit):
    with Server("--seed", 3) as server:
        page = visit(server.host, reduced_motion="no-preference")

        def press(target, key="Enter"):
            for _ in range(80):
                if target.evaluate("each => each === document.activeElement"):
                    return page.keyboard.press(key)
                page.keyboard.press("Tab")
            raise AssertionError(f"Tab never reaches {target}")

        press(page.locator("[value=heist]"), "ArrowRight")
        press(page.locator("[value=ready]"), "ArrowRight")
        press(page.locator(".begin"))
        for question, answer in (("Name", "Agent <i>Moth"), ("Age", "200"), ("will not do", "31")):
            expect(page.locator("#creation")).to_contain_text(question)
            page.keyboard.type(answer + "\n")
        for question in ("Resting", "Force,", "Instinct,", "Which talent", "mentor", "one asset"):
            expect(page.locator("#creation")).to_contain_text(question)
            if question in ("Resting", "mentor"):
                check(page, "dark")
            page.keyboard.press("Enter")
        settled(page)
        expect(page.locator("#board .heart")).to_contain_text("Agent <i>Moth")
        assert page.evaluate("document.getAnimations().length")
        page.emulate_media(reduced_motion="reduce")

        press(page.locator("#words"), "Control+A")
        page.keyboard.type("What is Static?\n")
        expect(page.locator("#announcer")).to_contain_text("Static is")
        press(page.locator(".file button").first)
        press(page.get_by_role("button", name=re.compile("^Visit")))
        expect(page.locator(".file").first).to_have_attribute("data-stamp", "here")
        assert page.locator(".file").first.locator(".entry").count() == 2
        play_to_the_end(page, press)
        assert passages(page)[-1] in page.text_content("#announcer")


def test_three_seats_through_a_reload_and_a_restart(visit, saved, saves):
    secret_cards = {"KD": "king of diamonds", "QC": "queen of clubs"}
    saved("heist", *["/legwork"] * 4, "/go", gm="human", difficulty="hard", deck="2S 3S 4S 5S KD 6S QC 7S 8S 9S 10S")
    with Server("night") as server:
        gm, player, screen = pages = [
            visit(*each) for each in zip(server.links(3), (DESKTOP, PHONE, DESKTOP), strict=True)
        ]
        settled(player)
        next_tap(player).click()
        expect(gm.get_by_role("button", name="Pass")).to_be_visible()
        expect(screen.locator("#moves .hand")).to_be_visible()
        for page in (gm, screen):
            check(page, "dark")
        player.fill("#words", "half a thought")
        player.reload()
        head, port = settled(player), server.port
        assert player.input_value("#words") == "half a thought"
        for code, name in secret_cards.items():
            hidden = re.compile(f"{name}|{code[0]}[♦♣]|surprise {code}", re.IGNORECASE)
            assert [bool(hidden.search("".join(page.received))) for page in pages] == [True, False, False]

    expect(player.locator("#link")).to_contain_text("dropped")
    # Tapped while the server is down, this waits, and is played once.
    gm.get_by_role("button", name="king of diamonds").click()
    with Server(port=port):
        for page in pages:
            expect(page.locator("body")).to_have_attribute("data-head", str(head + 1))
            expect(page.locator("#story")).to_contain_text("Surprise:")
            assert settled(page) == head + 1
        expect(gm.locator("#story")).to_contain_text("You could say")
        gm.get_by_label("Your words").fill("A swan has got in.")
        gm.keyboard.press("Enter")
        for page in pages:
            expect(page.locator(".passage").last).to_have_text("A swan has got in.")
            expect(page.locator("#story")).not_to_contain_text("You could say")
            assert passages(page) == saved_passages(saves / "night.sqlite")
        assert "queen of clubs" not in "".join(player.received + screen.received).lower()

        # A phone that wakes makes a new connection, here before its move has been answered.
        next_tap(player).evaluate("tap => { tap.click(); document.dispatchEvent(new Event('visibilitychange')); }")
        assert (settled(player), player.inner_text("#alert")) == (head + 2, "")
        for _ in range(100):
            if player.locator(".ending").count():
                break
            mover = player if next_tap(player) else gm
            next_tap(mover).click()
            now = str(settled(mover))
            for page in pages:
                expect(page.locator("body")).to_have_attribute("data-head", now)
        assert {page.inner_text(".ending") for page in pages} in ({"WON"}, {"LOST"})
        assert passages(gm) == passages(player) == passages(screen)


def test_a_case_is_worked_on_a_phone_and_its_truth_stays_with_the_gm(visit, saves):
    with case_with_a_gm(path=saves / "night.sqlite") as session:
        truth, words = session.state.solo.truth, session.scene.words
        hostile, lair = words[keys.Suspect(truth.hostile).name], words[keys.Place(truth.lair).name]
    with Server("night") as server:
        gm_link, link, _, screen_link = server.links(4)
        gm, player, screen = pages = [visit(gm_link), visit(link, PHONE), visit(screen_link, PROJECTOR)]

        def tap(name, within="#moves"):
            settled(player)
            player.locator(within).get_by_role("button", name=re.compile(name, re.IGNORECASE)).first.click()
            settled(player)
            assert player.inner_text("#alert") == ""

        expect(gm.locator("#board")).to_contain_text(f"It is {hostile}, hiding in {lair}.")
        gm.click("text=All there is to find")
        check(gm, "light")
        for number in (0, 1):
            tap("^Case$", ".tabs")
            check(player, ("light", "dark")[number])
            player.locator(".file button").nth(number).click()
            expect(player.get_by_role("button", name=re.compile("^Visit"))).to_be_in_viewport()
            tap("^Visit")
            expect(screen.locator(".file").nth(number)).to_have_attribute("data-stamp", "here")
        check(screen, "dark")

        player.click("summary:has-text('Name the Hostile')")
        tap("Think it through")
        tap(hostile, "[aria-label='Who is it?']")
        tap(lair.removeprefix("the "), "[aria-label='Where does it hide?']")
        check(player, "light")
        assert [("The lie" in "".join(page.received)) for page in pages] == [True, False, False]
        assert [bool(re.search(r"data-stamp=\S*hostile", "".join(page.received))) for page in pages] == [1, 0, 0]
        for page in pages:
            messages = [json.loads(each) for each in page.received[1:]]
            assert {key for each in messages for key in each} == {"page", "game", "answers"}
            assert {key for each in messages for key in each.get("page", ())} == SHOWN
        tap("^Accuse")
        tap("Go ahead", "#question")
        for page in pages:
            expect(page.locator("#story")).to_contain_text(f"CORNERED: {hostile}, in {lair}.")


def test_a_saved_game_is_continued_and_its_story_stopped_retold_and_erased(visit, saved, model, monkeypatch):
    monkeypatch.setenv("NARRATOR_STYLE", "free")
    saved()
    with Server() as server:
        page = visit(server.host)
        check(page, "dark")
        page.get_by_role("button", name="Continue").click()
        settled(page)
        # A model's first reply is held back whole, until it is known whether the model thinks aloud.
        model.say("You take a seat by the window.")
        page.get_by_role("button", name="Retell").click()
        expect(page.locator("#story")).to_contain_text("a seat by the window")
        settled(page)
        model.say("You listen as rain ticks on the skylight. ", "You wait. ", "A lamp", *[" hums"] * 900, delay=0.1)
        page.get_by_role("button", name="Do legwork").click()
        expect(page.locator("#story")).to_contain_text("rain ticks")
        assert "rain ticks" not in page.text_content("#announcer")
        check(page, "light")
        page.get_by_role("button", name="Stop").click()
        settled(page)
        told = passages(page)[-1]
        assert "rain ticks" not in told
        page.get_by_role("button", name="X-card").click()
        expect(page.locator("#story")).to_contain_text("The X-card was played")
        assert told not in passages(page)

        link = server.next_link()
        page.get_by_role("button", name="Menu").click()
        page.get_by_role("button", name="Leave the table").click()
        expect(page.get_by_role("button", name="Continue")).to_be_visible()
        expect((guest := visit(link, PHONE)).locator("main")).to_contain_text("not open just now")
        check(guest)
