import json
import re
from base64 import b64decode
from html.parser import HTMLParser

import pytest
from markdown_it import MarkdownIt

from narrator.export.formats import SUFFIXES
from narrator.export.markdown import escaped
from tests.driving import new_session, play_out, replies, run, send


class Page(HTMLParser):
    def __init__(self, html):
        super().__init__()
        self.tags, self.text = set(), ""
        self.feed(html)

    def handle_starttag(self, tag, attrs):
        self.tags.add(tag)

    def handle_data(self, data):
        self.text += data


def exported(form, *more):
    result = run("export", "night", "--format", form, *more)
    assert result.exit_code == 0, result.stderr
    return result.stdout


def as_read(form, text):
    if form == "md":
        text = MarkdownIt("commonmark").enable(["table", "strikethrough"]).render(text)
    return " ".join((text if form == "txt" else Page(text).text).split())


@pytest.mark.parametrize("form", ["md", "html", "txt"])
def test_a_reader_gets_every_passage_of_this_branch_as_it_was_told(played, markup, form):
    for text in (exported(form), exported(form, "--story-only")):
        read, place = as_read(form, text), 0
        for passage in played:
            place = read.index(" ".join(passage.split()), place)
        assert read.count(markup) == 3
        assert "a road not taken" not in read


@pytest.mark.parametrize("form", ["md", "html", "txt"])
def test_story_only_leaves_out_the_mechanics(played, form):
    assert "→" in exported(form)
    assert "→" not in exported(form, "--story-only")


def test_typed_markup_makes_no_element(played):
    assert not Page(exported("html")).tags & {"script", "img", "link", "iframe"}
    for form in ("md", "lonelog"):
        assert not Page(MarkdownIt().render(exported(form))).tags & {"script", "a", "ol"}


@pytest.mark.parametrize(
    "text", ["# a", "- a", "+ a", "1234. a", "7) a", "> a", "---", "===", "    a", "a\\", "~~~", "!["]
)
def test_markdown_escapes_whatever_starts_a_line(text):
    page = Page(MarkdownIt().render(escaped(text)))
    assert (page.tags, page.text.strip()) == ({"p"}, text.strip())


def test_lonelog_uses_the_five_symbols_and_words_never_add_one(played):
    fences = [token.content for token in MarkdownIt().parse(exported("lonelog")) if token.type == "fence"]
    lines = [line for fence in fences for line in fence.splitlines() if line]
    starts = {re.match(r"@\(|\? |d: |-> |=> |\(note: |\[PC:|\[N:", line)[0] for line in lines}
    assert starts >= {"@(", "? ", "d: ", "=> ", "(note: ", "[PC:"}
    assert any(re.fullmatch(r"d: .* vs \S+( 11)? -> (Success|Fail).*", line) for line in lines)
    assert all(re.match(r"d: (draw|play) \w\w|d: .*d(6|100)\S*=\d", line) for line in lines if line.startswith("d: "))
    assert not any("=>" in line[2:] or "[N:Spy]" in line for line in lines)
    [question] = [place for place, line in enumerate(lines) if line.startswith("? ")]
    assert re.match(r"d: d100=\d+ vs 50 -> (Yes|No)", lines[question + 1])


def test_json_lines_pair_each_beat_with_its_passage(played):
    pairs = [json.loads(line) for line in exported("jsonl").splitlines()]
    assert [pair["narration"] for pair in pairs] == played
    assert all(pair["beat"]["facts"] for pair in pairs)
    assert pairs[-1]["narrated_by"] == "player"


@pytest.mark.parametrize("options", [{"gm": "human"}, {"rules": "written"}, {}], ids=str)
def test_a_session_exports_at_every_stage(game, saves, options):
    with new_session(game, path=saves / "night.sqlite", **options) as session:
        for _ in range(4):
            assert all(exported(form) for form in SUFFIXES if form != "jsonl")
            for _ in range(3):
                send(session, session.legal()[0])


def test_the_key_is_in_no_export(game, model, monkeypatch):
    model.key = "sk-very-secret"
    monkeypatch.setenv("NARRATOR_API_KEY", model.key)
    [opening] = replies("play", game, "--quick", "--name", "night")
    assert opening["narrated_by"] == "model"
    texts = [exported(form) for form in SUFFIXES] + [b64decode(json.loads(exported("json"))["sealed"]).decode()]
    assert not any(secret in text for text in texts for secret in (model.key, model.root))


def test_the_format_follows_the_name_of_the_file(saves, tmp_path):
    play_out(new_session("heist", path=saves / "night.sqlite")).close()
    for form, suffix in SUFFIXES.items():
        assert run("export", "night", "-o", tmp_path / f"out{suffix}").exit_code == 0
        assert (tmp_path / f"out{suffix}").read_text(encoding="utf-8") == exported(form)


def test_an_export_never_overwrites_a_save(saves, tmp_path):
    new_session("heist", path=saves / "night.sqlite").close()
    before = (saves / "night.sqlite").read_bytes()
    (tmp_path / "backup").write_bytes(before)
    for target in (saves / "night.sqlite", tmp_path / "backup"):
        assert "looks like a save" in run("export", "night", "-o", target).stderr
        assert target.read_bytes() == before


def test_a_missing_folder_and_a_pointless_flag_are_named(saves, tmp_path):
    new_session("heist", path=saves / "night.sqlite").close()
    assert "Cannot write" in run("export", "night", "-o", tmp_path / "nowhere" / "out.md").stderr
    assert run("export", "night", "--format", "json", "--story-only").exit_code == 2
