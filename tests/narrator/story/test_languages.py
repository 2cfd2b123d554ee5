"""Playing in languages other than English."""

import pytest

from narrator.story.voice import Voice, topics
from tests.driving import replies, run
from tests.heist_table import magpie


@pytest.mark.parametrize(
    ("language", "topic", "barred", "harmless"),
    [
        ("Chinese", "蜘蛛", "墙上有一张蜘蛛网。", "门开了。"),
        ("Chinese", "血", "地上有血迹。", "门开了。"),
        ("Japanese", "クモ", "大きなクモがいる。", "雨が降る。"),
        ("Korean", "거미", "거미가 내려온다.", "비가 온다."),
        ("Thai", "แมงมุม", "มีแมงมุมอยู่บนผนัง", "ฝนตก"),
        ("Hindi", "दिल", "उसका दिल धड़कता है।", "दाल पक रही है।"),
        ("Arabic", "عنكبوت", "يتدلى العنكبوت.", "الباب مغلق."),
        ("Russian", "паук", "Всюду пауки.", "Идёт дождь."),
        ("German", "Spinne", "Überall sind Spinnen.", "Es regnet."),
    ],
)
def test_a_line_is_found_in_the_story(model, language, topic, barred, harmless):
    model.say(f"{barred}\n{harmless}")
    [reply] = replies(*magpie("", "--language", language, "--lines", topic))
    assert reply["narration"].partition("\n")[0] == harmless


def test_topics_are_parted_by_any_comma():
    assert topics(["蜘蛛，血、蛇"]) == ("蜘蛛", "血", "蛇")


@pytest.mark.parametrize(
    ("language", "lines", "warning"),
    [
        ("", ("spiders",), ""),
        ("German", (), ""),
        ("Chinese", ("spiders", "蜘蛛"), ""),
        ("Chinese", ("spiders",), '"spiders" cannot be checked in Chinese'),
        ("中文", ("蜘蛛",), '"蜘蛛" cannot be checked in English, the language of the tables'),
        ("", ("蜘蛛",), '"蜘蛛" cannot be checked in English'),
        ("German", ("spiders",), "Give each in German"),
        ("English", ("spiders",), ""),
    ],
)
def test_when_a_line_cannot_be_checked(language, lines, warning):
    said = Voice(language=language, lines=lines).unchecked
    assert (warning in said, bool(said)) == (True, bool(warning))


def test_the_player_is_warned_at_the_start_and_at_each_change(model):
    assert "cannot be checked in Hindi" in run(*magpie("", "--language", "Hindi", "--lines", "spiders")).stderr
    told = replies(*magpie(), lines=["/veils blood", "/language Chinese", "/veils 血"])[1:]
    assert ["cannot be checked" in each["text"] for each in told] == [False, True, False]


@pytest.mark.parametrize(
    ("story", "found", "absent"),
    [
        ("空气里有柴油的味道。", "柴油", "油柴"),
        ("古いエンジンが唸る。", "エンジン", "エンド"),
        ("มีกลิ่นน้ำมันในอากาศ", "น้ำมัน", "น้ำตา"),
        ("門上寫著Zebulon的名字。", "zebulon", "zebra"),
        ("उसका दिल धड़कता है।", "दिल", "दाल"),
    ],
)
def test_search_finds_a_word_in_any_script(model, story, found, absent):
    model.say(story)
    _, hit, miss = replies(*magpie(), lines=[f"/search {found}", f"/search {absent}"])
    assert (story in hit["text"], story in miss["text"]) == (True, False)


def test_a_dearer_script_gets_more_room_within_the_context(model):
    replies(
        *magpie(), lines=[line for name in ("French", "Russian", "हिन्दी") for line in (f"/language {name}", "/retry")]
    )
    room = [request["max_tokens"] for request in model.requests]
    assert room == sorted(set(room))
    assert 2 * room[0] <= room[-1] == 4096 // 4


def test_different_sentences_with_the_same_consonants_are_no_repeat(model):
    model.say("दिल मिला। दाल मिली।")
    assert replies(*magpie("", "--language", "Hindi"))[0]["narration"] == "दिल मिला। दाल मिली।"
