"""TF-IDF and logistic regression for the intent; one CRF, told the intent, for slots. Untuned."""

from __future__ import annotations

import pickle
import re
from pathlib import Path

import common
from common import Parser, Prediction, Row, Types

TOKEN = re.compile(r"\w+|[^\w\s]")


def shape(word: str) -> str:
    return re.sub(
        r"(.)\1+",
        r"\1",
        "".join(
            "X" if c.isupper() else "x" if c.isalpha() else "9" if c.isdigit() else c for c in word
        ),
    )


def features(tokens: list[re.Match], intent: str) -> list[list[str]]:
    words = ["<s>"] * 2 + [t.group().lower() for t in tokens] + ["</s>"] * 2
    shapes = ["<s>"] * 2 + [shape(t.group()) for t in tokens] + ["</s>"] * 2
    return [
        [
            "intent=" + intent,
            "pre=" + words[i][:3],
            "suf2=" + words[i][-2:],
            "suf3=" + words[i][-3:],
            f"left={words[i - 1]}|{words[i]}",
            f"right={words[i]}|{words[i + 1]}",
        ]
        + [f"w{k}={words[i + k]}" for k in (-2, -1, 0, 1, 2)]
        + [f"s{k}={shapes[i + k]}" for k in (-1, 0, 1)]
        for i in range(2, len(words) - 2)
    ]


def train(rows: list[Row], types: Types, folder: Path) -> None:
    import pycrfsuite
    from sklearn.dummy import DummyClassifier
    from sklearn.feature_extraction.text import TfidfVectorizer
    from sklearn.linear_model import LogisticRegression
    from sklearn.pipeline import make_pipeline, make_union

    has_choice = len({row["intent"] for row in rows}) > 1
    model = make_pipeline(
        make_union(
            TfidfVectorizer(ngram_range=(1, 2), sublinear_tf=True, token_pattern=r"\w+"),
            TfidfVectorizer(analyzer="char_wb", ngram_range=(2, 4), sublinear_tf=True),
        ),
        LogisticRegression(C=20, max_iter=300) if has_choice else DummyClassifier(),
    )
    model.fit([r["text"] for r in rows], [r["intent"] for r in rows])
    (folder / "intent.pkl").write_bytes(pickle.dumps(model))
    if not any(map(common.spans, rows)):
        return
    crf = pycrfsuite.Trainer(
        verbose=False,
        params={"c1": 0.1, "c2": 0.1, "max_iterations": 100, "feature.possible_transitions": True},
    )
    for row in rows:
        tokens = list(TOKEN.finditer(row["text"]))
        tags = ["O"] * len(tokens)
        for name, start, end in common.spans(row):
            for k, i in enumerate(
                i for i, t in enumerate(tokens) if t.start() < end and t.end() > start
            ):
                tags[i] = ("I-" if k else "B-") + name
        crf.append(features(tokens, row["intent"]), tags)
    crf.train(str(folder / "slots.crf"))


def load(folder: Path) -> Parser:
    model = pickle.loads((folder / "intent.pkl").read_bytes())  # our own file
    crf, path = None, folder / "slots.crf"
    if path.exists():
        import pycrfsuite

        crf = pycrfsuite.Tagger()
        crf.open(str(path))

    def parse(text: str) -> Prediction:
        intent, slots = str(model.predict([text])[0]), []
        if crf and intent != common.NONE:
            tokens, last = list(TOKEN.finditer(text)), "O"
            for token, tag in zip(tokens, crf.tag(features(tokens, intent))):
                if tag[0] == "I" and tag[2:] == last[2:]:
                    slots[-1][2] = token.end()
                elif tag != "O":
                    slots.append([tag[2:], token.start(), token.end()])
                last = tag
        return intent, slots

    return parse


if __name__ == "__main__":
    common.main(train, load)
