"""Vega, Vega-Lite and Vega-Embed as one script."""

import subprocess
import sys
from contextlib import suppress
from importlib.metadata import version
from pathlib import Path

from platformdirs import user_cache_path

from kotodb.errors import KotodbError
from kotodb.output.files import replacing

_BUNDLE = "import sys, vl_convert; sys.stdout.buffer.write(vl_convert.javascript_bundle().encode())"


def chart_library() -> str:
    """Bundling takes seconds and holds the interpreter's lock, so another process does it, and only once."""
    cached = user_cache_path("kotodb") / f"vega-{version('vl-convert-python')}.js"
    with suppress(OSError):
        return cached.read_bytes().decode()
    # -P keeps the working folder's modules from being imported.
    bundling = subprocess.run([sys.executable, "-P", "-c", _BUNDLE], capture_output=True, check=False)
    if bundling.returncode:
        reason = bundling.stderr.decode(errors="replace").strip().rpartition("\n")[2]
        raise KotodbError(f"vl-convert could not bundle the chart library: {reason}")
    with suppress(OSError):  # a read-only home only costs time
        cached.parent.mkdir(parents=True, exist_ok=True)
        with replacing(cached, Path()) as draft:
            draft.write_bytes(bundling.stdout)
    return bundling.stdout.decode()
