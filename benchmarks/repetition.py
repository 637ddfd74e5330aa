"""Held-out bits of the repetition models on nouns: python benchmarks/repetition.py DB [DB...]"""

import sys
from pathlib import Path

import kotodb
from kotodb.repetition.compare import katz_compare


def main(paths: list[str]) -> None:
    print("| Corpus | df(2) | `katz2` | `katz3` | `xu` | `pooled` | Saving, `pooled` over `xu` |")
    print("|---|---|--:|--:|--:|--:|--:|")
    for path in paths:
        with kotodb.open(path) as corpus:
            nouns = [row for row in katz_compare(corpus) if row["word_class"] == "content"]
        for band in dict.fromkeys(row["band"] for row in nouns):
            rows = {row["model"]: row for row in nouns if row["band"] == band}
            bits = " | ".join(f"{rows[model]['bits']:.3f}" for model in ("katz2", "katz3", "xu", "pooled"))
            # A ratio to a saving that may be zero means nothing.
            is_clear = (rows["xu"]["saved_low"] or 0) > 0
            ratio = f"{rows['pooled']['bits_saved'] / rows['xu']['bits_saved']:.1f}" if is_clear else "-"
            print(f"| {Path(path).stem} | {band} | {bits} | {ratio} |")


if __name__ == "__main__":
    main(sys.argv[1:])
