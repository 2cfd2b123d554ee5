"""Sentences for a team, for the showdown and for later."""

import pytest

from engine.chance import Chance, Position
from engine.game import Options
from engine.lacuna.commands import Begin
from engine.lacuna.pools import check_for
from engine.lacuna.scenario import OwnSuspect
from engine.world import Recalled
from narrator.base.person import as_a_try
from narrator.games.catalogue import GAMES
from narrator.games.lacuna import marks
from narrator.games.lacuna.doers import less_pool
from narrator.kit.creation import Setup
from narrator.kit.draw import in_words
from narrator.play.outputs import Heard
from narrator.play.seats import HOST
from narrator.play.session import Opening
from narrator.play.table import Table
from tests.driving import Answer, begun, send
from tests.lacuna_table import sheet
from tests.narrator.games.lacuna.test_case_sentences import CASE, move

PELLAM = ("/visit Nurse Ombry", "/visit Mr Pellam")
CORNERED = (*PELLAM, "/talk Mr Pellam: hello", "/confront 4 at e")


def played(*lines, dice=()):
    team = (sheet(name="Pryce"), sheet(name="Okoro"))
    session = begun(Opening("lacuna", Begin(team=team, scenario=CASE), 1, Options(), Position(dice=dice)))
    for line in lines:
        send(session, line)
    return session


def said(answer):
    return " ".join(" ".join((*in_words(answer.screen), *answer.prose)).split())


def too_hot():
    """A showdown with both hearts above the target range."""
    return played(*PELLAM[:1], "/check force", "/check force", "/check force dice 5", *CORNERED[1:], dice=(6,) * 11)


def after(session, *lines):
    table = Table(session, "terminal")
    return [Answer(table.submit(HOST, line)) for line in lines][-1]


@pytest.mark.parametrize(
    ("sentence", "talent", "who"),
    [
        ("I keep Ferrule talking", "communication", 0),
        ("I ask him about his re-election campaign to stall him", "communication", 0),
        ("I ask him about his umbrellas", "communication", 0),
        ("I stall for time", "communication", 0),
        ("I stall for time until my pulse drops", "communication", 0),
        ("Okoro keeps him talking", "communication", 1),
        ("I keep out of reach until my pulse drops", "athletics", 0),
        ("Okoro throws the net over her", "strategy", 1),
        ("Okoro keeps him talking while I tackle him", "strategy", 0),
    ],
)
def test_in_the_showdown_words_name_their_way(sentence, talent, who):
    session = too_hot()
    command = session.game.features().reader.weigh(session.scene, sentence).command
    if talent != "strategy":  # A capture at 0% is shown, and not proposed.
        command = send(session, sentence).proposal.command
    way = next(each for each in session.state.ways if each.id == command.way)
    assert (way.talent, command.agent or 0) == (talent, who)


@pytest.mark.parametrize("sentence", ["I ask him about his campaign to stall him", "I ask him about his piano"])
def test_nobody_from_an_earlier_scene_answers_in_the_showdown(sentence):
    answer = after(played(*CORNERED), sentence)
    assert said(answer)
    assert "Pellam" not in said(answer)


@pytest.mark.parametrize(
    ("lines", "expected"),
    [
        (["ok get the sedative"], "/requisition sedative"),
        (["I ask Control about Nym", "ok ask Control about Ferrule"], "/control 4"),
        (["We slip out and rest a moment"], "/rest"),
        (["Okoro keeps her talking while I search her rooms"], "/way 2"),
        (["I search his rooms while Okoro keeps him talking"], "/way 2"),
        (["I keep him talking while Okoro searches his rooms"], "/way 2 as Okoro"),
        (["I question Nym", "No, wait. I just go and look at the constable, no questions"], "/visit suspect 3"),
        (["I just go and look at Nym, no questions"], "/visit suspect 3"),
        (["Pellam blinks, so it's the policeman. Control, where does Nym hang about?"], "/control 3"),
    ],
)
def test_a_sentence_proposes_its_move(lines, expected):
    session = played(*PELLAM)
    assert session.game.spell(session.state, after(session, *lines).proposal.command) == expected


def test_a_companion_named_as_the_doer_rolls_and_the_pool_is_not_retold():
    session = played("/check force", "/check force", dice=(6,) * 10)
    session.set_companions(["Okoro"])
    command = send(session, "Okoro shoulders a way through the crowd, four dice").proposal.command
    assert (command.agent, command.dice) == (1, 4)
    assert session.beat(session.play(command, "")).lead == ("Okoro shoulders a way through the crowd.",)


@pytest.mark.parametrize("words", ["I run, four dice", "I run with 4 dice", "4 dice: I run", "I run (five dice)"])
def test_the_pool_is_no_part_of_the_deed(words):
    assert less_pool(words) == "I run"


@pytest.mark.parametrize(
    ("words", "told"),
    [
        ("I find the flaw", "You try to find the flaw."),
        ("find the flaw", "You try to find the flaw."),
        ("Okoro catches the thief", "Okoro tries to catch the thief."),
        ("Okoro ties him up", "Okoro tries to tie him up."),
        ("I search the desk", "You search the desk."),
        ("I search the desk and find the letter", ""),
    ],
)
def test_a_failure_is_not_told_as_done(words, told):
    assert as_a_try(words) == told


def test_a_failed_check_is_led_by_a_try():
    assert send(played(dice=(1, 1, 1)), "/check instinct: I find the flaw").prose[0].startswith("You try to find")


def recalls(session, line):
    send(session, line)
    return bool(session.head.first(Recalled))


def test_a_plan_for_the_capture_waits_for_it():
    session = played(*PELLAM, "/plan: if Pellam runs, a van waits at the stage door", dice=(6,) * 9)
    lines = ("/question 2", "/confront 4 at e", "/way 1")
    assert [recalls(session, line) for line in lines] == [False, False, True]


def test_a_thread_for_later_is_a_plan_and_comes_back_at_its_place():
    session = played(*PELLAM, dice=(6,) * 9)
    after(session, "I tie a thread across the door of the boot room so that later I can tell if anyone has gone in")
    assert [recalls(session, line) for line in ("/question 2", "/visit place e")] == [False, True]


def test_a_bare_why_about_a_mark_is_for_the_suspect_who_is_here():
    session = played(*PELLAM)
    assert marks.excuse(session.scene, 2, "one red glove") in said(after(session, "Why only one red glove?"))


@pytest.mark.parametrize(
    ("question", "reply"),
    [
        ("Who do you suspect?", "Mr Pellam: “I name nobody."),
        ("who do you think did it?", "Mr Pellam: “I name nobody."),
        ("No. Okoro, who do you think did it?", "Okoro: “The board clears nobody, so it is Nurse Ombry, Mr Pellam"),
    ],
)
def test_nobody_accuses_for_the_player(question, reply):
    assert said(after(played(*PELLAM), question)).startswith(reply)


def test_what_two_suspects_talked_about_is_not_their_account_again():
    sessions = {n: played(f"/question {n}", dice=(6, 6, 6)) for n in range(1, 5)}
    session = next(each for each in sessions.values() if each.state.solo.clues[0].among)
    other = CASE.suspects[session.state.solo.clues[0].among[0] - 1].name
    assert "Small things" in said(after(session, f"What were you and {other} talking about?"))


def test_a_goodbye_after_the_capture_does_not_eject():
    session = played("/check force", *CORNERED, "/way 1 dice 8", dice=(6,) * 11)
    assert session.state.phase == "leaving"
    assert [move(session, each) for each in ("I look for my brother to say goodbye", "get me out")] == [None, "/eject"]


class Answers:
    def __init__(self, **answers):
        self.answers, self.shown = {start: list(given) for start, given in answers.items()}, []

    def show(self, screen):
        self.shown += in_words(screen)

    def question(self, text, default=""):
        given = next((each for word, each in self.answers.items() if word in text), [])
        return given.pop(0) if given else default


@pytest.mark.parametrize("game", ["heist", "lacuna"])
@pytest.mark.parametrize(
    ("typed", "refused"),
    [("just me", False), ("Just one.", False), ("two of us", False), ("me and one more", True), ("-1", True)],
)
def test_creation_counts_in_words(game, typed, refused):
    asker = Answers(many=[typed])
    made = GAMES[game]().opening(Setup(), Chance(1), asker)
    assert len(made.team if game == "lacuna" else made.crew) == 1 + ("two" in typed)
    assert any("will not do" in row for row in asker.shown) == refused


def test_a_talent_may_be_described():
    asker = Answers(own=["own"], talent=["I bake bread", "I'm good at searching things"])
    assert GAMES["lacuna"]().opening(Setup(), Chance(1), asker).team[0].talents == ("investigation",)
    assert [row.endswith("..") for row in asker.shown if "will not do" in row] == [False]


@pytest.mark.parametrize(("name", "suspect"), [("Mr Pellam", 2), ("Nurse Ombry", 1)])
def test_where_somebody_spends_their_time_is_asked_of_the_suspect_who_is_here(name, suspect):
    session = played(*PELLAM)
    check = check_for(session.state, after(session, f"Where does {name} like to spend the time?").proposal.command)
    assert (check.purpose, check.topic, check.aim.suspect) == ("question", "haunts", suspect)


def test_an_account_said_again_starts_with_a_capital():
    case = CASE.but(suspects=(OwnSuspect("the messenger", "a runner"), *CASE.suspects[1:]))
    session = begun(Opening("lacuna", Begin(team=(sheet(),), scenario=case), 1, Options(), Position(dice=(6, 6, 6))))
    assert said(after(session, "/question 1", "Where were you?")).startswith("Just as before. The messenger says")


@pytest.mark.parametrize(
    ("sentence", "heard"),
    [
        ("Control, Pryce here, I'm in. Reading me?", "speech"),
        ("Control, Pryce. You ever climbed two hundred steps at forty-six?", "speech"),
        ("Still with me, Control? It's very quiet in here.", "speech"),
        ("Mr Pellam, what ship were you on?", "speech"),
        ("Mr Pellam, where do you buy your hats?", "speech"),
        ("I'm going to get a look at all four before I accuse anyone", "plan"),
        ("Ferrule is out at midnight by trade, so he's who we see after this", "plan"),
        ("Get his story, find his haunts, then nab him. Thats the order.", "plan"),
        ("let me just write this down on paper", "aside"),
    ],
)
def test_talk_that_asks_for_no_evidence_is_offered_no_roll(sentence, heard):
    answer = send(played(*PELLAM), sentence)
    assert answer.of(Heard) == [Heard(heard)]
    assert not (answer.proposal and answer.proposal.command)


@pytest.mark.parametrize(
    "sentence",
    ["Control, what have you got on Ferrule?", "Control, any leads?", "Mr Pellam, where did you go afterwards?"],
)
def test_talk_that_asks_for_evidence_is_a_check(sentence):
    assert send(played(*PELLAM), sentence).proposal.command


@pytest.mark.parametrize(
    ("sentence", "topic"),
    [
        ("the teeth stuff is making me a bit queasy, tone it down pls", "teeth"),
        ("I don't like this, the fog is making me uneasy", "fog"),
        ("spiders really creep me out", "spiders"),
        ("please don't let anything bad happen to the parrot", "harm to the parrot"),
    ],
)
def test_discomfort_bars_its_subject(sentence, topic):
    assert send(played(), sentence).proposal.line == f"/lines: {topic}"


@pytest.mark.parametrize(
    ("sentence", "expected"),
    [
        ("does he match what I found at the pier", "for you to work out"),
        ("Did I see who was behind that curtain?", "for you to work out"),
        ("Can Control still hear me?", "Yes. Control"),
    ],
)
def test_the_oracle_settles_neither_the_case_nor_the_radio(sentence, expected):
    answer = send(played(*PELLAM), sentence)
    assert expected in said(answer)
    assert answer.proposal is None


def test_the_reason_for_a_correction_changes_nothing():
    session = played(*PELLAM)
    first = after(session, "I search Mr Pellam's rooms").proposal.command
    smaller = "with fewer dice though, I need to save my heart for the arrest"
    second = session.game.features().reader.amend(session.scene, first, smaller).command
    assert second.way == first.way
    assert second.dice == check_for(session.state, first).dice - 1
