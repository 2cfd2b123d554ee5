"""The options of an offer rest on different readings, and give nobody a part that the request rules out."""

import re

import pytest

from engine.chance import Chance
from narrator.games.heist.improv import KINDS as HEIST
from narrator.games.lacuna.improv import KINDS as LACUNA
from narrator.story.improv.mentions import mentions_in, players_in
from narrator.story.improv.offer import make_offer, read_ask
from narrator.story.improv.sources import LOOSE

KINDS = {f"{game} {kind.name}": kind for game, kinds in (("heist", HEIST), ("lacuna", LACUNA)) for kind in kinds}


def options(kind, words, seed=1):
    return make_offer(KINDS[kind], read_ask(KINDS[kind], words), None, Chance(seed), {}).options


@pytest.mark.parametrize("kind", [kind for kind in KINDS if not kind.endswith("npc")])
@pytest.mark.parametrize("seed", [1, 2, 3])
def test_every_kind_gives_three_options_and_one_that_only_mentions(kind, seed):
    offered = options(kind, "Dex takes the ledger from Mrs Ash in the sauna", seed)
    assert len(offered) == 3
    assert len({each.reading for each in offered}) > 1
    assert [each for each in offered if each.reading == LOOSE and re.search("Mrs Ash|sauna", each.text)]


@pytest.mark.parametrize(
    ("words", "players"),
    [
        ("Zeke and the Professor, scuba gear, intake pipe", {"Zeke", "the Professor"}),
        ("something quick for Milo and Jun", {"Milo", "Jun"}),
        ("Dmitri, dressed as a priest, heads for the vestry", {"Dmitri"}),
        ("The bells rang when Fowler stole the hat", {"Fowler"}),
        ("Sprinklers came on and Captain Mbeki saw the van", set()),
    ],
)
def test_whoever_acts_is_a_player(words, players):
    assert players_in(words) == players


@pytest.mark.parametrize(
    ("words", "named"),
    [
        ("Glover convinces the guard that they're health inspectors", ["the guard"]),
        ("Quill watched the Spidermen take the piano", ["the Spidermen", "the piano"]),
        ("they ask the postman where the parcels go", ["the postman", "the parcels"]),
        ("Ash is abseiling down the side of the tower lol", ["the tower"]),
    ],
)
def test_no_cover_story_or_stray_word_is_mentioned(words, named):
    assert [each.text for each in mentions_in(words)] == named


@pytest.mark.parametrize(
    ("kind", "words", "wanted", "wrong"),
    [
        ("heist obstacle", "they tunnel toward Meyer & Sons", "Meyer & Sons", "elbow|wide awake|moment with"),
        ("heist obstacle", "Zeke and Bo, scuba gear, under Holt Prison", "current|water", "(find|near|see) Zeke"),
        ("heist obstacle", "make the ski lift harder for Anouk and Pete", "ski lift", "harder|through the ski"),
        ("heist consequence", "Alarm went off and Captain Mbeki saw Finn's tattoo", "Mbeki", "going off"),
        ("heist cost", "The Kid squeezes through the cat flap", "cat flap", "(with|from) the Kid|the Kid, you"),
        ("heist fail", "Duchess tries to calm the falcon", "falcon", "(misjudged|with) Duchess"),
        ("heist npc", "The landlady answers the door", "the landlady", "about the landlady"),
        ("lacuna static", "They keep calling the tailor by his name", "tailor", "keeping"),
        ("lacuna trauma", "Nadia failed her roll after hearing the payphone", "payphone", "roll"),
        ("lacuna consequence", "they burned the catalogue earlier", "catalogue", "earlier"),
        ("heist job", "something quick for Milo and Jun, they're on a cruise ship", "cruise ship", "Milo"),
        ("heist job", "Mama Odile has her eye on the Belmont auction", "Belmont auction", "on the Belmont"),
        ("heist npc", "I need the head of security at Voss Pharma, hates her boss", "head of security", "her boss"),
        ("lacuna fail", "Glover convinces the guard that they're inspectors", "the guard", "[Tt]he inspectors"),
        ("lacuna job", "new mission, the subject is a ballerina called Vera Lisk", "Vera Lisk", "new mission|subject"),
        ("lacuna zone", "Dyer opens a hatch in the drained pool", "(?i)(beyond|past|side of) the hatch", "Dyer"),
        ("lacuna control", "Agent Porter asks why the file has her own signature", "file|signature", "her own"),
    ],
)
@pytest.mark.parametrize("seed", [1, 2, 3])
def test_nothing_is_given_the_wrong_part(kind, words, wanted, wrong, seed):
    said = " ".join(each.text for each in options(kind, words, seed))
    assert re.search(wanted, said)
    assert not re.search(wrong, said)


@pytest.mark.parametrize(("words", "label"), [("Alarm went off early", ""), ("alarm the east wing", "alarm")])
def test_the_subject_of_a_sentence_does_not_narrow_the_kind(words, label):
    assert read_ask(KINDS["heist consequence"], words).label == label


def test_a_guess_at_who_is_wanted_is_not_all_that_is_offered():
    said = [each.text for each in options("heist npc", "Bea follows the florist to the Ritz")]
    assert [text for text in said if ", the florist" in text]
    assert [text for text in said if "who knows all about" in text]
