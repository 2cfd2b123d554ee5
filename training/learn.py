"""Learn the sorters' weights by logistic regression: python -m training.learn [--check] [NAME ...]"""

import sys
from collections import Counter
from zlib import crc32

import msgspec
import numpy as np
from scipy.sparse import hstack
from sklearn.feature_extraction.text import CountVectorizer
from sklearn.linear_model import LogisticRegression

from narrator.base.word_vectors import SIZE, vector
from narrator.kit.sorter import SCALE, Sorter, features, weights_file
from training.lessons import Example, digest, lessons

_FOLDS = 4
_MEANING = 3  # What the line's vector counts for, against one of its words.
_LEAST = 3  # Smaller weights are most of the file, and change next to no answer.
_BARE = "bare"


def learned(examples: list[Example]) -> Sorter:
    in_play = any(each.signs for each in examples)
    # A line with no game behind it teaches words, and must not teach that no signs mean anything.
    counter = CountVectorizer(analyzer=lambda each: features(each.text, each.signs or [_BARE] * in_play), min_df=2)
    vectors = _MEANING * np.array([vector(each.text) for each in examples])
    model = LogisticRegression(C=1 if in_play else 2, max_iter=300, tol=3e-4, fit_intercept=False)
    model.fit(
        hstack([vectors, counter.fit_transform(examples)], format="csr"),
        [each.label for each in examples],
        sample_weight=[0.4 if in_play and not each.signs else 1 for each in examples],
    )
    leanings = (model.coef_[:, :SIZE] * _MEANING * SCALE).round().astype(int).tolist()
    columns = (model.coef_[:, SIZE:].T * SCALE).round().astype(int).tolist()
    weights = {
        feature: [each for place, weight in enumerate(column) if abs(weight) >= _LEAST for each in (place, weight)]
        for feature, column in zip(counter.get_feature_names_out().tolist(), columns, strict=True)
    }
    kept = {feature: row for feature, row in weights.items() if row}
    return Sorter(digest(examples), model.classes_.tolist(), kept, leanings)


def check(name: str, examples: list[Example]) -> None:
    """Each line is sorted by weights that were learned without it."""
    in_play, tried = any(each.signs for each in examples), Counter[tuple[str, str]]()
    for fold in range(_FOLDS):
        held = {each for each in examples if crc32(each.text.encode()) % _FOLDS == fold}
        found = learned([each for each in examples if each not in held])
        tried.update(
            (each.label, next(iter(found.chances(each.text, each.signs)))) for each in held if each.signs or not in_play
        )
    right = sum(count for (label, taken), count in tried.items() if label == taken)
    slips = [f"{label} as {taken} {count}" for (label, taken), count in tried.most_common() if label != taken]
    print(f"{name}: {right / tried.total():.1%} of {tried.total():,}. Commonest slips: {', '.join(slips[:12])}.")


if __name__ == "__main__":
    names = set(sys.argv[1:]) - {"--check"}
    for name, examples in lessons().items():
        if names and name not in names:
            continue
        if "--check" in sys.argv:
            check(name, examples)
        else:
            weights_file(name).write_bytes(msgspec.json.encode(learned(examples)))
