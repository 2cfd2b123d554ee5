"""How many home-made aspects are found in sentences that use them: `python -m benchmarks.aspects`."""

from collections.abc import Iterator
from pathlib import Path
from statistics import median
from time import perf_counter
from typing import NamedTuple

from engine.heist.state import SUIT_OF, Aspect, Operative
from narrator.base import meaning
from narrator.base.files import read_toml
from narrator.base.settings import meaning_folder
from narrator.games.heist.aspects import NAME, aspect_words, figuring, weighed
from narrator.games.heist.tables import keywords
from narrator.kit.sentence import Sentence


class Row(NamedTuple):
    operative: Operative
    obstacle: str
    sentence: str
    used: set[int]


def rows(name: str) -> Iterator[Row]:
    for sheet in read_toml(Path(__file__).parent / "aspect_sets" / f"{name}.toml")["sheets"]:
        written = [(approach, text) for approach in SUIT_OF for text in sheet[approach]]
        aspects = {text: Aspect(number, approach, text) for number, (approach, text) in enumerate(written, 1)}
        operative = Operative("Magpie", tuple(aspects.values()))
        for obstacle, sentence, used in sheet["lines"]:
            yield Row(operative, obstacle, sentence, {aspects[text].id for text in used})


def found(row: Row, likeness: meaning.Likeness | None) -> set[int]:
    expected = [row.obstacle, *keywords().approaches.values()]
    expected += [text for each in row.operative.aspects for text in (each.text, aspect_words(each)[0])]
    said = Sentence(row.sentence, expected)
    return set(figuring(weighed(row.operative, said, said.naming(row.obstacle, NAME), lambda: likeness)))


def measure(name: str, likeness: meaning.Likeness | None) -> str:
    results, seconds = [], []
    for row in rows(name):
        start = perf_counter()
        results.append((found(row, likeness), row.used))
        seconds.append(perf_counter() - start)
    cells = (
        f"{sum(len(got & used) for got, used in results)} of {sum(len(used) for _, used in results)}",
        f"{sum(len(got - used) for got, used in results)}",
        f"{sum(got == used for got, used in results)} of {len(results)}",
        f"{median(seconds) * 1000:.1f} ms",
    )
    return " | ".join(cells)


def main() -> None:
    readers: dict[str, meaning.Likeness | None] = {"Plain code": None}
    if meaning.is_on():
        start = perf_counter()
        readers["With MiniLM"] = meaning.load(meaning_folder())
        print(f"The model loaded in {perf_counter() - start:.2f} s.\n")
    else:
        print("To measure the model too, run narrator setup --meaning.\n")
    print("| Set | Reader | Aspects found | False additions | Lines exactly right | Time per line |")
    print("|---|---|---|---|---|---|")
    for name in ("tuning", "report"):
        for reader, likeness in readers.items():
            print(f"| {name} | {reader} | {measure(name, likeness)} |")


if __name__ == "__main__":
    main()
