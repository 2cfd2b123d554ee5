"""Reading a premise with no model, and telling the job straight."""

import re

import pytest

from engine.chance import Chance
from narrator.games.heist.creation import ready_made
from narrator.games.heist.scenarios import from_premise
from narrator.games.heist.tables import stock_crew, straight
from narrator.kit.creation import Setup
from narrator.play.world.naming import names_in, pronoun_of, role_at
from tests.driving import replies, run


@pytest.mark.parametrize(
    ("premise", "place", "target", "opposition"),
    [
        ("steal the tapes from a studio owned by Phil Garrity", "the studio", "the tapes", "Phil Garrity"),
        ("smuggle Dr. Lena Hart out of 1960s Prague", "Prague", "Dr. Lena Hart", ""),
        ("steal a chess set from Area 51", "Area 51", "the chess set", ""),
        ("steal an ivory carving from a barn", "the barn", "the ivory carving", ""),
        ("steal the only hard drive in a lab", "the lab", "the only hard drive", ""),
        ("A queen has a boy's hat. Get it from her court", "the queen's court", "the boy's hat", "the queen"),
        ("empty the safe of a bingo hall", "the bingo hall", "the contents of the safe", ""),
        ("rob a stagecoach carrying the mine payroll", "the stagecoach", "the mine payroll", ""),
        ("swap a forged Vermeer at Lady Ash's manor", "Lady Ash's manor", "the real Vermeer", "Lady Ash"),
        ("con a baron out of his prize bull", "", "the prize bull", "the baron"),
        ("My sister Odette is held in a compound in Utah. Get her out.", "the compound", "Odette", ""),
        ("The Baroness keeps a ruby on her yacht", "the Baroness's yacht", "the ruby", "the Baroness"),
        ("free an orca from a park, with help from a trainer named Jess", "the park", "the orca", ""),
        ("kidnap an alpaca from the county fair lol", "the county fair", "the alpaca", ""),
        ("Can you do one where they break into a vault for a rare plant?", "the vault", "the rare plant", ""),
        ("Ana and Bo are getting married and we want the ruby", "the wedding", "the ruby", ""),
        (
            "A broker holds our debts in one ledger. Burn it or bring it home.",
            "",
            "the ledger",
            "the broker",
        ),
        ("Her old boss, Dr Patel, keeps the data in his clinic", "Dr Patel's clinic", "the data", "Dr Patel"),
        ("take the bronze that Lord Ash uses as a doorstop", "", "the bronze", "Lord Ash"),
        (
            "steal a loaf from a family of bakers",
            "",
            "the loaf",
            "the head of the family of bakers",
        ),
        ("steal the tapes from her ex husband's villa", "the ex husband's villa", "the tapes", "the ex husband"),
        ("silver payroll on a steamer crossing Lake Tahoe", "the steamer", "the silver payroll", ""),
        ("The senator wears the key on a chain around his neck", "", "the key", "the senator"),
        ("steal the master tapes of Dolly Vance's unreleased album", "", "the master tapes", ""),
        ("The king is dead. Steal his ring from the abbey", "the abbey", "the ring", ""),
        ("return an amulet to the pharaoh's tomb", "the pharaoh's tomb", "the amulet", ""),
        ("a trophy is on show at an exhibition", "the exhibition", "the trophy", ""),
        ("take a drive from the villa of Victor Crane", "Victor Crane's villa", "the drive", "Victor Crane"),
        ("A shop in Grasse keeps a formula. We want the formula.", "the shop", "the formula", ""),
        ("Marseille has a warehouse. Steal the saffron", "the warehouse", "the saffron", ""),
        ("steal the syrup from a warehouse w/o anyone noticing", "the warehouse", "the syrup", ""),
        ("steal it from them", "", "", ""),
        ("A forger named Ines has one night to lift visas from the consulate safe", "the consulate", "the visas", ""),
        ("Diego and Paloma steal the cup from La Bombonera", "La Bombonera", "the cup", ""),
        ("a payroll on a steamboat, but another gang is robbing it too", "the steamboat", "the payroll", ""),
        ("loot a sunken galleon before the salvage company gets there", "the sunken galleon", "", ""),
        ("Expose Senator Whitlock by getting his diary out of a club", "the club", "the diary", ""),
        ("return a mask by swapping it for a copy at a museum's donor gala", "the museum", "the mask", ""),
        ("Countess Orlova has my mother's ring. She's wearing it.", "", "your mother's ring", "Countess Orlova"),
        ("steal a watch at his daughter's piano recital", "the daughter's piano recital", "the watch", ""),
        ("make off with a goat", "", "the goat", ""),
        ("forty wheels of parmesan, one van", "", "the forty wheels of parmesan", ""),
    ],
)
def test_the_place_the_prize_and_who_has_it_are_picked_out(premise, place, target, opposition):
    scenario, _ = from_premise(premise)
    assert (scenario.place, scenario.target, scenario.opposition) == (place, target, opposition)


@pytest.mark.parametrize(
    ("premise", "kits"),
    [
        pytest.param("steal a tape from a private jet", (), id="no boarding gate for a private jet"),
        pytest.param("rob a lawyer's office", ("office",), id="an office has no officers"),
        pytest.param("steal a death mask from a tomb", ("tomb",), id="the prize is no occasion"),
        pytest.param("steal a tiara from a ski resort", ("ski-lodge",), id="the longer name wins"),
        pytest.param("steal a sword from a galleon in 1650", ("sailing-ship",), id="the era suits"),
        pytest.param("steal a sword from a Viking ship", (), id="no purser or cannon for Vikings"),
        pytest.param("thieves in ancient alexandria want a chart from the library", (), id="no card catalogue"),
        pytest.param("steal a chip from a farm in 2190", (), id="no hayloft in the future"),
        pytest.param("steal the answers at the bar exam", (), id="only the last noun counts"),
        pytest.param("rob a blood bank", (), id="the word before changes the sense"),
        pytest.param("the Duchess of Kent's tiara, while she's wearing it", ("worn",), id="no rescue for a tiara"),
        pytest.param("take the codes off a courier", ("worn",), id="carried"),
        pytest.param("The king is dead. Take the ring on his finger", (), id="a corpse has no companion"),
        pytest.param("steal a submarine", ("vehicle",), id="too big to carry"),
        pytest.param("steal a letter from a flying boat", (), id="a flying boat is no ship"),
        pytest.param("rob a moon base", (), id="a moon base is not in orbit"),
        pytest.param("steal a dead tycoon's diary from a tower", (), id="the dead have no entourage"),
        pytest.param("steal a cello from a tycoon", ("billionaire",), id="the holder's own people"),
        pytest.param("steal a ring before the wedding", (), id="an occasion that is still to come"),
        pytest.param("steal the tiara that a diva wears at the opera", ("worn", "theatre"), id="worn"),
        pytest.param("steal a map that hangs in a bank", ("watched", "bank"), id="not in the vault"),
        pytest.param("steal a scroll from a bank in ancient Rome", (), id="no time lock in Rome"),
        pytest.param("take the black box from a sunken airliner", ("deserted",), id="no cabin service in a wreck"),
        pytest.param("steal a crate from a dock on Ceres", (), id="no tide off Earth"),
        pytest.param("rob a convoy in the Sahara", (), id="another climate"),
        pytest.param("rob an armored truck on the ice road", ("convoy",), id="a climate that the kit suits"),
        pytest.param("three kids raid the principal's office", ("children",), id="no night porter for children"),
        pytest.param("Samurai steal a bowl from a castle", (), id="another people's castle"),
        pytest.param("steal a Viking sword from a museum", ("museum",), id="an old prize in a place of today"),
        pytest.param("break Tommy out of Alcatraz", ("rescue", "prison"), id="a rescue"),
        pytest.param("rob a pawn shop", (), id="no department store"),
        pytest.param("rob a mail train", (), id="no dining car"),
        pytest.param("rob a vault in Hatton Garden", (), id="a street is no garden"),
        pytest.param("rob a bank at midnight", (), id="no tellers after hours"),
        pytest.param("rob the casino on a yacht", (), id="no street door at sea"),
        pytest.param("steal a jade elephant", (), id="no keeper for a carving"),
        pytest.param("steal a wig from a drag queen", (), id="no court"),
        pytest.param("steal a cello from a tycoon who is on holiday", (), id="no entourage at home"),
        pytest.param("steal the lighthouse's lens", ("unwieldy", "lighthouse"), id="an owner may be the place"),
        pytest.param("rob a galleon at anchor", (), id="no wake in harbour"),
        pytest.param("steal a ring from my uncle", ("house",), id="no patrols for a relative"),
        pytest.param("steal a cheese from an abbey", ("unwieldy", "cathedral"), id="no cheese in a reliquary"),
        pytest.param("steal a ruby from a gang's abandoned mill", (), id="abandoned, but not deserted"),
        pytest.param("disable the alarm and steal a cup", (), id="the theft is the job"),
    ],
)
def test_only_kits_that_fit_are_used(premise, kits):
    assert from_premise(premise)[0].like == kits


@pytest.mark.parametrize(
    ("premise", "target"),
    [
        ("The seeds are in a vault. Director Halloran plans to sell them.", "the seeds"),
        ("A tycoon had his seed phrase engraved on his dog's collar", "the seed phrase"),
        ("the painting Mrs Vane wants to burn is in an attic", "the painting"),
    ],
)
def test_the_prize_is_the_thing_taken_and_no_piece_of_a_sentence(premise, target):
    assert from_premise(premise)[0].target == target


@pytest.mark.parametrize(
    ("premise", "place"),
    [
        ("hit a megachurch, with cash under the baptism pool", "the megachurch"),
        ("steal the receipts from a hotel suite", "the hotel"),
        ("steal a ruby from the ballroom of a cruise ship", "the cruise ship"),
        ("steal the recipe from the kitchen at Chez Marcel", "Chez Marcel"),
        ("steal a file from a limousine", "the limousine"),
        ("steal a file from my bosses office", "your boss's office"),
        ("rob a post office", "the post office"),
        ("casino job but its a riverboat", "the riverboat"),
        ("steal the key from the cat's collar", ""),
        ("steal a chip from a teddy", ""),
        ("steal a cup at the victory parade", "the victory parade"),
    ],
)
def test_the_place_is_the_largest_that_is_known_for_one(premise, place):
    assert from_premise(premise)[0].place == place


@pytest.mark.parametrize(
    ("premise", "opposition"),
    [
        ("steal the key from the cat's collar", ""),
        ("steal a ruby that is guarded by a dog named Rex", ""),
        ("steal a key from the CEO's limousine", "the CEO"),
        ("rob the dragon", "the dragon"),
        ("steal a film from the censor's archive", "the censor"),
    ],
)
def test_the_opposition_is_no_animal(premise, opposition):
    assert from_premise(premise)[0].opposition == opposition


@pytest.mark.parametrize(
    ("premise", "deed"),
    [
        ("hijack a freighter", "hijack"),
        ("take over a radio station", "hijack"),
        ("con a baron into buying a fake Vermeer", "con"),
        ("escape from Alcatraz", "escape"),
        ("break out of a prison", "escape"),
        ("smuggle a cake into a prison", "passage"),
        ("get a witness to the courthouse", "passage"),
        ("eavesdrop on the cardinals", "listening"),
        ("photograph a treaty", "copying"),
        ("kidnap a striker", "kidnap"),
        ("help a princess run away", "rescue"),
        ("snatch a kidnapped heiress from bandits", "rescue"),
        ("fake a UFO landing", "errand"),
        ("three nuns forge a painting", "errand"),
        ("get revenge on a landlord", "errand"),
        ("save the orphanage", "errand"),
        ("stop the wedding", "errand"),
        ("rob a bank and escape the city", ""),
        ("kidnap a poodle", ""),
        ("A judge has a ledger and means to burn it", ""),
        ("A nurse steals insulin from a warehouse", ""),
        ("Time travellers rob a library", ""),
    ],
)
def test_only_a_plain_theft_is_told_as_one(premise, deed):
    like = from_premise(premise)[0].like
    assert next((name for name in like if straight().kits[name].sort == "deed"), "") == deed


@pytest.mark.parametrize("premise", ["fake a UFO landing", "escape from Alcatraz", "hijack a freighter", "con a baron"])
def test_a_job_that_is_no_theft_has_no_prize(home, premise):
    told = " ".join(logs(home, "--premise", premise))
    assert re.findall(r"(?i)the prize|you (?:have|take) the (?:UFO|freighter|objective|outside|deal)|\{", told) == []


@pytest.mark.parametrize(
    ("premise", "number", "kits"),
    [
        ("Four raccoons raid a restaurant", 4, ("creatures",)),
        ("A gang of sixth graders plans to steal a cup from a museum", 3, ("children",)),
        ("We are mice and we want the cheese from the pantry", 3, ("creatures",)),
        ("A nun, a jockey and a vet steal a cup", 3, ()),
        ("Two cat burglars steal a cup", 2, ()),
        ("A kid wants his bike back", 0, ()),
        ("A wrestling team robs a promoter", 3, ()),
        ("Two dogs guard the ruby. Steal it", 0, ()),
    ],
)
def test_the_thieves_are_who_the_premise_says(premise, number, kits):
    scenario, _ = from_premise(premise)
    assert (scenario.crew, scenario.like) == (number, kits)


def test_a_log_has_as_many_thieves_as_its_premise_and_none_has_a_trade_of_ours(home):
    for log in logs(home, "--premise", "Five cats steal a salmon"):
        cast = re.findall(r"(?m)^- \*\*\w+\*\* \((.*)\)", log)
        assert len(cast) == 5
        assert set(re.findall(r"[:,] ([^,;]+)", ";".join(cast))) <= {each.text for each in straight().any_body}


@pytest.mark.parametrize(
    ("premise", "client"),
    [
        ("steal a car for the mob", "the mob"),
        ("rob a laundry, a front for the mob", ""),
        ("rob an accountant for the mob", ""),
        ("rob a shop laundering money for the mob", ""),
        ("steal the blueprints for the Death Star", ""),
        ("copy the client list", ""),
    ],
)
def test_a_client_is_one_for_whom_the_job_itself_is_done(premise, client):
    assert from_premise(premise)[0].client == client


def test_names_get_their_capitals_back():
    scenario, _ = from_premise("steal my grandmas ferrari from mr finch's belgian villa")
    assert (scenario.target, scenario.place) == ("your grandma's Ferrari", "Mr Finch's Belgian villa")


@pytest.mark.parametrize("premise", ["The nuns steal gold.", "Steal it from the cardinals during the vote."])
def test_a_plural_is_not_made_an_owner(premise):
    assert from_premise(premise)[0].goal == premise


def test_a_period_log_has_no_swat_and_no_trace_near_an_abstraction(home):
    told = " ".join(logs(home, "--difficulty", "hard", "--premise", "steal a falcon from a medieval abbey"))
    assert "capture comes at" in told
    assert re.findall(r"SWAT|(?:mark|footprint|stranger|thread|smudge) near the", told) == []


def test_a_prize_in_a_named_room_is_not_moved_by_the_places_kit():
    assert from_premise("steal the cash from a hotel laundry")[0].like == ("watched", "hotel")


def test_entries_for_any_place_need_no_building():
    told = re.sub(r"(?:tags=\(.*?\)|id='.*?')", "", repr(straight().tables.anywhere))
    assert "gatekeeper" in told
    assert re.findall(r"(?i)\b(?:\w*room|door\w*|corridor|passage|wall|floor|threshold)s?\b", told) == []


def test_a_country_is_nobody_to_meet():
    scenario, _ = from_premise("steal a mask in ancient Egypt from Lord Vane and his bodyguard Irina")
    assert [person.name for person in scenario.people] == ["Irina"]


@pytest.mark.parametrize(
    "premise",
    [
        "Aunt Bea changed her will the night she died. Get it out of the safe",
        "Professor Lind was murdered. Steal the notebook from the bank",
        "Dr Roy has gone missing. Steal the key from Dr Roy's clinic",
    ],
)
def test_the_dead_and_the_missing_are_never_met(premise):
    scenario, _ = from_premise(premise)
    assert (scenario.people, scenario.opposition, scenario.client) == ((), "", "")


@pytest.mark.parametrize(
    ("premise", "era"),
    [
        ("Vikings want a ring", "past"),
        ("steal a poem in Heian Kyoto", "past"),
        ("Ming dynasty: steal the seal", "past"),
        ("Venice, 1750ish, steal a ring", "past"),
        ("steal a ring from the Carrington dynasty", None),
        ("steal 1500 bottles", None),
        ("steal a ring on Titan", "future"),
    ],
)
def test_the_era_is_read(premise, era):
    assert from_premise(premise)[0].era == era


@pytest.mark.parametrize(
    ("premise", "is_plain"),
    [
        ("Vikings steal a ring", True),
        ("two grandmothers want the jackpot", True),
        ("steal a ring, we are nuns", True),
        ("steal a ring in 2140", True),
        ("steal a ring", True),
        ("steal a billionaire's laptop", False),
    ],
)
def test_a_crew_of_another_era_or_of_the_premises_own_is_harmless(premise, is_plain):
    crew = ready_made(Setup(scenario=from_premise(premise)[0]), 4, Chance(1))
    held = [aspect.text for operative in crew for aspect in operative.aspects]
    assert (set(held) <= {*stock_crew().harmless, *(each.text for each in straight().any_body)}) == is_plain


def logs(home, *flags):
    assert run("auto", "heist", "--count", 3, "--seed", 1, "--out", home / "logs", *flags).exit_code == 0
    return [path.read_text(encoding="utf-8") for path in sorted((home / "logs").glob("0*.md"))]


@pytest.mark.parametrize(
    ("premise", "kit"), [("sabotage the ovens at a factory", "sabotage"), ("plant a gun in a hotel", "planting")]
)
def test_what_is_wrecked_or_left_is_not_carried_off(home, premise, kit):
    way_out = straight().kits[kit].way_out
    assert "{target}" not in way_out.quiet + way_out.alarmed
    told = " ".join(logs(home, "--premise", premise))
    assert way_out.quiet in told or way_out.alarmed in told
    assert straight().kits[kit].payoff.partition("{")[0] in told
    assert "{" not in told


def test_a_crew_that_returns_the_prize_makes_for_its_spot(home):
    told = " ".join(logs(home, "--premise", "put a Vermeer back in the museum"))
    assert "the spot for the Vermeer" in told
    assert re.findall(r"(?i)\b(?:want|reach|take|you and|nearer to|close to|get to) the Vermeer", told) == []


def test_any_jumble_of_words_is_a_premise():
    chance = Chance(1)
    words = "steal rob the of 's Mr. from and , ( it named Wren guard his bank plant con out by has 1890 :".split()  # noqa: SIM905
    for _ in range(200):
        scenario, _ = from_premise(" ".join(chance.sample(words, 1 + chance.below(7))))
        assert scenario.title


def test_a_straight_crew_makes_no_jokes(home):
    plain = {deed for aspect in straight().tables.crew.aspects for deed in aspect.deeds}
    comic = {deed for each in stock_crew().aspects for deeds in (each.deeds, *each.against.values()) for deed in deeds}
    told = " ".join(logs(home, "--tone", "less whimsy"))
    assert any(deed in told for deed in plain)
    assert [deed for deed in comic - plain if deed in told and not any(deed in each for each in plain)] == []


def test_improv_in_a_job_of_the_past_has_no_cameras():
    flags = ("--quick", "--seed", 1, "--premise", "steal a sword from a Viking longhouse")
    told = str(replies("play", "heist", *flags, lines=["/improv cost: baking a cake"] * 6))
    assert "baking a cake" in told
    assert "camera" not in told


@pytest.mark.parametrize("place", ["the casino", "the icebreaker"])
def test_the_first_findings_name_the_premise_with_a_kit_or_without(home, place):
    for log in logs(home, "--premise", f"steal a cello from Olga Brandt at {place}"):
        plan = log.partition("## The plan")[2].partition("## The run")[0]
        findings = re.findall(r"(?m)^> \d .*\n(?:>.*\n)*\n(.*)", plan)
        assert place in findings[0].lower()
        assert "the cello" in findings[1].lower()
        assert "Olga Brandt" in findings[2]


@pytest.mark.parametrize("deed", ["steal", "swap", "burn", "return"])
def test_a_job_with_no_client_is_the_crews_own(home, deed):
    told = " ".join(logs(home, "--premise", f"{deed} my mother's ring at a hotel"))
    assert re.findall(r"(?i)\b(?:client|fee|yourselves|hired you)\b", told) == []


@pytest.mark.parametrize(("premise", "is_hired"), [("steal my ring", False), ("steal a ring for Lady Ash", True)])
def test_only_a_real_client_is_in_the_cast(premise, is_hired):
    told = str(replies("play", "heist", "--quick", "--seed", 1, "--premise", premise, lines=["/cast"]))
    assert ("who hired you" in told) == is_hired


def test_an_unnamed_opponent_suits_any_era(home):
    told = " ".join(logs(home, "--premise", "steal a loaf from a bakery in ancient Rome"))
    assert "the opposition" in told
    assert "security" not in told


@pytest.mark.parametrize(
    ("text", "post", "people"),
    [
        ("Vera Santos watches eight tables.", "the pit boss", [("Vera Santos", "the pit boss", "she")]),
        ("Ames has his pantry by the door.", "the butler", [("Ames", "the butler", "he")]),
        ("Only guests pass Mrs Pryce.", "the desk", [("Mrs Pryce", "met at the desk", "she")]),
        ("He knows every cheat between here and Monte Carlo.", "the face-spotter", []),
        ("Two guards hold the door. {Opposition} has the key.", "the guards", []),
    ],
)
def test_people_whom_an_obstacle_names_are_whole(text, post, people):
    assert [(name, role_at(post), pronoun_of(name, text)) for name in names_in(text, post)] == people


def test_a_kits_people_are_in_the_cast_with_their_posts():
    flags = ("--quick", "--seed", 1, "--premise", "rob a casino")
    told = str(replies("play", "heist", *flags, lines=[*["/legwork"] * 12, "/cast"])[-1])
    assert re.search(r"Vera Santos\W+the pit boss", told)
    assert "Carlo" not in told
