"""Packs the dashboard as a ZIP for Superset's import, pointed at a published copy."""

import argparse
import json
import zipfile
from pathlib import Path

DEFINITIONS = Path(__file__).parent / "kotodb"
_EXAMPLE_URI = "duckdb:////srv/kotodb/served.duckdb?access_mode=read_only&enable_external_access=false"


def write_bundle(served: Path, out: Path) -> None:
    uri = json.dumps(
        _EXAMPLE_URI.replace("/srv/kotodb/served.duckdb", served.absolute().as_posix()), ensure_ascii=False
    )
    with zipfile.ZipFile(out, "x") as bundle:
        for path in sorted(DEFINITIONS.rglob("*.yaml")):
            text = path.read_text(encoding="utf-8").replace(_EXAMPLE_URI, uri)
            bundle.writestr(path.relative_to(DEFINITIONS.parent).as_posix(), text)


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("served", type=Path, help="the published copy, as Superset's server sees it")
    parser.add_argument("out", type=Path, help="a new .zip file")
    arguments = parser.parse_args()
    try:
        write_bundle(arguments.served, arguments.out)
    except OSError as error:
        parser.error(str(error))
