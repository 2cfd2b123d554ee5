"""The formats by name. The writers are imported only when used, so the command line can list them cheaply."""

from typing import TYPE_CHECKING, Any

if TYPE_CHECKING:
    from narrator.play.session import Session

SUFFIXES = {"md": ".md", "html": ".html", "txt": ".txt", "lonelog": ".lonelog.md", "json": ".json", "jsonl": ".jsonl"}
# The formats that can leave the mechanics out.
PROSE = ("md", "html", "txt")


def written(session: "Session[Any]", form: str, *, mechanics: bool = True) -> str:
    from narrator.export import archive, lonelog, markdown, page, plain
    from narrator.export.story import story_of

    if form in ("json", "jsonl"):
        return archive.archived(session) if form == "json" else archive.pairs(session)
    prose = {"md": markdown.markdown, "html": page.page, "txt": plain.plain}
    story = story_of(session, mechanics=mechanics or form not in PROSE)
    return prose[form](story, mechanics=mechanics) if form in PROSE else lonelog.lonelog(story)
