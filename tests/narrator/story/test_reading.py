"""Finding whole, plain sentences in a reply."""

import pytest

from narrator.kit.turn import Beat
from narrator.story.checks import Checker
from narrator.story.reading import Reader
from tests.driving import replies
from tests.heist_table import magpie
from tests.stub import HANG
from tests.thinkers import known_to_stream

# The reply, then its sentences, between bars.
ENDED = [
    ('Rain falls.\nYou: "Open up."\nUser: Bribe him. Offer fifty.', "Rain falls."),
    ("Rain falls. **User:** Bribe him. Offer fifty.", "Rain falls."),
    ("Rain falls. user: Bribe him. Offer fifty.", "Rain falls."),
    ("Rain falls.\n\n### Instruction:\nGo on. Dust settles.", "Rain falls."),
    ("Assistant: Rain falls.\nAssistant: Dust settles.", "Rain falls."),
    ("Rain falls.\nMagpie: Open up. Now.", "Rain falls."),
    ("旁白：下雨了。用户：贿赂他。给五十。", "下雨了。"),
    ("He has one word for you: wait. Rain falls.", "He has one word for you: wait.|Rain falls."),
    ("### The Job\nThe **vault** hums.\n- A lamp\n* A _thin_ rope.", "The vault hums.|A lamp.|A thin rope."),
    ("**The Job**\n\n---\n1. Rain falls.\n2) Dust settles", "Rain falls.|Dust settles."),
    ("The Job\n===\n> *Rain falls. Dust settles.* A `bell` rings.", "Rain falls.|Dust settles.|A bell rings."),
    ("```text\nA [lamp](http://x.test/a) ~~burns~~ &amp; spits.\n```", "A lamp burns & spits."),
    ("| Who | Where |\n|---|---|\nRain falls.", "Rain falls."),
    ("Rain falls on the\nroof. Dust settles.", "Rain falls on the roof.|Dust settles."),
    ('{"foo":"bar"}', ""),
    ('```json\n{\n  "story": "Rain falls. Dust settles."\n}\n```', ""),
    ('[\n"Rain falls.",\n"Dust settles."\n]', ""),
    ("{'story': 'Rain falls. Dust settles.'}", ""),
    ("null", ""),
    ('Rain falls.\n<tool_call>{"name": "roll"}</tool_call>', "Rain falls."),
    ('A 6" pipe runs up. It drips. A 2" one does too.', 'A 6" pipe runs up.|It drips.|A 2" one does too.'),
    ("'Stop. It's the guards' room,' he says. Rain falls.", "'Stop. It's the guards' room,' he says.|Rain falls."),
    ("The guards' room is shut. 'Tis late. Rain falls.", "The guards' room is shut.|'Tis late.|Rain falls."),
    ("The inn is the 'Three Bells' again. Rain falls.", "The inn is the 'Three Bells' again.|Rain falls."),
    ('He says, "Go home. Now.\nRain falls.', 'He says, "Go home. Now."|Rain falls.'),
    ("« Halte ! Qui va là ? » crie-t-il. « Va. » Il part.", "« Halte ! Qui va là ? » crie-t-il.|« Va. »|Il part."),
    ("»Halt. Wer da?« Er wartet. »Gut.«", "»Halt. Wer da?«|Er wartet.|»Gut.«"),
    ("— Стой! — кричит он. Идёт дождь.", "— Стой! — кричит он.|Идёт дождь."),
    ("扉が閉まる。「止まれ！誰だ？」と彼は言う。雨だ。", "扉が閉まる。|「止まれ！誰だ？」と彼は言う。|雨だ。"),
    ("门开了。“站住。别动！”他喊。", "门开了。|“站住。别动！”|他喊。"),
    ("J. R. Hale says no. Insp. Lo has No. 5. Rain falls.", "J. R. Hale says no.|Insp. Lo has No. 5.|Rain falls."),
]
CUT = [
    ("en", "*Rain falls. Dust settles. And th", "Rain falls.|Dust settles."),
    ("de", "„Halt“, ruft er. Die Tür ist zu. Er sa", "„Halt“, ruft er.|Die Tür ist zu."),
    ("de", "Er ruft: „Halt! Wer ist d", "Er ruft: „Halt!“"),
    ("de", "Es ist z. B. der 3. Mai. Am 4.", "Es ist z. B. der 3. Mai."),
    ("en", "'Stop,' he says. 'Go home. Pl", "'Stop,' he says.|'Go home.'"),
    ("en", 'Rain falls. "Go home.', 'Rain falls.|"Go home."'),
    ("en", 'Rain falls. He says, "Ask Col. Ash', "Rain falls."),
    ("en", 'A 6" pipe drips. Rain falls. And', 'A 6" pipe drips.|Rain falls.'),
    ("en", "The bust is of Charles I. Dust set", "The bust is of Charles I."),
    ("en", "The bust is of Charles I.", "The bust is of Charles I."),
    ("en", "Rain falls. Col. Ashb", "Rain falls."),
    ("en", "Rain falls. Here comes Col.", "Rain falls."),
    ("en", "Rain falls.\n- A lam", "Rain falls."),
    ("es", "Llueve. Llega la Sra. Garc", "Llueve."),
    ("fr", "Il pleut. Voici M. Dup", "Il pleut."),
    ("ru", "Идёт дождь. Он живёт на ул. Лен", "Идёт дождь."),
    ("hi", "दरवाज़ा बंद है। डॉ. शर्मा सो रहे हैं। तुम", "दरवाज़ा बंद है।|डॉ. शर्मा सो रहे हैं।"),
    ("ar", "هل أنت هنا؟ الباب مغلق. ثم", "هل أنت هنا؟|الباب مغلق."),
    ("ur", "وہ سو رہا ہے۔ تم", "وہ سو رہا ہے۔"),
    ("am", "በሩ ተዘግቷል። እሱ", "በሩ ተዘግቷል።"),
    ("zh", "门开了。他说：“站住。别", "门开了。|他说：“站住。”"),
    ("th", "ประตูปิดสนิทและยามกำลังนอนหลับอยู่ คุณเด", "ประตูปิดสนิทและยามกำลังนอนหลับอยู่"),
]


@pytest.mark.parametrize(
    ("language", "reply", "sentences", "cut"), [("en", *row, False) for row in ENDED] + [(*row, True) for row in CUT]
)
def test_the_same_sentences_are_found_however_the_reply_arrives(language, reply, sentences, cut):
    for pieces in (list(reply), *([reply[:at], reply[at:]] for at in range(len(reply)))):
        reader = Reader(language, "Magpie")
        reads = [*(read for piece in pieces for read in reader.feed(piece)), *reader.rest(cut=cut)]
        assert "|".join(read.sentence for read in reads if not read.fault) == sentences, pieces


def test_a_sentence_is_given_as_soon_as_the_next_begins():
    assert [read.sentence for read in Reader().feed("**Rain** falls. D")] == ["Rain falls."]


@pytest.mark.parametrize(
    ("flags", "reply", "told"),
    [
        (
            (),
            "### The Job\nThe **vault** hums.\n- A lamp\n\n*Rain falls. And th",
            "The vault hums. A lamp. Rain falls.",
        ),
        ((), "Charles I frowns from a frame. Col. Ashb", "Charles I frowns from a frame."),
        ((), "'I know. We all do,' he says. 'Go home. Pl", "'I know. We all do,' he says. 'Go home.'"),
        (("--language", "Deutsch"), "„Halt“, ruft er. Es ist der 3. Ma", "„Halt“, ruft er."),
        (("--language", "Hindi"), "दरवाज़ा बंद है। पहरेदार सो रहा है। तुम", "दरवाज़ा बंद है। पहरेदार सो रहा है।"),
    ],
)
def test_a_cut_reply_is_told_as_whole_plain_sentences(model, flags, reply, told):
    model.say(*reply, finish="length")
    assert replies(*magpie("", *flags))[0]["narration"].partition("\n")[0] == told


def test_a_label_for_the_player_ends_the_reply_and_hangs_up(model):
    known_to_stream(model)
    model.say('Rain falls.\nYou: "Open up."\nUser: Bribe him. Offer fifty. ', HANG)
    [reply] = replies(*magpie())
    assert (reply["narration"].partition("\n")[0], reply["notice"]) == ("Rain falls.", None)
    assert model.hung_up.wait(5)


def test_json_is_not_prose(model):
    model.say('{"foo":"bar"}')
    [reply] = replies(*magpie())
    assert (reply["narrated_by"], "foo" in reply["narration"], "data" in reply["notice"]) == ("builtin", False, True)


@pytest.mark.parametrize(
    "said",
    [
        '"You asked that last time," the stagehand says, without letting go of the rope. "You wore it better, too."',
        "‘You tell me,’ the stagehand says. ‘What do you do, anyway? Would you like a go?’",
    ],
)
def test_a_characters_speech_to_the_player_is_kept_whole(model, said):
    model.say("Rain falls.")
    model.say(said)
    assert replies(*magpie(), lines=["/talk the stagehand: Have we met?"])[-1]["narration"] == said


@pytest.mark.parametrize("sentence", ["'Open up,' you say.", "You say, „Open up.“", "Then I go.", "Then I was gone."])
def test_speaking_for_the_player_is_known_in_any_marks(sentence):
    assert Checker(Beat("talk", ()), "").fault(sentence) == "puppet"
