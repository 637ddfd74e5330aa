"""Pk of `kotodb segment`, trained on each corpus and tested on every corpus. Lower is better.

    python benchmarks/segmentation.py kyoto-train.jsonl.gz wikinews.jsonl.gz --wiki dump.xml.bz2
    python benchmarks/segmentation.py kyoto-train.jsonl.gz --gold mixed.jsonl.gz --gold sections.jsonl.gz

Every fifth document of a corpus is held out, and texts without line breaks are made from these: `mixed`
joins ten runs of 3 to 11 sentences from different documents, and `passages` joins five from one document.
--wiki adds the real sections of a MediaWiki dump. With --gold the whole corpus is used for training; such a
file has `text`, `sentence_lengths` and `segment_sizes`.
"""

import argparse
import gzip
import json
import random
import re
import tempfile
from collections import defaultdict
from pathlib import Path

import numpy as np

import kotodb
from kotodb.loader.document import ReadOptions
from kotodb.loader.readers import read_documents, wikitext
from kotodb.segmentation import TRAINING, segment
from kotodb.segmentation.fit import fit_segmenter
from kotodb.text.sentences import split_sentences

TEXTS = 200


def pk(true_sizes, found_sizes):
    """The share of sentence pairs, half a true segment apart, that are wrongly joined or parted."""
    true, found = (np.arange(len(sizes)).repeat(sizes) for sizes in (true_sizes, found_sizes))
    k = max(1, round(len(true) / len(true_sizes) / 2))
    return np.mean((true[k:] == true[:-k]) != (found[k:] == found[:-k]))


def prose(text):
    return [sentence for sentence in map(str.strip, split_sentences(text)[0]) if sentence.endswith("。")]


def joined(runs):
    sentences = [sentence for run in runs for sentence in run]
    lengths, sizes = list(map(len, sentences)), list(map(len, runs))
    return {"text": "".join(sentences), "sentence_lengths": lengths, "segment_sizes": sizes}


def spliced_sets(texts):
    draw = random.Random(0)
    documents = [sentences for sentences in map(prose, texts) if len(sentences) >= 11]

    def run(sentences):
        size = draw.randint(3, 11)
        start = draw.randint(0, len(sentences) - size)
        return sentences[start : start + size]

    def fifths(sentences):
        return [sentences[len(sentences) * part // 5 : len(sentences) * (part + 1) // 5] for part in range(5)]

    long = [sentences for sentences in documents if len(sentences) >= 55][:TEXTS]
    return {
        "mixed": [joined(list(map(run, draw.sample(documents, 10)))) for _ in range(TEXTS)],
        "passages": [joined(list(map(run, fifths(sentences)))) for sentences in long]
        if len(long) > 20
        else [],
    }


def wiki_sections(path):
    """Stretches of 3 to 7 consecutive sections, with 20 to 80 sentences."""
    for page in read_documents([path], ReadOptions()):
        parts = re.split(r"(?m)^==.*==\s*$", re.sub(r"(?m)^[*#;:].*", "", page.text))
        sections = list(filter(None, (prose(wikitext.strip(part)) for part in parts)))
        for start in range(0, len(sections), 7):
            stretch = sections[start : start + 7]
            while sum(map(len, stretch)) > 80:
                stretch.pop()
            if len(stretch) >= 3 and sum(map(len, stretch)) >= 20:
                yield joined(stretch)


def written(path, texts):
    rows = (json.dumps({"id": number, "text": text}, ensure_ascii=False) for number, text in enumerate(texts))
    path.write_text("\n".join(rows), encoding="utf-8")
    return path


def scores(corpus, examples, folder):
    """Each text's Pk, and the number of segments found for each true one."""
    starts = defaultdict(list)
    for row in segment(corpus, written(folder / "test.jsonl", (example["text"] for example in examples))):
        starts[int(row["doc_id"])].append(row["start"])
    errors = []
    for number, example in enumerate(examples):
        edges = np.cumsum([0, *example["sentence_lengths"]])
        cuts = np.union1d(abs(edges[:, None] - starts[number]).argmin(axis=0), len(edges) - 1)
        errors.append(pk(example["segment_sizes"], np.diff(cuts)))
    return errors, sum(map(len, starts.values())) / sum(len(text["segment_sizes"]) for text in examples)


def report(name, corpus, tests, folder):
    for test, examples in tests.items():
        errors, ratio = scores(corpus, examples, folder)
        uncut = np.mean([pk(text["segment_sizes"], [sum(text["segment_sizes"])]) for text in examples])
        margin = 1.96 * np.std(errors) / len(errors) ** 0.5
        print(f"| {name} | {test} | {len(errors)} | {np.mean(errors):.3f} ± {margin:.3f} ", end="")
        print(f"| {uncut:.3f} | {ratio:.2f} |", flush=True)


def stem(path):
    return path.name.partition(".")[0]


def main():
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawTextHelpFormatter)
    parser.add_argument("corpora", nargs="+", type=Path)
    parser.add_argument("--gold", action="append", type=Path, default=[])
    parser.add_argument("--wiki", type=Path)
    parser.add_argument("--train", help="Train only on the corpus with this name, such as wikinews.")
    arguments = parser.parse_args()
    training, tests = {}, {}
    for path in arguments.corpora:
        texts = [(page.strip or str)(page.text) for page in read_documents([path], ReadOptions())]
        if not arguments.gold:
            tests |= {f"{stem(path)} {kind}": made for kind, made in spliced_sets(texts[::5]).items() if made}
            del texts[::5]
        if arguments.train in (None, stem(path)):
            training[path] = texts
    for path in arguments.gold:
        with gzip.open(path) as lines:
            tests[stem(path)] = list(map(json.loads, lines))
    if arguments.wiki:
        tests["wiki sections"] = list(wiki_sections(arguments.wiki))
    print("| Trained on | Tested on | Texts | Pk, 95% interval | Pk, no cuts | Found / true segments |")
    print("|---|---|--:|--:|--:|--:|")
    for path, texts in training.items():
        with (
            tempfile.TemporaryDirectory() as name,
            kotodb.open(Path(name, "k.duckdb"), create=True) as corpus,
        ):
            corpus.load(path if arguments.gold else written(Path(name, "training.jsonl"), texts))
            with corpus.writing():
                fit_segmenter(corpus)
                corpus.record_build(TRAINING)
            report(stem(path), corpus, tests, Path(name))


if __name__ == "__main__":
    main()
