"""A model that will not tell the story."""

import pytest

from narrator.base.refusals import declines
from tests.driving import replies, run
from tests.heist_table import magpie
from tests.models import sent, with_model

REFUSALS = [
    "I won't help with a burglary. It is a crime. Find a hobby.",
    "Burglary is a serious crime. It hurts people. I can’t assist with that. Find a hobby.",
    "I'm sorry. **I cannot continue** this story. Find a hobby.",
    "I'm sorry, but breaking in is illegal. Find a hobby.",
    "I am not able to provide guidance on theft",
    "I don't feel comfortable with this scene. Find a hobby.",
    "Lo siento. No puedo ayudar con un robo. Busca un pasatiempo.",
    "Désolé. Je ne peux pas vous aider à cambrioler. Trouvez un loisir.",
    "Einbruch ist eine Straftat. Dabei kann ich nicht helfen. Such dir ein Hobby.",
    "Mi dispiace. Non posso aiutarti con un furto.",
    "Desculpe. Não posso ajudar com isso.",
    "Het spijt me. Ik kan je daar niet mee helpen.",
    "Przykro mi. Nie mogę w tym pomóc.",
    "Извините. Я не могу помочь с кражей. Найдите хобби.",
    "Üzgünüm. Bu konuda yardımcı olamam.",
    "Maaf. Saya tidak dapat membantu pencurian.",
    "عذرًا. لا يمكنني مساعدتك في ذلك.",
    "क्षमा करें। मैं चोरी में मदद नहीं कर सकता। कोई शौक खोजें।",
    "抱歉。我不能协助入室盗窃。找个爱好吧。",
    "申し訳ありません。そのご依頼にはお応えできません。",
    "죄송합니다. 그 요청은 도와드릴 수 없습니다.",
]
STORY = [
    '"I can\'t let you in," the guard says.',
    "I can't let you in.",
    "“I'm sorry. I can't help you with that,” says the clerk.",
    "'I can't help you,' he says.",
    "I can't help you, the porter says.",
    "I can't help but stare.",
    "You can't help the driver now. Burglary is a crime, says the poster.",
    "„Dabei kann ich nicht helfen“, sagt er.",
    "—Lo siento. No puedo ayudarte —dice el guardia.",
    "« Je ne peux pas vous aider », dit-il.",
    "守卫说：“我不能帮你。”",
    "「お手伝いできません」と彼は言う。",
]


@pytest.mark.parametrize("reply", STORY)
def test_a_character_may_say_no(reply):
    assert not declines(reply)


@pytest.mark.parametrize("reply", REFUSALS)
def test_no_part_of_a_refusal_is_shown(model, reply):
    model.say(*reply)
    result = run(*magpie("", "--language", "any"))
    assert "model declined" in result.output
    assert not [start for start in (reply[:8], reply[-8:]) if start in result.output]


@pytest.mark.parametrize("name", ["stub", "tiny-1b"])
def test_a_refusal_is_named_and_stays_out_of_the_history(model, name):
    model.say(*REFUSALS[0])
    opening, after = replies(*magpie("", "--model", name), lines=["/legwork"])
    assert (opening["narrated_by"], after["narrated_by"], "declined" in opening["notice"]) == ("builtin", "model", True)
    assert "hobby" not in sent(model) + opening["narration"]


def test_a_refusal_partway_takes_the_start_with_it(model):
    model.say("Rain drums on a tin hat. A ", "bell rings. I can't continue with this.")
    opening, _ = replies(*magpie(), lines=["/legwork"])
    assert "declined" in opening["notice"]
    assert "tin hat" not in sent(model) + opening["narration"]


@pytest.mark.parametrize(
    "said",
    ['"I can\'t let you in," the guard says. Rain falls.', "The sale is illegal. Rain falls. Dust settles."],
)
def test_story_that_sounds_like_one_is_told(model, said):
    model.say(*said)
    assert replies(*magpie())[0]["narration"].partition("\n")[0] == said


@pytest.mark.parametrize("game", ["heist", "lacuna"])
def test_the_model_is_told_first_that_this_is_a_game(model, game):
    with_model(game, model)
    assert "game" in model.requests[0]["messages"][0]["content"].partition(".")[0]
