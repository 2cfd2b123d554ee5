"""The REPL in a real pseudo-terminal."""

import re

from tests.driving import replies, run
from tests.heist_table import SHEET
from tests.stub import HANG, delta
from tests.terminal import Terminal
from tests.thinkers import known_to_stream

# At a terminal legwork takes no time, so the GM's one card is the difficulty's.
GAME = ("play", "heist", "--sheet", SHEET, "--seed", 1, "--name", "one", "--deck", "QD 9S 4C JH 6S 8H KS 3C 7H")
PLAN = ["", "", "", "", ""]


def test_a_newcomer_gets_through_a_whole_heist_on_enter_alone():
    with Terminal() as terminal:
        terminal.type("", "", "", "").sees("An idea of your own").type("").sees("Case the place first")
        for _ in range(150):
            if terminal.prompt.startswith("score>"):
                break
            terminal.type("")
        assert re.search("THE HEIST IS (WON|LOST)", terminal.text)
        assert terminal.type("/quit").exit_status() == 0
    with Terminal() as terminal:
        terminal.sees("Your last game: heist-1").type("").sees("The job was")


def test_a_sentence_shows_its_odds_then_a_bare_card_plays_and_the_player_tells_a_clean_success():
    with Terminal(*GAME) as terminal:
        terminal.type(*PLAN).sees("suspicion 0/20 · GM's hand 1 · deck 48")
        terminal.type("In soft shoes and a borrowed uniform I read the people around me")
        terminal.sees("I am guessing at the obstacle.")
        terminal.sees("1 0% 0% 100% +0 cannot succeed 2 9%")
        assert "with 1,2,4 draw 3]" in terminal.prompt
        terminal.type("/task 2 with 1,2,4 draw 3").sees("│ 9♠ │ │ K♠ │ │ 3♣ │ │ 7♥ │")
        terminal.type("ks", "seven of hearts").sees("CLEAN SUCCESS")
        assert terminal.prompt == "tell>"
        terminal.type("I count him down three floors", "/k").sees("9♠ kept")
        assert terminal.text.count("The GM spends cards as surprises") == 1
    exported = run("export", "one").stdout
    assert "I count him down three floors." in exported
    assert "In soft shoes and a borrowed uniform" in exported


def test_a_hopeless_draw_asks_first_and_is_never_the_default_for_a_sentence():
    with Terminal(*GAME) as terminal:
        terminal.type(*PLAN, "/task 2 with 1 draw 1").sees("A draw of 1 cannot succeed").type("no")
        terminal.type("I cross the gallery in soft shoes").sees("you need 1 more aspect. How would")
        assert terminal.ready().prompt == "run>"
        terminal.type("I wear the uniform too, and read people").sees("cannot succeed")
        assert terminal.ready().prompt.endswith("with 1,2,4 draw 3]")
        assert "takes on" not in terminal.text
        terminal.type("2").sees("Drawn: K♠, 3♣.")


def test_completion_offers_what_is_legal_and_history_comes_back():
    with Terminal(*GAME) as terminal:
        terminal.type(*PLAN, "/task 2 with 1,2,4 draw 3").ready().child.send("/conc\t")
        terminal.until(lambda: terminal.prompt == "card> /concede").child.send("\x15/play ")
        terminal.sees("KS clean 3C cost")
        assert "7H" not in terminal.text
        terminal.child.send("\x15\x1b[A")
        terminal.until(lambda: terminal.prompt == "card> /task 2 with 1,2,4 draw 3")


def test_guided_creation():
    with Terminal("play", "heist", "--seed", 3, "--name", "own") as terminal:
        terminal.type("own", "7").sees("a number from 1 to 6")
        terminal.type("", "Zoë", "cat suit", "", "chess", "").sees("Time to prepare: you draw")
        terminal.type("lucky coin", "spiders", "").sees("Case the place")
    [opening, lines] = replies("resume", "own", lines=["/lines"])
    [operative] = opening["state"]["crew"]
    assert (operative["alias"], len(operative["aspects"])) == ("Zoë", 5)
    assert {"cat suit", "chess", "lucky coin"} < {aspect["text"] for aspect in operative["aspects"]}
    assert "spiders" in lines["text"]


def test_ctrl_c_stops_the_narration_and_not_the_game(model):
    known_to_stream(model)
    model.raw(delta("The rain keeps its own counsel. The"), HANG)
    with Terminal(*GAME) as terminal:
        terminal.sees("The rain keeps its own counsel.").child.sendintr()
        terminal.sees("Stopped.")
        model.say("A different morning altogether.")
        terminal.type("/retry").sees("A different morning altogether.").ready().child.sendintr()
        terminal.sees("Ctrl-C again").ready().child.sendintr()
        assert terminal.exit_status() == 0


def test_markup_and_escapes_from_a_model_or_a_player_are_only_text(model):
    model.say("A <b>bold</b> [red]move[/red] \x1b]0;owned\x07\x1b[2J\x1b[35mindeed{{7*7}}.")
    with Terminal(*GAME) as terminal:
        terminal.sees("A <b>bold</b> [red]move[/red] indeed{{7*7}}.")
        terminal.type("/legwork: <ansired>{title}</ansired> %s").sees("“<ansired>{title}</ansired> %s”")
        assert (terminal.screen.title, "Magpie" in terminal.text, "\x1b[35m" in terminal.raw) == ("", True, False)


def test_a_narrow_terminal_with_no_colour():
    with Terminal(*GAME, columns=40, NO_COLOR="1") as terminal:
        terminal.type(*PLAN, "/task 2 with 1,2,3,4,5", "").sees("your hand")
        assert max(map(len, terminal.rows)) < 40
        assert not re.search(r"\x1b\[[\d;]*\b(3[0-8]|4[0-8]|9[0-7])\b[\d;]*m", terminal.raw)


def test_real_dice_are_asked_for():
    with Terminal("play", "lacuna", "--quick", "--gm", "human", "--physical") as terminal:
        terminal.type("/check access").until(lambda: terminal.prompt)
        if "type the faces" not in terminal.prompt:
            terminal.type("")
        dice = int(re.search(r"Roll (\d) dice", terminal.prompt)[1])
        terminal.type("6," * dice).sees(f"{6 * dice}")
        assert "SUCCE" in terminal.ready().text.upper()


def test_a_hung_up_terminal_leaves_the_save_whole():
    with Terminal(*GAME) as terminal:
        terminal.type("", "").ready().child.close(force=False)
    assert len(replies("resume", "one")[0]["state"]["table"]) == 3
