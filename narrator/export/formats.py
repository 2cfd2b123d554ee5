"""The formats by name. Each writer is imported only when it is used, so the command line can list them cheaply."""

from typing import TYPE_CHECKING, Any

if TYPE_CHECKING:
    from narrator.play.session import Session

SUFFIXES = {"md": ".md", "html": ".html", "txt": ".txt", "lonelog": ".lonelog.md", "json": ".json", "jsonl": ".jsonl"}
# The formats that can leave the mechanics out.
PROSE = ("md", "html", "txt")


def written(session: "Session[Any]", form: str, *, mechanics: bool = True) -> str:
    from narrator.export.story import story_of

    match form:
        case "md":
            from narrator.export.markdown import markdown

            return markdown(story_of(session), mechanics=mechanics)
        case "html":
            from narrator.export.page import page

            return page(story_of(session), mechanics=mechanics)
        case "txt":
            from narrator.export.plain import plain

            return plain(story_of(session), mechanics=mechanics)
        case "lonelog":
            from narrator.export.lonelog import lonelog

            return lonelog(story_of(session))
        case "json":
            from narrator.export.archive import archived

            return archived(session)
        case _:
            from narrator.export.pairs import pairs

            return pairs(session)
