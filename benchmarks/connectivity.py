"""Accuracy and cost of the connectivity methods.

    python benchmarks/connectivity.py CORPUS... [--negatives KIND] [--labelled PAIRS] [--ablation] [--cost]

Each corpus is loaded and trained on, unless it is a trained .duckdb file. Every model then judges the test
pairs of every corpus, and any labelled files (`first`, `second`, and `label` 1 or 0), all as new text.
"""

import argparse
import json
import subprocess
import sys
import tempfile
import time
from contextlib import ExitStack
from itertools import cycle, islice
from pathlib import Path

import numpy as np

import kotodb
from kotodb.connectivity import connect_train
from kotodb.connectivity.combined import PairEvidence
from kotodb.connectivity.fitting import MOST_TOKENS, TEST_PAIRS, TUNING_PAIRS, Fitting
from kotodb.connectivity.network import fit_network
from kotodb.connectivity.scoring import METHODS, judge_pairs
from kotodb.connectivity.staging import stage_corpus, stage_pairs, stage_words
from kotodb.database import Database
from kotodb.loader.document import ReadOptions
from kotodb.loader.readers import read_rows

Labelled = list[tuple[str, str, bool]]

_TEST_TEXTS = """
    select a.text, b.text, label
    from connectivity_test_scores
    inner join sentences as a on a.doc_id = first_doc_id and a.sentence_id = first_sentence_id
    inner join sentences as b on b.doc_id = second_doc_id and b.sentence_id = second_sentence_id
    where method = 'exp'
    order by all"""


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawTextHelpFormatter)
    parser.add_argument("corpora", nargs="+", type=Path, help="anything that `kotodb load` reads")
    parser.add_argument("--negatives", default="random")
    parser.add_argument("--rules", default="plain")
    parser.add_argument("--labelled", action="append", default=[], type=Path)
    parser.add_argument("--ablation", action="store_true", help="refit combined without each driver")
    parser.add_argument("--only-labelled", action="store_true", help="judge only the labelled files")
    parser.add_argument("--cost", action="store_true", help="time the commands instead")
    options = parser.parse_args()
    with tempfile.TemporaryDirectory() as folder, ExitStack() as stack:
        models, tests = {}, {}
        for number, path in enumerate(options.corpora):
            name, database = path.name.partition(".")[0], Path(folder, f"{number}.duckdb")
            if options.cost:
                print_cost(path, database)
                continue
            if path.suffix == ".duckdb":
                db = stack.enter_context(kotodb.open(path))
            else:
                db = stack.enter_context(kotodb.open(database, create=True))
                db.load(path)
                connect_train(db, negatives=options.negatives, rules=options.rules)
            models[name] = db
            if not options.only_labelled:
                tests[name] = db.rows(_TEST_TEXTS)
            if options.ablation:
                print_ablation(db)
        for path in options.labelled:
            rows = read_rows(path, ("first", "second", "label"), ReadOptions())
            tests[path.name] = [(row["first"], row["second"], row["label"] == "1") for row in rows]
        if tests:
            print_accuracy(models, tests)


def staged(db: Database, pairs: Labelled) -> np.ndarray:
    """Stages the pairs, and returns their labels."""
    stage_pairs(db, [pair[:2] for pair in pairs])
    return np.array([label for *_, label in pairs])


def print_accuracy(models: dict[str, Database], tests: dict[str, Labelled]) -> None:
    print("| Trained on | Tested on | Pairs |", " | ".join(METHODS), "| Calibration error |")
    for trained, db in models.items():
        for tested, pairs in tests.items():
            labels = staged(db, pairs)
            stage_words(db)
            judge_pairs(db, METHODS)
            verdicts = "select connected, score from connect_verdicts where method = $name order by pair"
            scored = {method: db.arrow(verdicts, name=method) for method in METHODS}
            figures = [(rows["connected"].to_numpy() == labels).mean() for rows in scored.values()]
            figures.append(calibration_error(scored["combined"]["score"].to_numpy(), labels))
            print(f"| {trained} | {tested} | {len(pairs):,} |", *(f"{x:.3f} |" for x in figures), flush=True)


def calibration_error(probabilities: np.ndarray, labels: np.ndarray) -> float:
    """The mean gap between the probability and the true share, over ten bins of equal width."""
    return abs(np.bincount((probabilities * 10).clip(0, 9).astype(int), probabilities - labels)).sum() / len(
        labels
    )


def print_ablation(db: Database) -> None:
    """Refits the network on the tuning pairs; the vectors stay as they are."""
    fitting = Fitting(db, *db.rows("select negatives, rules from connectivity_methods")[0])
    db.materialize("connect_documents", "connectivity/documents", tokens=MOST_TOKENS)
    db.materialize("connect_parts", "select doc, part from connectivity_parts join _documents using (doc_id)")
    stage_corpus(db, fitting.rules)
    parts = []
    for part, pairs in (("tuning", TUNING_PAIRS), ("test", TEST_PAIRS)):
        fitting.label_pairs(part, pairs)
        measured = PairEvidence(db)
        parts.append((measured.evidence, measured.labels()))
    (tuning, tuning_labels), (test, labels) = parts
    print("| Without | Accuracy | Log loss |")
    for dropped in ["nothing", *tuning]:
        kept = [driver for driver in tuning if driver != dropped]
        network = fit_network({driver: tuning[driver] for driver in kept}, tuning_labels)
        chances = network.probabilities({driver: test[driver] for driver in kept})
        right = np.where(labels, chances, 1 - chances)
        print(f"| {dropped} | {(right > 0.5).mean():.4f} | {-np.log(right).mean():.4f} |", flush=True)


def print_cost(corpus: Path, database: Path) -> None:
    def seconds(*arguments: object) -> float:
        start = time.perf_counter()
        subprocess.run(
            [sys.executable, "-m", "kotodb", *map(str, arguments)], check=True, capture_output=True
        )
        return time.perf_counter() - start

    load = seconds("load", database, corpus)
    print(f"load: {load:.1f} s")
    for options in (["--paper-only"], []):
        train = seconds("connect", "train", database, *options)
        print(f"{' '.join(['connect train', *options])}: {train:.1f} s, {train / load:.1f} times load")
    with kotodb.open(database) as db:
        pairs = islice(cycle(sorted(db.rows(_TEST_TEXTS), key=lambda pair: not pair[2])), 10_000)
    path = database.with_suffix(".jsonl")
    path.write_text(
        "".join(json.dumps({"first": a, "second": b}) + "\n" for a, b, _ in pairs), encoding="utf-8"
    )
    rate = 10_000 / seconds("connect", "score", database, path, "--format", "jsonl")
    print(f"connect score: {rate:,.0f} pairs a second")


if __name__ == "__main__":
    main()
