"""Make the word vectors from the sentence model, after `narrator setup --meaning`: python -m training.vectors"""

import json
import re
from collections import Counter, defaultdict

import msgspec
import numpy as np

from narrator.base import meaning, word_vectors
from narrator.base.content import SHIPPED
from narrator.base.matching import stem
from narrator.base.settings import meaning_folder
from training.lessons import lessons

_COMMONEST = 14_000  # Of the model's own words, which it lists by frequency.


def main() -> None:
    rows = [each.text for each in lessons()["kind"]]
    rows += [row for path in SHIPPED.glob("*/tables/**/*.toml") for row in path.read_text(encoding="utf-8").split("\n")]
    spread = Counter(word for row in rows for word in set(re.findall("[a-z]+", row.lower())))
    listed = json.loads((meaning_folder() / meaning.TOKENIZER).read_bytes())["model"]["vocab"]
    common = [word for word in listed if re.fullmatch("[a-z]{2,}", word)][:_COMMONEST]
    forms = defaultdict(list)
    for word in sorted({*common, *(word for word, count in spread.items() if count > 1)}):
        forms[stem(word)].append(word)
    embed = meaning.embedder(meaning_folder())
    table = np.array([sum(embed(word) * (spread[word] + 1) for word in each) for each in forms.values()])
    table /= np.linalg.norm(table, axis=1, keepdims=True)
    table -= table.mean(axis=0)
    counts = np.array([sum(spread[word] for word in each) for each in forms.values()])
    # The directions that are kept are those which tell the games' own words apart.
    table = table @ np.linalg.svd(table[counts > 3], full_matrices=False)[2][: word_vectors.SIZE].T
    table *= np.log(len(rows) / (counts + 20))[:, None] / np.linalg.norm(table, axis=1, keepdims=True)
    small = (table * 127 / abs(table).max()).round().astype(np.int8)
    word_vectors.FILE.write_bytes(msgspec.msgpack.encode(dict(zip(forms, map(bytes, small), strict=True))))


if __name__ == "__main__":
    main()
